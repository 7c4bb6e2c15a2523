"""The two panels of `distortion`."""

import numpy as np

from core import jl
from core.annulus import TEXTBOOK_CONSTANT
from core.arrays import Floats, Ints
from core.continuous import bin_heights, centres
from core.distortion import Distortion
from core.median import Median
from lab import Axis, Band, Bars, Bound, Chart, Exact, Line, Points, Simulated

MOST_K = 10_000
LEMMAS = {"lemma, c = 1/96": TEXTBOOK_CONSTANT, "lemma, c = 1/2": 1 / 2}


def ratios_chart(found: Distortion, k: int, eps: float, squared: bool) -> Chart:
    """One projection's ratios on their exact law, scaled together to fill the chart."""
    law = jl.Ratio(k, squared)
    left, right = max(1 - 3 * eps, 0), 1 + 3 * eps
    edges = np.linspace(max(1 - 6 * law.scale, left), min(1 + 6 * law.scale, right), 49)
    grid = np.union1d(np.linspace(edges[0], edges[-1], 120), [left, right]).clip(1e-3)
    heights = bin_heights(found.ratios, edges)
    peak = max(law.bin_heights(edges).max(), heights.max() / 1.25)
    worst = found.ratios[found.worst_pair]
    label = "worst pair" if left <= worst <= right else f"worst pair, at {worst:.2f}"
    marks = [
        Band(jl.band(eps), 0, 1.3, "1 ± ε"),
        Bars(centres(edges), heights / peak, "all pairs", layer="pairs", label_at=0.56),
        Exact(grid, law.density(grid) / peak, "exact law", label_at=0.4),
        Line(x=np.clip(worst, left, right), label=label, colour="red", layer="pairs", label_at=0.9),
    ]
    x = Axis(f"{'Squared distance' if squared else 'Distance'}, after ÷ before", left, right)
    return Chart(x, Axis("Density, rescaled", 0, 1.3, ticks={0: "0"}), marks)


def worst_chart(
    found: Distortion, k: int, eps: float, squared: bool, n: int, ks: Ints, repeats: Floats
) -> Chart:
    """The worst pair's error against k, under the tolerance that the lemma can promise."""
    grid = np.geomspace(1, MOST_K, 161)
    lemmas = [
        Bound(grid[it.applies], it[it.applies].value, label, truth=None, label_at=0.7)
        for label, c in LEMMAS.items()
        for it in [jl.promised_error(n, grid, c=c, squared=squared)]
    ]
    marks = [
        Line(y=eps, label="ε", label_at=0.05),
        *lemmas,
        Simulated(ks, Median(repeats), "median", truth=None, label_at=0.8),
        Points(k, found.worst_error, "this map", size=13, shape="x", colour="red", layer="pairs"),
    ]
    x = Axis("New dimension k", 0.8, 1.25 * MOST_K, log=True, whole=True)
    return Chart(
        x,
        Axis("Worst pair's error", 0.008, 30 if squared else 5, log=True),
        marks,
        cursor=k,
        guess="y",
    )
