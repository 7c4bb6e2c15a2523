"""Random walks on graphs. A walker with nowhere to go stays where it is."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from .arrays import Ints
from .chains import Chain
from .errors import InputError
from .graphs import Graph


def simple_walk(graph: Graph) -> Chain:
    """Steps to a random neighbour, in proportion to weight. If undirected, π(u) = deg u/(2m).

    >>> simple_walk(Graph.from_edges(3, [(0, 1), (1, 2)])).stationary
    array([0.25, 0.5 , 0.25])
    """
    steps, degrees = graph.adjacency, graph.degrees
    stuck = degrees == 0
    if stuck.any():
        steps = steps + sparse.diags_array(stuck.astype(float))
    chances = steps.data / np.repeat(degrees + stuck, np.diff(steps.indptr))
    return Chain(sparse.csr_array((chances, steps.indices, steps.indptr), steps.shape))


def lazy_walk(graph: Graph) -> Chain:
    """Holds with chance ½, and otherwise takes a simple step: the same π, and no period."""
    return simple_walk(graph).lazy()


def max_degree_walk(graph: Graph) -> Chain:
    """Takes each edge with chance 1/(2Δ), and otherwise holds. If undirected, π is uniform."""
    return uniform_walk(graph, 2 * float(graph.degrees.max()) or 1)


def uniform_walk(graph: Graph, r: float) -> Chain:
    """Takes each edge with chance 1/r, and otherwise holds; r is at least every degree."""
    if not r >= (most := graph.degrees.max()) or r == 0:
        raise InputError(f"r must be positive and at least the largest degree, {most:g}.")
    return Chain((graph.adjacency + sparse.diags_array(np.subtract(r, graph.degrees))) / r)


WALKS: dict[str, Callable[[Graph], Chain]] = {
    "simple": simple_walk,
    "lazy": lazy_walk,
    "max-degree": max_degree_walk,
}


def roamable_part(graph: Graph) -> Graph:
    """The largest part in which every vertex reaches every other, so that walks are irreducible."""
    _, part = csgraph.connected_components(graph.adjacency, connection="strong")
    inside = part == np.bincount(part).argmax()
    if inside.sum() < 2:
        raise InputError("No two vertices reach each other, so a walk cannot roam this graph.")
    return graph if inside.all() else graph.subgraph(inside)


def remote_vertex(graph: Graph) -> int:
    """A vertex as far as can be from the busiest one: a slow start, if not always the slowest.

    >>> remote_vertex(Graph.from_edges(4, [(0, 1), (1, 2), (2, 3)]))
    3
    """
    busiest = graph.degrees.argmax()
    return int(csgraph.dijkstra(graph.adjacency, indices=busiest, unweighted=True).argmax())


def outward_groups(graph: Graph, start: int, count: int) -> Ints:
    """Each vertex's group, of `count` nearly equal ones that lie ever farther from `start`."""
    order = csgraph.breadth_first_order(graph.adjacency, start, return_predecessors=False)
    return np.asarray(np.argsort(order) * count // graph.n)
