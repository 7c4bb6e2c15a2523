"""The pictures of the `convergence` experiment."""

import numpy as np

from core import evolution, graph_walks, layouts
from core.arrays import Floats, Ints
from core.chains import Chain
from core.estimates import Proportion
from core.evolution import Distances, Evolution
from core.graphs import Graph
from core.mixing_bounds import SpectralBounds
from core.stages import shared
from core.walkers import Crowd
from lab import (
    Axis,
    Band,
    Bound,
    Chart,
    Curve,
    Exact,
    Line,
    Mark,
    Points,
    Simulated,
    cloud,
    diagram,
    networks,
)
from lab.marks import Colour

from .timelines import log_times, time_axis

MOST_BARS = 64
MOST_DOTS, MOST_LINES = 300, 2100

layout = shared(layouts.layout)
outward_groups = shared(graph_walks.outward_groups)


def walkers_chart(network: Graph, crowd: Crowd, t: int) -> Chart:
    places, shares = layout(network), crowd.shares(t).value
    marks: list[Mark] = []
    if network.adjacency.nnz <= 2 * MOST_LINES:
        marks.append(networks.edges(places, network.edges, colour="faint"))
    if network.n <= MOST_DOTS:
        even = min(14, 60 / np.sqrt(network.n))
        sizes = even * np.sqrt(np.minimum(network.n * shares, 8))
        marks.append(Points(*places.T, size=even / 2.5, colour="grey"))
        marks.append(Points(*places.T, size=sizes, layer="simulated"))
    else:
        blank = diagram([], places)
        marks.append(cloud(blank.x, blank.y, places[shares > 0], layer="simulated"))
    marks.append(Points(*places[crowd.paths[t, 0]], size=22, shape="star", colour="red"))
    return diagram(marks, places)


def law_chart(network: Graph, start: int, crowd: Crowd, law: Floats, pi: Floats, t: int) -> Chart:
    bars = min(network.n, MOST_BARS)
    group = np.arange(bars) if bars == network.n else outward_groups(network, start, bars)
    law, pi = (np.bincount(group, each).astype(float) for each in (law, pi))
    found = Proportion(np.bincount(group[crowd.paths[t]], minlength=bars), crowd.walkers)
    at = np.arange(bars)
    sides, now, settled = np.add.outer(at, (-0.5, 0.5)).ravel(), law.repeat(2), pi.repeat(2)
    marks = [
        Band(sides, settled, np.maximum(now, settled), colour="red", layer="exact"),
        Band(sides, np.minimum(now, settled), settled, layer="exact"),
        Curve(sides, settled, "π", colour="green", label_at=0.03),
        Exact(sides, now, "law", label_at=0.3),
        Simulated(at, found, "crowd", truth=law),
    ]
    title = "Vertex" if bars == network.n else "Groups of vertices"
    x = Axis(title, -0.5, bars - 0.5, whole=True)
    return Chart(x, Axis("Chance", 0, min(1.05, 5.5 * pi.max())), marks, below=True)


@shared
def _distances(chain: Chain, run: Evolution, every_start: bool) -> tuple[Ints, Distances]:
    times = log_times(len(run.laws) - 1, 100)
    if every_start:
        return times, evolution.worst_distances(chain, times)
    return times, Evolution(run.laws[times], run.averages[times]).distances(chain.stationary)


def distance_chart(
    chain: Chain,
    run: Evolution,
    every_start: bool,
    spectrum: SpectralBounds,
    t: int,
    eps: float,
    mixed: int | None,
    averaged: int | None,
) -> Chart:
    times, exact = _distances(chain, run, every_start)
    upper, lower = spectrum.distance_upper(times), spectrum.distance_lower(times)
    truth, holds = exact.law, not spectrum.reason
    floor = Bound(times, np.exp(lower.log), truth=truth, side="lower", colour="red")
    marks = [
        Line(y=eps, label="ε", label_at=0.02),
        Bound(times, np.exp(upper.log), "spectral", truth=truth, holds=holds, why=upper.reason),
        floor if every_start and holds else None,
        Exact(times, exact.law, "law (TV)", label_at=0.8),
        Exact(times, exact.average, "average (L1)", colour="purple", layer="average"),
        _crossing(mixed, eps, "ink", "exact") if every_start else None,
        _crossing(averaged, eps, "purple", "average") if every_start else None,
    ]
    y = Axis("Distance from π", min(0.01, eps / 2), 3, log=True)
    title = "From the worst start" if every_start else "From this start"
    return Chart(time_axis("Steps t", times[-1]), y, marks, title=title, cursor=t, guess="x")


def _crossing(time: int | None, eps: float, colour: Colour, layer: str) -> Points | None:
    if not time:
        return None
    return Points(time, eps, f"{time:,}", size=13, shape="diamond", colour=colour, layer=layer)
