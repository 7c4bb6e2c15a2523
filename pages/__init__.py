"""The pages, in the suggested order: one folder a page, one experiment a file."""

from lab.catalogue import Catalogue

from . import (
    communities,
    conductance,
    dnf_counting,
    high_dim_geometry,
    jl,
    mcmc_mixing,
    svd_pagerank,
    tail_bounds,
)

CATALOGUE = Catalogue(
    [
        tail_bounds.PAGE,
        dnf_counting.PAGE,
        mcmc_mixing.PAGE,
        conductance.PAGE,
        high_dim_geometry.PAGE,
        jl.PAGE,
        svd_pagerank.PAGE,
        communities.PAGE,
    ]
)
