"""The first and second moment methods, for the number X of triangles in G(n, p), with n ≥ 3."""

import math
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Floats, Ints, Numeric
from .bounds import Bound
from .estimates import Proportion
from .families import circle
from .graphs import Graph
from .laws import require
from .logspace import log
from .progress import chunks
lazy from .triangle_kernel import joins_until_triangle


def edge_chance(n: int, c: Numeric) -> Numeric:
    """p = c/n, at most 1: the scale on which triangles appear."""
    return np.minimum(np.divide(c, n), 1.0)


def mean(n: int, p: Numeric) -> Numeric:
    """μ = C(n, 3)p³."""
    return float(math.comb(n, 3)) * np.power(p, 3)


def variance(n: int, p: Numeric) -> Numeric:
    """σ², in which each triangle is correlated with the 3(n − 3) others that share an edge."""
    p = np.asarray(p, dtype=float)
    return mean(n, p) * (1 - p**3 + 3 * (n - 3) * (p**2 - p**3))


def union_bound(n: int, p: Numeric) -> Bound:
    """P(X > 0) ≤ μ.

    >>> print(f"{union_bound(100, 0.005).value:.4f}")
    0.0202
    """
    return Bound("Union bound", log(mean(n, p)))


def second_moment_bound(n: int, p: Numeric) -> Bound:
    """A lower bound: P(X > 0) ≥ 1 − σ²/μ², by Chebyshev. It is 0 where that says nothing.

    >>> print(f"{second_moment_bound(100, 0.05).value:.3f}")
    0.916
    """
    square = mean(n, p) ** 2
    value = np.maximum(square - variance(n, p), 0) / np.where(square > 0, square, 1)
    return Bound("Chebyshev", log(value), np.greater(p, 0), "needs p > 0")


def limit_law(n: int, p: Numeric) -> Numeric:
    """1 − exp(−(np)³/6), which P(X > 0) approaches as n grows with np fixed. It is no bound."""
    return -np.expm1(-(np.multiply(n, p, dtype=float) ** 3) / 6)


def first_triangles(n: int, trials: int, rng: np.random.Generator) -> Floats:
    """For each of `trials` graphs that grow with p, the p at which a triangle first appears.

    Random pairs are joined at rate 1 each, so the graph at time τ is G(n, 1 − e^(−τ)).
    A trial costs about n steps.
    """
    require(n >= 3, "at least 3 vertices")
    parts = chunks(trials, 2**18 // n + 1)
    joins = np.concatenate([joins_until_triangle(n, part.stop - part.start, rng) for part in parts])
    return np.sort(-np.expm1(-rng.standard_gamma(joins) / math.comb(n, 2)))


def estimate(p: Numeric, firsts: Floats) -> Proportion:
    """The share of the graphs of `first_triangles` that hold a triangle at p."""
    return Proportion(np.searchsorted(firsts, p, "right"), len(firsts))


@dataclass(frozen=True, eq=False)
class GrowingGraph:
    """One G(n, p) for every p up to some limit: a pair is joined once p passes its `birth`."""

    n: int
    pairs: Ints
    births: Floats

    def at(self, p: float) -> Graph:
        return Graph.from_edges(self.n, self.pairs[self.births < p], positions=circle(self.n))


def growing_graph(n: int, most: float, rng: np.random.Generator) -> GrowingGraph:
    """Gives each pair a uniform number, and keeps those that are joined by p = `most`."""
    u, v = np.triu_indices(n, 1)
    births = rng.random(len(u))
    early = births < most
    return GrowingGraph(n, np.column_stack([u[early], v[early]]), births[early])


def count(graph: Graph) -> int:
    """The number of triangles in a simple graph: each is six closed walks of three steps."""
    return int(_triangles_on_edges(graph).sum()) // 6


def in_triangles(graph: Graph) -> Graph:
    """The same vertices, with only the edges that lie in a triangle."""
    return replace(graph, adjacency=(_triangles_on_edges(graph) > 0).astype(float))


def _triangles_on_edges(graph: Graph) -> Numeric:
    return (graph.adjacency @ graph.adjacency).multiply(graph.adjacency)
