"""The sweep cut: order the states by the second eigenvector, and take the best prefix.

For a reversible chain it has Φ ≤ Φ(S) ≤ √(2γ). It is a cut found, and need not be the narrowest.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .chains import Chain
from .cuts import Cut, cut
from .errors import InputError
from .gaps import slowest_mode
from .graph_walks import simple_walk
from .graphs import Graph


@dataclass(frozen=True, eq=False)
class Sweep:
    """`profile[k − 1]` is Φ(S) for the first k states in `order`; k = `best_size` gives `cut`."""

    gap: float
    vector: Floats
    order: Ints
    profile: Floats
    best_size: int
    cut: Cut

    def outline(self, points: int = 400) -> Ints:
        """At most this many prefix sizes to draw, each the best of its stretch of the profile."""
        stretches = np.array_split(np.arange(len(self.profile)), min(points, len(self.profile)))
        return np.array([1 + stretch[self.profile[stretch].argmin()] for stretch in stretches])


@dataclass(frozen=True, eq=False)
class GraphSweep:
    """A sweep of the simple walk on `graph`, the largest of a graph's `components`.

    With more than one component that has edges, the conductance of the whole graph is 0.
    """

    graph: Graph
    components: int
    left_out: int
    chain: Chain
    sweep: Sweep

    @property
    def cut_edges(self) -> int:
        inside = self.sweep.cut.inside
        return int(inside @ (self.graph.adjacency @ ~inside))

    @property
    def volume(self) -> int:
        """The sum of the degrees on the lighter side: Φ(S) is `cut_edges` over this."""
        return int(self.graph.degrees @ self.sweep.cut.inside)


def sweep(chain: Chain) -> Sweep:
    """Sweeps an irreducible, reversible chain; the cut comes with its lighter side inside."""
    mode = slowest_mode(chain)
    order = np.argsort(mode.vector, kind="stable")
    place, flows = np.argsort(order), chain.flows().tocoo()
    # A step forward in the order crosses every cut between its two ends.
    crossing = _covering_totals(place[flows.row], place[flows.col], flows.data, chain.n)[:-1]
    masses = chain.stationary[order]
    lighter = np.minimum(masses.cumsum()[:-1], masses[::-1].cumsum()[-2::-1])
    profile = np.divide(crossing, lighter, out=np.ones(chain.n - 1), where=lighter > 1e-290)
    size = int(profile.argmin()) + 1
    return Sweep(
        mode.gap, mode.vector, order, profile, size, cut(chain, place < size).lighter_side()
    )


def sweep_graph(graph: Graph) -> GraphSweep:
    """Sweeps the largest component, with directions, weights and loops dropped.

    >>> found = sweep_graph(Graph.from_edges(6, [(0, 1), (1, 2), (2, 3), (4, 5)]))
    >>> found.components, found.cut_edges, found.volume
    (2, 1, 3)
    """
    simple = graph.simple()
    if simple.adjacency.nnz == 0:
        raise InputError("The graph has no edge between two different vertices, so it has no cut.")
    components, largest = int(simple.components().max()) + 1, simple.largest_component()
    chain = simple_walk(largest)
    return GraphSweep(largest, components, graph.n - largest.n, chain, sweep(chain))


def _covering_totals(starts: Ints, stops: Ints, weights: Floats, n: int) -> Floats:
    """For each k < n, the total weight of the intervals with start ≤ k < stop.

    A running sum of +weight and −weight would drown a tiny total. So this settles the odd ends,
    which leaves intervals made of whole pairs: the same problem at half the size.
    """
    real = starts < stops
    if not real.any():
        return np.zeros(n)
    starts, stops, weights = starts[real], stops[real], weights[real]
    odd_ends = np.bincount(starts, weights * (starts & 1), n)
    odd_ends += np.bincount(stops - 1, weights * (stops & 1), n)
    pairs = _covering_totals((starts + 1) >> 1, stops >> 1, weights, n // 2 + 1)
    return odd_ends + pairs.repeat(2)[:n]
