"""The pictures of the `colouring` experiment."""

import numpy as np

from core.arrays import Floats, Ints
from core.constraint_dynamics import Meetings
from core.graphs import Graph
from core.layouts import layout
from lab import Axis, Chart, Exact, Line, Mark, Points, Simulated, diagram, networks
from lab.marks import Colour

from .timelines import log_times, time_axis


def pair_chart(network: Graph, pair: Ints, coloured: bool) -> Chart:
    """One walker's solution, ringed where its twin's differs."""
    places, (shown, twin) = layout(network), pair
    spacing = np.linalg.norm(np.diff(places[network.edges], axis=1), axis=-1).min()
    size = np.clip(190 * spacing / np.ptp(places, axis=0).max(), 6, 34)
    groups, shades = (shown, None) if coloured else (None, shown * 1.0)
    ring: Colour = "ink" if coloured else "red"
    marks = [
        networks.edges(places, network.edges),
        Points(*places.T, size=size, groups=groups, shades=shades),
        Points(*places[shown != twin].T, size=1.6 * size, shape="circle-open", colour=ring),
    ]
    return diagram(marks, places, width=0.8)


def distance_chart(
    met: Meetings,
    curves: tuple[Floats, Floats] | None,
    steps: int,
    t: int,
    eps: float,
    jerrum: int | None,
) -> Chart:
    times, probes = np.union1d(log_times(steps, 150), max(t, 1)), log_times(steps, 32)
    marks: list[Mark] = [Line(y=eps, label="ε", label_at=0.02)]
    if jerrum:
        promise = Line(
            x=jerrum, label="Jerrum", style="dashed", colour="red", layer="bound", label_at=0.9
        )
        marks.append(promise)
    if curves:
        to_uniform, between = (curve[times] for curve in curves)
        marks.append(Exact(times, between, "between starts", colour="green", label_at=0.25))
        marks.append(Exact(times, to_uniform, "to uniform", label_at=0.35))
    marks.append(Simulated(probes, met.apart(probes), "pairs apart", truth=None, label_at=0.4))
    y = Axis("Distance (TV), share apart", -0.02, 1.05)
    return Chart(time_axis("Steps t", steps), y, marks, cursor=t, guess="x")
