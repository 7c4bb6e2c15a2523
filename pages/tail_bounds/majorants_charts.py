"""The curves above the step, and their means."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core import majorants, mgf
from core.arrays import Floats
from core.laws import Family
from core.stages import shared
from lab import Axis, Band, Bars, Bound, Chart, Exact, Mark, Points, Simulated

span = shared(Family.span)


def curves_chart(X: Family, a: float, t: float) -> Chart:
    low, high = span(X, 1e-5)
    x = np.sort(np.r_[np.linspace(low, high, 150), a - 1e-6, a])
    step = majorants.step(a, x)
    curves = {
        "markov": ("line", majorants.line(X, a, x), 0.9),
        "chebyshev": ("parabola", majorants.parabola(X, a, x), 0.9),
        "chernoff": ("exponential", majorants.exponential(X, a, t, x), 0.8),
    }
    marks = [
        _density(X, X.grid(low, high, 100)),
        Exact(x, step, "step", layer=None, label_at=0.95),
        *(
            Bound(
                x,
                g.heights,
                name,
                truth=step,
                holds=g.bound.applies,
                why=g.bound.reason,
                layer=layer,
                label_at=at,
            )
            for layer, (name, g, at) in curves.items()
            if _drawn(layer, X, a)
        ),
    ]
    return Chart(Axis("x", low - 0.5 * X.discrete, high), Axis("g(x)", -0.2, 2.5), marks)


def _drawn(layer: str, X: Family, a: float) -> bool:
    """Whether the curve rises through the step's corner, as a majorant must."""
    return {"markov": a > 0, "chebyshev": a > X.mean}.get(layer, True)


def _density(X: Family, x: Floats) -> Mark:
    heights = np.exp(X.log_density(x) - X.log_density(x).max()) * 0.8
    if X.discrete:
        return Bars(x, heights, "law of X", width=0.7, colour="sky", label_at=0.2)
    return Band(x, 0, heights, "law of X", colour="blue", label_at=0.1)


def means_chart(
    X: Family, a: float, t: float, ends: tuple[float, float], found: Mapping[str, Any]
) -> Chart:
    exact, every = found["exact"], np.union1d(np.linspace(*ends, 150), [0, t])
    means = {
        "markov": majorants.line(X, a, a).bound,
        "chebyshev": majorants.parabola(X, a, a).bound,
        "chernoff": mgf.chernoff_at(X, a, every),
    }
    marks = [
        *(
            Bound(every, g.value, g.name, truth=exact, holds=g.applies, why=g.reason, layer=layer)
            for layer, g in means.items()
            if layer == "chernoff" or g.applies
        ),
        Points(found["best_t"], found["best"], "best t", size=16, shape="star", layer="best"),
        Exact(every, exact, "P(X ≥ a)", label_at=0.9),
        Simulated(0.2 * ends[1], found["simulated"], truth=exact),
    ]
    y = Axis("Mean E g(X)", 3e-5 if a > X.threshold(1) else 0.1, 1.3, log=True, chance=True)
    return Chart(Axis("Exponent t", *ends), y, marks, cursor=t, guess="x")
