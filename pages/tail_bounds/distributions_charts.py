"""A law with its histogram, its moment generating function, and its tails."""

from dataclasses import replace

import numpy as np

from core import laws, mgf
from core.arrays import Floats, Numeric
from core.discrete_laws import Poisson
from core.laws import Family
from core.logspace import Exp
from core.stages import shared
from lab import Axis, Band, Bars, Bound, Chart, Curve, Exact, Line, Mark, Simulated

DEPTH = 1e-8

histogram = shared(laws.histogram)
span = shared(Family.span)


def _short(x: float, X: Family) -> float:
    """Rounded to about a hundredth of a standard deviation."""
    return round(x, 2 - int(np.floor(np.log10(X.standard_deviation))))


@shared
def exponents(X: Family) -> tuple[float, float, float]:
    """The least, the default and the greatest t."""
    low, high = mgf.exponent_range(X)
    return low, float(f"{0.3 * high:.2g}"), high


@shared
def thresholds(X: Family) -> tuple[float, float, float]:
    """The least, the default and the greatest a."""
    low, high = (_short(end, X) for end in span(X, DEPTH))
    return low, _short(X.threshold_at_depth(0.01), X), high


def _outline(X: Family, x: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """A mass is drawn as a bar of width 1, unless there are too many to tell apart."""
    if not X.discrete or len(x) > 100:
        return x, heights
    return np.column_stack([x - 0.5, x + 0.5]).ravel(), heights.repeat(2)


def law_chart(X: Family, draws: Numeric, t: float | None = None, a: float | None = None) -> Chart:
    low, high = span(X, DEPTH)
    room = 0.04 * (high - low) + 0.5 * X.discrete
    x = X.grid(low - 2 * room, high + 2 * room)
    bins = histogram(X, draws)
    marks: list[Mark] = [
        Bars(bins.centres, bins.simulated.value, "draws", width=bins.width, layer="simulated"),
        Exact(*_outline(X, x, np.exp(X.log_density(x))), "law", layer=None, label_at=0.3),
    ]
    if t is None:
        marks.append(Line(x=a, label="a", label_at=0.9))
    else:
        across, made = _outline(X, x, mgf.tilted_density(X, t, x))
        name, peak = "makes M(t)" * bool(made.any()), float(np.argmax(made) / len(made))
        which, end = ("largest", draws[-1]) if t >= 0 else ("least", draws[0])
        marks += [
            Band(across, 0, made, colour="orange", layer="exact"),
            Curve(across, made, name, colour="orange", layer="exact", label_at=peak),
            Line(x=end, label=f"{which} draw", style="dotted", layer="simulated", label_at=1),
        ]
    y = Axis("Chance" if X.discrete else "Density", 0, 1.4 * bins.exact.max())
    return Chart(Axis("x", low - room, high + room, whole=X.discrete), y, marks)


def mgf_chart(X: Family, draws: Numeric, t: float) -> Chart:
    return replace(_mgf_chart(X, draws), cursor=t)


@shared
def _mgf_chart(X: Family, draws: Numeric) -> Chart:
    low, _, high = exponents(X)
    every, few = np.linspace(low, high, 200), np.linspace(low, high, 27)[1:-1]
    logs, seen = X.log_mgf(every), mgf.sample_mgf(X, few, draws)
    shown = np.r_[logs[np.isfinite(logs)], seen.log_mean]
    room = 0.1 * np.ptp(shown)
    y = Axis("M(t)", Exp(shown.min() - room), Exp(shown.max() + room), log=True)
    beyond = [
        (edge, end) for edge, end in zip(X.domain, (low, high), strict=True) if edge / end < 1
    ]
    marks = [
        *(Band(ends, y.low, y.high, "M(t) = ∞", layer="formula", label_at=0.1) for ends in beyond),
        Exact(every, Exp(logs), "formula", layer="formula", label_at=0.85),
        Simulated(
            few,
            seen,
            "sample mean",
            truth=Exp(X.log_mgf(few)),
            holds=seen.reliable,
            why=seen.reason,
        ),
    ]
    return Chart(Axis("Exponent t", low, high), y, marks, guess="y")


def tail_chart(X: Family, draws: Numeric, a: float) -> Chart:
    return replace(_tail_chart(X, draws), cursor=a)


@shared
def _tail_chart(X: Family, draws: Numeric) -> Chart:
    low, _, high = thresholds(X)
    every, few = X.tail_grid(low, high), X.grid(*X.span(5 / len(draws)), 17)
    truth = Exp(X.log_tail(every, "outer"))
    bounds = [mgf.optimised_chernoff(X, every, "outer")]
    bounds += [mgf.poisson_chernoff(X, every)] if isinstance(X, Poisson) else []
    seen = X.tail_estimate(few, "outer", draws)
    marks = [
        *(Bound(every, each.value, each.name, truth=truth, layer="formula") for each in bounds),
        Exact(every, truth, "exact", label_at=0.85),
        Simulated(few, seen, truth=Exp(X.log_tail(few, "outer")), label_at=0.5),
    ]
    room = 0.03 * (high - low)
    x = Axis("Threshold a", low - room, high + room, whole=X.discrete)
    y = Axis("Tail beyond a", DEPTH, 2, log=True, chance=True)
    return Chart(x, y, marks, guess="y")
