"""Vertex covers C of a small graph, drawn with π(C) ∝ e^(−β|C|).

As β grows, π gathers on the minimum covers. The chain may slow down too: to leave a cover from
which no vertex can be dropped, it must first add one, and that has a chance of about e^(−β).
Arrays over sizes are indexed by |C| = 0, …, n.
"""

import numpy as np
from scipy import special

from .arrays import Floats, Ints, Numeric
from .constraint_chains import SolutionChain, solution_chain
from .constraint_dynamics import crowd
from .constraints import Dynamics, solutions, vertex_covers
from .errors import InputError
from .estimates import Proportion
from .graphs import Graph
from .logspace import log


class Covers:
    """All vertex covers of a graph, as the 0/1 rows of `members`.

    >>> from .families import petersen
    >>> covers = Covers(petersen())
    >>> covers.minimum_size, covers.minimum_mass([0, 3]).round(3)
    (6, array([0.066, 0.761]))
    """

    def __init__(self, graph: Graph, most: int = 2048) -> None:
        members = solutions(vertex_covers(graph), most)
        if members is None:
            raise InputError(f"This graph has more than {most:,} vertex covers.")
        self.graph, self.members = graph.simple(), members
        self.sizes: Ints = members.sum(axis=1)
        self.counts: Ints = np.bincount(self.sizes)
        self.minimum_size = int(self.sizes.min())

    @property
    def trap(self) -> Ints:
        """A largest cover from which no vertex can be dropped."""
        outside_neighbours = (1 - self.members) @ self.graph.adjacency
        minimal = np.all((self.members == 0) | (outside_neighbours > 0), axis=1)
        return np.asarray(self.members[np.where(minimal, self.sizes, -1).argmax()])

    def size_law(self, beta: Numeric) -> Floats:
        """π(|C| = k) for each k, along the last axis."""
        exponents = np.multiply.outer(beta, np.arange(len(self.counts)))
        return np.asarray(special.softmax(log(self.counts) - exponents, axis=-1))

    def minimum_mass(self, beta: Numeric) -> Numeric:
        """π(C is a minimum cover), which rises to 1 with β."""
        return self.size_law(beta)[..., self.minimum_size][()]

    def exact(self, beta: float, dynamics: Dynamics) -> SolutionChain:
        """The chain on `members`; its `chain` has the mixing time."""
        found = solution_chain(vertex_covers(self.graph, beta), dynamics, len(self.members))
        assert found is not None
        return found

    def chance_of_minimum(self, beta: float, dynamics: Dynamics, steps: int) -> float:
        """The chance of holding a minimum cover, `steps` after starting in the trap."""
        law = self.exact(beta, dynamics).law(self.trap, steps)
        return min(float(law @ (self.sizes == self.minimum_size)), 1.0)

    def simulate(
        self, beta: float, dynamics: Dynamics, steps: int, walkers: int, rng: np.random.Generator
    ) -> Ints:
        """The covers that independent walkers hold, `steps` after starting in the trap."""
        return crowd(vertex_covers(self.graph, beta), dynamics, self.trap, steps, walkers, rng)

    def share_of_minimum(self, held: Ints) -> Proportion:
        """Estimates `chance_of_minimum` from covers[…, walker, vertex]."""
        return Proportion(np.sum(held.sum(axis=-1) == self.minimum_size, axis=-1), held.shape[-2])


def complete_bipartite(left: int, right: int) -> Graph:
    """Each side is a cover, and the only way from one to the other is through all vertices."""
    edges = [(u, left + v) for u in range(left) for v in range(right)]
    sides = [(-1, left), (1, right)]
    positions = [(x, (2 * i + 1) / size - 1) for x, size in sides for i in range(size)]
    return Graph.from_edges(left + right, edges, positions=np.array(positions))
