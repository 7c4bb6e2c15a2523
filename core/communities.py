"""Spectral communities in a real network: place the vertices by eigenvectors, then run k-means.

The plain method tends to sort vertices by degree. The other two are ways to cancel that.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from . import eigen, partitions
from .arrays import Bools, Floats, Ints, Sparse
from .clustering import k_means
from .errors import InputError
from .graphs import Graph


def plain(graph: Graph, k: int) -> Floats:
    """Each vertex's entries in the top k eigenvectors of A."""
    return _top_vectors(graph.adjacency, k)


def regularised(graph: Graph, k: int) -> Floats:
    """The same for (D + τI)^(−1/2) A (D + τI)^(−1/2), τ the mean degree, with rows of length 1."""
    scale = sparse.diags_array((graph.degrees + graph.degrees.mean()) ** -0.5)
    vectors = _top_vectors(scale @ graph.adjacency @ scale, k)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-100))


def score(graph: Graph, k: int) -> Floats:
    """Jin's SCORE: the ratios v₂/v₁, …, vₖ/v₁ of A's eigenvectors, kept within ±ln n."""
    vectors, limit = plain(graph, k), np.log(graph.n)
    # v₁ is positive on a connected graph, but far down a long tail only rounding is left of it.
    return np.asarray(np.clip(vectors[:, 1:] / np.maximum(vectors[:, :1], 1e-100), -limit, limit))


METHODS: dict[str, Callable[[Graph, int], Floats]] = {
    "plain": plain,
    "regularised": regularised,
    "score": score,
}


@dataclass(frozen=True, eq=False)
class Agreement:
    """Found groups against known labels, over the `scored` vertices that have a label.

    `misplaced` covers every vertex, and is false where there is no label.
    """

    scored: int
    misplaced: Bools
    adjusted_rand: float
    guessing_accuracy: float
    one_group_accuracy: float
    # None unless every vertex has a label.
    label_modularity: float | None

    @property
    def errors(self) -> int:
        return int(self.misplaced.sum())

    @property
    def accuracy(self) -> float:
        return 1 - self.errors / self.scored


@dataclass(frozen=True, eq=False)
class Communities:
    """Where the method placed each vertex, and the groups that k-means made of those points."""

    points: Floats
    groups: Ints
    modularity: float

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.groups)


def splittable(graph: Graph) -> Graph:
    """The largest component, without directions, weights or loops: what the methods need.

    Other components are communities already, and eigenvectors would be spent on finding them.
    """
    return graph.simple().largest_component()


def known_groups(graph: Graph) -> Ints:
    """Each vertex's label as a number from 0, or −1 where it has none."""
    if graph.labels is None:
        return np.full(graph.n, -1)
    names, numbers = np.unique(graph.labels, return_inverse=True)
    return numbers - int(names[0] == "")


@dataclass(frozen=True, eq=False)
class Survey:
    """A graph's `splittable` part, what that leaves out, and how many different labels it has."""

    network: Graph
    components: int
    left_out: int
    label_groups: int


def survey(graph: Graph) -> Survey:
    network, components = splittable(graph), int(graph.components().max()) + 1
    return Survey(network, components, graph.n - network.n, int(known_groups(network).max()) + 1)


def find(graph: Graph, k: int, method: str, rng: np.random.Generator) -> Communities:
    """At most k groups in a `splittable` graph, by one of `METHODS`.

    >>> triangles = Graph.from_edges(6, [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)])
    >>> find(triangles, 2, "score", np.random.default_rng(1)).groups
    array([0, 0, 0, 1, 1, 1])
    """
    if graph.n < 2:
        raise InputError("The graph has no edge between two different vertices.")
    if not 2 <= k <= graph.n:
        raise InputError(f"The number of groups must be from 2 to {graph.n:,}, not {k}.")
    points = METHODS[method](graph, k)
    groups = k_means(points, k, rng, starts=int(np.clip(400_000 // (graph.n * k), 2, 20)))
    return Communities(points, groups, partitions.modularity(graph, groups))


def agreement(graph: Graph, groups: Ints, rng: np.random.Generator) -> Agreement | None:
    """Scores groups against the graph's labels, beside simulated guessing. None without labels."""
    labels = known_groups(graph)
    if not np.any(known := labels >= 0):
        return None
    truth, guess = labels[known], groups[known]
    misplaced = np.zeros(graph.n, bool)
    misplaced[known] = partitions.misplaced(truth, guess)
    trials = int(np.clip(10**5 // len(truth), 3, 50))
    return Agreement(
        len(truth),
        misplaced,
        partitions.adjusted_rand(truth, guess),
        float(partitions.guessing_accuracy(truth, int(groups.max()) + 1, trials, rng).value),
        partitions.largest_group_share(truth),
        partitions.modularity(graph, truth) if known.all() else None,
    )


def labels_as_groups(graph: Graph, groups: Ints, scores: Agreement) -> Ints:
    """`known_groups`, each renumbered as the group matched to it. Any others come after those."""
    labels = known_groups(graph)
    right = (labels >= 0) & ~scores.misplaced
    numbers = np.full(labels.max() + 1, -1)
    numbers[labels[right]] = groups[right]
    numbers[numbers < 0] = groups.max() + 1 + np.arange(np.sum(numbers < 0))
    return np.where(labels < 0, -1, numbers[labels])


def _top_vectors(matrix: Sparse, k: int) -> Floats:
    """On a large graph the last digits cost seconds, and k-means has no use for them."""
    return eigen.largest(matrix, k, tolerance=1e-10 if matrix.shape[0] < 20_000 else 1e-4).vectors
