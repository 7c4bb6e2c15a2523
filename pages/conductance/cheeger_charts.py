import numpy as np

from core import layouts
from core.conductance import cheeger_conductance_range
from core.cuts import Cut
from core.graphs import Graph
from core.stages import shared
from core.sweeps import Sweep
from lab import Axis, Bound, Chart, Curve, Exact, Points, diagram, networks

from .cut_drawing import cut_edges, vertices

MOST_VERTICES, MOST_EDGES = 300, 1000

layout, outline = shared(layouts.layout), shared(Sweep.outline)


def is_small(graph: Graph) -> bool:
    return graph.n <= MOST_VERTICES and graph.adjacency.nnz <= 2 * MOST_EDGES


def graph_chart(graph: Graph, sweep: Sweep, S: Cut) -> Chart:
    places, edges = layout(graph), graph.edges
    best = edges[np.diff(sweep.cut.inside[edges]).ravel()]
    marks = [
        networks.edges(places, best, colour="sky", width=max(2, 10 - len(best) / 5), layer="best"),
        *cut_edges(places, edges, S.inside),
        vertices(places, S.inside),
    ]
    return diagram(marks, places)


def vector_chart(sweep: Sweep, size: int) -> Chart:
    sizes = np.union1d(outline(sweep), [1, size, len(sweep.order)])
    entries = sweep.vector[sweep.order[sizes - 1]]
    room = 0.05 * np.ptp(entries)
    y = Axis("Entry of the second eigenvector", entries[0] - room, entries[-1] + room)
    return Chart(_sizes(sweep, "Vertices, in order"), y, [Curve(sizes, entries)], cursor=size)


def profile_chart(sweep: Sweep, size: int, exact: float | None) -> Chart:
    sizes = np.union1d(outline(sweep), size)
    profile, best = sweep.profile[sizes - 1], sweep.profile[sweep.best_size - 1]
    lower, upper = cheeger_conductance_range(sweep.gap)
    x, ends, level = _sizes(sweep, "Vertices in S"), [0, len(sweep.order)], np.ones(2)
    marks = [
        Bound(ends, lower * level, "no cut is below γ/2", truth=exact or best, side="lower"),
        Bound(ends, upper * level, "Cheeger's ceiling √(2γ)", truth=best, label_at=0.5),
        Exact(ends, exact * level, "Φ", label_at=0.05) if exact else None,
        Curve(sizes, profile, "Φ(S)", colour="blue", layer="sweep", label_at=0.1),
        Points(sweep.best_size, best, "best found", size=15, shape="star", layer="best"),
    ]
    y = Axis("Conductance", lower / 1.6, 1.4 * max(1, upper), log=True, chance=True)
    return Chart(x, y, marks, cursor=size, guess="y", width=1.2)


def _sizes(sweep: Sweep, title: str) -> Axis:
    return Axis(title, 0, len(sweep.order), whole=True)
