"""How good a split into groups is. A split is an array with each item's group."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from .arrays import Bools, Floats, Ints
from .estimates import Mean
from .graphs import Graph


def misplaced(truth: NDArray[Any], guess: NDArray[Any]) -> Bools:
    """Which items are wrong, after the best one-to-one matching of guessed groups to true ones.

    >>> misplaced(np.array(["a", "a", "b", "b"]), np.array([1, 1, 0, 1]))
    array([False, False, False,  True])
    """
    true, guessed = _numbered(truth), _numbered(guess)
    # One more than each count, since the matching takes a zero for a missing edge.
    weights = sparse.csr_array(_overlaps(guessed, true) + 1)
    guessed_groups, true_groups = csgraph.min_weight_full_bipartite_matching(weights, maximize=True)
    meaning = np.full(guessed.max() + 1, -1)
    meaning[guessed_groups] = true_groups
    return np.asarray(meaning[guessed] != true)


def accuracy(truth: NDArray[Any], guess: NDArray[Any]) -> float:
    """The share of items that are right, after the best matching of groups."""
    return float(np.mean(~misplaced(truth, guess)))


def chance_accuracy(n: int) -> float:
    """The mean accuracy of n fair guesses between two groups. Choosing the matching lifts it.

    >>> round(chance_accuracy(100), 3)
    0.54
    """
    half = n // 2
    return 1 / 2 + math.comb(2 * half, half) / (2 << 2 * half)


def guessing_accuracy(truth: NDArray[Any], k: int, trials: int, rng: np.random.Generator) -> Mean:
    """What is scored by putting each item in one of k groups at random."""
    true = _numbered(truth)
    return Mean.of([accuracy(true, rng.integers(k, size=len(true))) for _ in range(trials)])


def largest_group_share(truth: NDArray[Any]) -> float:
    """What is scored by putting everything in one group."""
    return float(np.bincount(_numbered(truth)).max() / len(truth))


def adjusted_rand(truth: NDArray[Any], guess: NDArray[Any]) -> float:
    """Agreement on which pairs share a group: 1 for the same split, 0 on average by chance."""
    overlaps = _overlaps(_numbered(truth), _numbered(guess))
    both, true, guessed, every = (
        int(np.sum(sizes * (sizes - 1) // 2))
        for sizes in (overlaps, overlaps.sum(axis=1), overlaps.sum(axis=0), overlaps.sum())
    )
    if true == guessed == both:
        return 1.0
    by_chance = true * guessed / every
    return (both - by_chance) / ((true + guessed) / 2 - by_chance)


def modularity(graph: Graph, groups: NDArray[Any]) -> float:
    """Σ over groups of (inside edges/m − (degree sum/2m)²), for a simple graph with m ≥ 1.

    >>> modularity(Graph.from_edges(4, [(0, 1), (2, 3)]), np.array([0, 0, 1, 1]))
    0.5
    """
    sums = degree_sums(graph, groups)
    return float(2 * inside_edges(graph, groups) / sums.sum() - np.sum((sums / sums.sum()) ** 2))


def inside_edges(graph: Graph, groups: NDArray[Any]) -> int:
    """How many edges of a simple graph have both ends in one group."""
    links = graph.adjacency.tocoo()
    return int(np.sum(groups[links.row] == groups[links.col])) // 2


def degree_sums(graph: Graph, groups: NDArray[Any]) -> Ints:
    """The total degree of each group, in a simple graph."""
    return np.bincount(_numbered(groups), graph.degrees).astype(int)


def adjacency_picture(graph: Graph, order: Ints | None = None, pixels: int = 512) -> Floats:
    """The adjacency matrix with its vertices in `order`.

    Beyond `pixels` vertices, each entry is the mean of a block of the matrix.
    """
    side, links = min(pixels, graph.n), graph.adjacency.tocoo()
    place = np.arange(graph.n) if order is None else np.argsort(order)
    pixel = place * side // graph.n
    totals = np.bincount(pixel[links.row] * side + pixel[links.col], links.data, side * side)
    widths = np.bincount(pixel)
    return np.asarray(totals.reshape(side, side) / np.outer(widths, widths))


def _numbered(groups: NDArray[Any]) -> Ints:
    return np.unique(groups, return_inverse=True)[1]


def _overlaps(rows: Ints, columns: Ints) -> Ints:
    """How many items each pair of groups has in common."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)
