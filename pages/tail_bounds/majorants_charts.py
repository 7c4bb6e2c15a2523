"""The curves above the step, and their means."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from core import bounds, majorants, mgf
from core.arrays import Floats, Numeric
from core.laws import Family
from core.stages import shared
from lab import Axis, Band, Bars, Bound, Chart, Exact, Mark, Points, Simulated
from lab.marks import Colour

COLOURS: dict[str, Colour] = {"Markov": "red", "Chebyshev": "green", "Chernoff": "purple"}

span = shared(Family.span)


def curves_chart(X: Family, a: float, t: float) -> Chart:
    low, high = span(X, 1e-5)
    x = np.sort(np.r_[np.linspace(low, high, 150), a - 1e-6, a])
    step = majorants.step(a, x)
    line, parabola = majorants.line(X, a, x), majorants.parabola(X, a, x)
    exponential = majorants.exponential(X, a, t, x)
    marks = [
        _density(X, X.grid(low, high, 100)),
        Exact(x, step, "step", layer=None, label_at=0.95),
        # Only a curve that rises through the step's corner is worth drawing.
        _dashed(x, line.heights, "line", line.bound, step) if a > 0 else None,
        _dashed(x, parabola.heights, "parabola", parabola.bound, step) if a > X.mean else None,
        _dashed(x, exponential.heights, "exponential", exponential.bound, step),
    ]
    return Chart(Axis("x", low - 0.5 * X.discrete, high), Axis("g(x)", -0.2, 2.5), marks)


def _dashed(x: Floats, y: Numeric, label: str, bound: bounds.Bound, truth: Numeric) -> Bound:
    mark = Bound(x, y, label, truth=truth, holds=bound.applies, why=bound.reason, label_at=0.85)
    return replace(mark, layer=bound.name.lower(), colour=COLOURS[bound.name])


def _density(X: Family, x: Floats) -> Mark:
    heights = np.exp(X.log_density(x) - X.log_density(x).max()) * 0.8
    if X.discrete:
        return Bars(x, heights, "law of X", width=0.7, colour="sky", label_at=0.2)
    return Band(x, 0, heights, "law of X", colour="blue", label_at=0.1)


def means_chart(
    X: Family, a: float, t: float, ends: tuple[float, float], found: Mapping[str, Any]
) -> Chart:
    exact, every = found["exact"], np.union1d(np.linspace(*ends, 150), [0, t])
    flat = majorants.line(X, a, a).bound, majorants.parabola(X, a, a).bound
    means = [*(bound for bound in flat if bound.applies), mgf.chernoff_at(X, a, every)]
    marks = [
        *(_dashed(every, bound.value, bound.name, bound, exact) for bound in means),
        Points(found["best_t"], found["best"], "best t", size=16, shape="star", layer="best"),
        Exact(every, exact, "P(X ≥ a)", label_at=0.9),
        Simulated(0.2 * ends[1], found["simulated"], truth=exact),
    ]
    y = Axis("Mean E g(X)", 3e-5 if a > X.threshold(1) else 0.1, 1.3, log=True, chance=True)
    return Chart(Axis("Exponent t", *ends), y, marks, cursor=t, guess="x")
