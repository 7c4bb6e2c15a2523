"""Constraint problems on a graph: every vertex takes a value, and every edge forbids some pairs.

The target law weighs a solution by the product of its values' weights; equal ones make it uniform.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Bools, Floats, Ints
from .errors import InputError
from .graphs import Graph

# Both update a uniformly chosen vertex. Metropolis proposes a uniform value, and refuses it if it
# breaks a constraint; Glauber redraws among the values that break none.
type Dynamics = Literal["metropolis", "glauber"]


@dataclass(frozen=True, eq=False)
class Problem:
    """On a simple `graph`, an edge's ends may take values a and b only if `allowed[a, b]`."""

    graph: Graph
    allowed: Bools
    weights: Floats

    @property
    def q(self) -> int:
        return len(self.weights)

    @property
    def max_degree(self) -> int:
        return int(self.graph.degrees.max())

    def neighbours(self, vertex: int) -> Ints:
        edges = self.graph.adjacency
        return np.asarray(edges.indices[edges.indptr[vertex] : edges.indptr[vertex + 1]])

    def are_solutions(self, rows: Ints) -> bool:
        if rows.shape[1:] != (self.graph.n,) or not np.all((rows >= 0) & (rows < self.q)):
            return False
        u, v = self.graph.edges.T
        return bool(self.allowed[rows[:, u], rows[:, v]].all())


def colourings(graph: Graph, q: int) -> Problem:
    """Proper colourings with q colours: neighbours differ."""
    if q < 1:
        raise InputError(f"A colouring needs at least one colour, not {q}.")
    return Problem(graph.simple(), ~np.eye(q, dtype=bool), np.ones(q))


def independent_sets(graph: Graph) -> Problem:
    """Sets (value 1 is inside) that hold no whole edge."""
    return Problem(graph.simple(), np.array([[True, True], [True, False]]), np.ones(2))


def vertex_covers(graph: Graph, beta: float = 0.0) -> Problem:
    """Sets C (value 1 is inside) that touch every edge, with weight e^(−β|C|)."""
    return Problem(graph.simple(), np.array([[False, True], [True, True]]), np.exp([0.0, -beta]))


def solutions(problem: Problem, most: int = 2048) -> Ints | None:
    """Every solution, as rows in dictionary order; None if there are over `most`, or may be.

    >>> len(solutions(colourings(Graph.from_edges(3, [(0, 1), (1, 2)]), 5)))
    80
    """
    partial = np.zeros((1, 0), np.int16)
    for vertex in range(problem.graph.n):
        earlier = [u for u in problem.neighbours(vertex) if u < vertex]
        row, value = np.nonzero(problem.allowed[partial[:, earlier]].all(axis=1))
        if len(row) > 8 * most:  # with room for the partial solutions that will die out
            return None
        partial = np.column_stack([partial[row], value.astype(np.int16)])
    return partial if len(partial) <= most else None


def distant_colourings(problem: Problem) -> Ints | None:
    """Two proper colourings, as rows, that differ at every vertex if q > 1.

    The search is greedy, most constrained vertex first. It always succeeds if q > Δ or the graph is
    bipartite and q > 1; otherwise None means only that it found no colouring.
    """
    n = problem.graph.n
    colours, blocked = np.full(n, -1), np.zeros((n, problem.q), bool)
    pressure = np.zeros(n, int)
    for _ in range(n):
        vertex = int(np.where(colours < 0, pressure, -1).argmax())
        if blocked[vertex].all():
            return None
        colours[vertex] = blocked[vertex].argmin()
        around = problem.neighbours(vertex)
        blocked[around, colours[vertex]] = True
        pressure[around] = blocked[around].sum(axis=1)
    return np.stack([colours, (colours + 1) % problem.q])


def distant_independent_sets(problem: Problem) -> Ints:
    """Two maximal independent sets, as rows; the second avoids the first where it can."""

    def greedy(order: Ints) -> Ints:
        inside = np.zeros(problem.graph.n, int)
        for vertex in order:
            inside[vertex] = not inside[problem.neighbours(vertex)].any()
        return inside

    first = greedy(np.arange(problem.graph.n))
    return np.stack([first, greedy(np.argsort(first, kind="stable"))])


def jerrum_time(n: int, max_degree: int, q: int, eps: float, dynamics: Dynamics) -> int | None:
    """Jerrum's bound on the steps to mix on proper colourings; None unless q > 2Δ.

    It is ⌈n ln(n/ε)(q − Δ)/(q − 2Δ)⌉ for Glauber, and has q in place of q − Δ for Metropolis.

    >>> jerrum_time(3, 2, 5, 0.05, "glauber")
    37
    """
    if q <= 2 * max_degree:
        return None
    choices = q - max_degree if dynamics == "glauber" else q
    return math.ceil(n * math.log(n / eps) * choices / (q - 2 * max_degree))
