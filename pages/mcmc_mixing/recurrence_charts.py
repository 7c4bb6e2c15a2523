"""The pictures of the `recurrence` experiment."""

import numpy as np

from core import recurrence
from core.arrays import Ints
from core.recurrence import Returns, SimulatedReturns
from lab import Axis, Bound, Chart, Curve, Exact, Limit, Line, Mark, Points, Simulated, diagram

from .timelines import log_times

MOST_CORNERS, MOST_RINGS = 500, 60


def path_chart(walk: Ints, *, against_time: bool) -> Chart:
    """The walk so far, zoomed to fit: its first two coordinates, or each one against time."""
    t = len(walk) - 1
    shown = np.unique(np.linspace(0, t, MOST_CORNERS).round().astype(int))
    marks: list[Mark]
    if against_time:
        across, home = np.linspace(-1, 1, t + 1), np.flatnonzero(~walk.any(axis=1))
        home = home[np.unique(MOST_RINGS * home // t, return_index=True)[1]]
        heights = walk[shown].T / max(np.abs(walk).max(), 2)
        marks = [
            Curve([-1, 1], 0, colour="grey"),
            Curve(across[shown], heights[0]),
            *(Curve(across[shown], second, colour="orange") for second in heights[1:]),
            Points(across[home], 0, size=12, shape="circle-open", colour="ink"),
        ]
    else:
        low, high = walk[:, :2].min(axis=0), walk[:, :2].max(axis=0)
        places = (2 * walk[shown, :2] - low - high) / max(*(high - low), 4)
        marks = [
            Curve(*places.T),
            Points(places[0, 0], places[0, 1], "home", size=16, shape="circle-open", colour="ink"),
            Points(*places[-1], size=20, shape="star", colour="red"),
        ]
    return diagram(marks, [(-1, -1), (1, 1)], width=0.75)


def returned_chart(d: int, t: int, exact: Returns, crowd: SimulatedReturns) -> Chart:
    x, times, probes = _timeline(exact)
    ever = recurrence.polya_constant(d)
    marks = [
        Line(y=ever, label="ever", style="dotted", colour="purple", layer="limit", label_at=0.1),
        Exact(times, exact.returned[times], "exact"),
        Simulated(probes, crowd.returned(probes), truth=exact.returned[probes], label_at=0.4),
    ]
    return Chart(x, Axis("P(home again by t)", 0, 1.08), marks, cursor=t, guess="y")


def home_chart(d: int, t: int, exact: Returns, crowd: SimulatedReturns) -> Chart:
    x, times, probes = _timeline(exact)
    chances, floor = exact.at_origin[times], recurrence.planar_floor(times)
    marks = [
        Exact(times, chances, "exact", label_at=0.85),
        Limit(times, recurrence.stirling_at_origin(d, times), "Stirling's form", label_at=0.1),
        Bound(times, floor, "1/(2t)", truth=chances, side="lower", layer="limit")
        if d == 2
        else None,
        Simulated(probes, crowd.at_origin(probes), truth=exact.at_origin[probes], label_at=0.3),
    ]
    y = Axis("P(at home at even t)", 1e-6, 1, log=True)
    return Chart(x, y, marks, cursor=t, guess="y")


def visits_chart(d: int, t: int, exact: Returns, crowd: SimulatedReturns) -> Chart:
    x, times, probes = _timeline(exact)
    total = recurrence.total_visits(d)
    limit = Line(
        y=total, label="ever", style="dotted", colour="purple", layer="limit", label_at=0.1
    )
    marks = [
        limit if d > 2 else None,
        Exact(times, exact.visits[times], "exact"),
        Simulated(probes, crowd.visits(probes), truth=exact.visits[probes], label_at=0.4),
    ]
    y = Axis("Mean visits home by t", 0, 90 if d == 1 else 4.5)
    return Chart(x, y, marks, cursor=t, guess="y")


def _timeline(exact: Returns) -> tuple[Axis, Ints, Ints]:
    """The axis, and even times for the curves and for the dots."""
    pairs = len(exact.visits) // 2
    axis = Axis("Steps t", 1.8, 2.2 * pairs, log=True, whole=True)
    return axis, 2 * log_times(pairs, 120), 2 * log_times(pairs, 16)


CHARTS = {"returned": returned_chart, "home": home_chart, "visits": visits_chart}
