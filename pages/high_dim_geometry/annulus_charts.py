"""The three panels of `annulus`."""

import numpy as np

from core import annulus
from core.arrays import Floats
from core.continuous import bin_heights, centres, histogram
from core.gaussian_vectors import GaussianLength
from core.logspace import Exp
from lab import Axis, Band, Bars, Bound, Chart, Curve, Exact, Label, Simulated

DENSITY = Axis("Density", 0, 0.9, ticks={0: "0", 0.5: "0.5"})
# Offsets from √d, which hold the whole bell in every dimension.
OFFSETS, EDGES = np.linspace(-4, 4, 161), np.linspace(-3, 3, 19)
LONGEST = 35


def overview(d: int, lengths: Floats) -> Chart:
    """The bell slides along a fixed ruler, away from where it began."""
    law = GaussianLength(d)
    edges, near, start = law.radius + EDGES, law.radius + OFFSETS, np.linspace(0, 4, 41)
    beyond = f"√d = {law.radius:,.0f} →" if law.radius > LONGEST else ""
    marks = [
        Curve(start, GaussianLength(1).density(start), "d = 1", colour="grey", label_at=0.1),
        Bars(centres(edges), bin_heights(lengths, edges), layer="simulated"),
        Exact(near, law.density(near)),
        Label(0.82 * LONGEST, 0.3, beyond, layer="simulated"),
    ]
    return Chart(Axis("Length ‖x‖", 0, LONGEST), DENSITY, marks)


def close_up(d: int, beta: float, lengths: Floats) -> Chart:
    """The same bell, seen from √d."""
    law = GaussianLength(d)
    edges = law.radius + EDGES
    marks = [
        Band([-beta, beta], 0, DENSITY.high, "±β", label_at=0.9),
        Exact(OFFSETS, law.density(law.radius + OFFSETS)),
        Simulated(centres(EDGES), histogram(lengths, edges), "", truth=law.bin_heights(edges)),
    ]
    return Chart(Axis("Close up: ‖x‖ − √d", -4, 4), DENSITY, marks, below=True)


def mass_outside(d: int, beta: float, lengths: Floats) -> Chart:
    widest = max(5, 1.2 * beta)
    grid, probes = np.union1d(np.linspace(0, widest, 100), beta), np.arange(0.25, 3.6, 0.25)
    truth, found = Exp(annulus.log_outside_annulus(d, grid)), annulus.annulus_bounds(d, grid)
    bounds = [
        Bound(grid, it.value, it.name, truth=truth, holds=it.applies, why=it.reason, layer=name)
        for name in ("textbook", "chi-square", "half")
        for it in [found[name]]
    ]
    shares = annulus.share_outside_annulus(lengths, d, probes)
    marks = [
        *bounds,
        Exact(grid, truth, "exact", label_at=0.85),
        Simulated(probes, shares, truth=Exp(annulus.log_outside_annulus(d, probes)), label_at=0.5),
    ]
    y = Axis("Mass outside √d ± β", Exp(-0.8 * widest**2), 1, log=True, chance=True)
    return Chart(Axis("Half-width β", 0, widest), y, marks, cursor=beta, guess="y", width=1.15)
