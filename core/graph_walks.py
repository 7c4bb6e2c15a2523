"""Random walks on graphs. A walker with nowhere to go stays where it is."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from .chains import Chain
from .errors import InputError
from .graphs import Graph


def simple_walk(graph: Graph) -> Chain:
    """Steps to a random neighbour, in proportion to weight. If undirected, π(u) = deg u/(2m).

    >>> simple_walk(Graph.from_edges(3, [(0, 1), (1, 2)])).stationary
    array([0.25, 0.5 , 0.25])
    """
    degrees = graph.degrees
    stuck = (degrees == 0).astype(float)
    steps = graph.adjacency + sparse.diags_array(stuck)
    return Chain(sparse.diags_array(1 / (degrees + stuck)) @ steps)


def lazy_walk(graph: Graph) -> Chain:
    """Holds with chance ½, and otherwise takes a simple step: the same π, and no period."""
    return simple_walk(graph).lazy()


def max_degree_walk(graph: Graph) -> Chain:
    """Takes each edge with chance 1/(2Δ), and otherwise holds. If undirected, π is uniform."""
    return uniform_walk(graph, 2 * graph.degrees.max() or 1)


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
