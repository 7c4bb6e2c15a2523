"""Finding planted blocks with an eigenvector, and measuring how well it went."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from . import block_model, eigen
from .arrays import Bools, Floats, Ints, Numeric, Sparse
from .estimates import Mean, Proportion
from .graphs import Graph
from .progress import checkpoint

# Signs settle long before an eigenvector's last digits do.
_TOLERANCE = 1e-4

type Method = Callable[[Graph, bool], Floats]


def adjacency_vector(graph: Graph, across: bool = False) -> Floats:
    """The eigenvector of A's second largest eigenvalue, or its smallest if most links go `across`.

    >>> triangles = Graph.from_edges(6, [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)])
    >>> sign_split(adjacency_vector(triangles))
    array([ True,  True,  True, False, False, False])
    """
    is_dense = graph.adjacency.nnz > graph.n**2 / 4
    matrix = graph.adjacency.toarray() if is_dense else graph.adjacency
    if across:
        return eigen.smallest(matrix, 1, tolerance=_TOLERANCE).vectors[:, 0]
    # The top vector is positive (Perron–Frobenius), and roughly follows the degrees.
    links = np.diff(graph.adjacency.indptr).astype(float)
    return _second(eigen.largest(matrix, 2, tolerance=_TOLERANCE, start=links))


def bethe_hessian(graph: Graph, across: bool = False) -> Sparse:
    """H = (r² − 1)I − rA + D, where r² is the mean degree, and r < 0 if most links go `across`."""
    degrees = graph.degrees
    r = np.sqrt(degrees.mean()) * (-1 if across else 1)
    return sparse.diags_array(r**2 - 1 + degrees) - r * graph.adjacency


def bethe_vector(graph: Graph, across: bool = False) -> Floats:
    """The eigenvector of H's second smallest eigenvalue, or its smallest if links go `across`.

    The term D keeps vertices of high degree from taking over, as they do in A on a sparse graph.
    """
    # The tolerance is relative to the eigenvalue, and H's is nearly 0 at the threshold.
    shifted = bethe_hessian(graph, across) - graph.degrees.mean() * sparse.eye_array(graph.n)
    pairs = eigen.smallest(shifted, 1 if across else 2, tolerance=_TOLERANCE)
    return pairs.vectors[:, 0] if across else _second(pairs)


def sign_split(vector: Floats) -> Bools:
    """Where a unit vector is positive. Zeros, as at isolated vertices, go with the negatives."""
    return vector > 1e-9


@dataclass(frozen=True, eq=False)
class Recovery:
    """One graph and one attempt at its blocks.

    `vector` is turned to agree with `signs`, so that pictures do not flip as p and q move.
    """

    graph: Graph
    signs: Ints
    vector: Floats
    misplaced: Bools

    @property
    def order(self) -> Ints:
        """The vertices, sorted by the vector."""
        return np.argsort(-self.vector, kind="stable")

    @property
    def entries(self) -> Floats:
        """The vector times √n, so that a perfect one equals the signs."""
        return np.asarray(self.vector * np.sqrt(self.graph.n))

    @property
    def errors(self) -> int:
        return int(self.misplaced.sum())

    @property
    def accuracy(self) -> float:
        return 1 - self.errors / self.graph.n

    @property
    def overlap(self) -> float:
        """cos²θ, for the angle θ between the vector and the signs."""
        return min(float(self.vector @ self.signs) ** 2 / self.graph.n, 1.0)

    @property
    def concentration(self) -> float:
        """The share of the vector's squared length that lies on its heaviest 1% of vertices."""
        return float(np.sort(self.vector**2)[-max(self.graph.n // 100, 1) :].sum())

    @property
    def sine(self) -> float:
        """sin θ. The misplaced share is at most its square."""
        along = self.signs * np.mean(self.vector * self.signs)
        return float(np.linalg.norm(self.vector - along))


def recover(
    draw: block_model.Draw, p: float, q: float, method: Method = adjacency_vector
) -> Recovery:
    """Splits the drawn graph by the signs of a vector. The method is told only whether q > p.

    >>> recover(block_model.draw(100, np.random.default_rng(1)), p=0.6, q=0.1).accuracy
    1.0
    """
    graph = draw.graph(p, q)
    vector = _without_dust(graph, method(graph, q > p))
    wrong = sign_split(vector) != (draw.signs > 0)
    if wrong.mean() > 1 / 2:
        vector, wrong = -vector, ~wrong
    return Recovery(graph, draw.signs, vector, wrong)


class Accuracy(Mean):
    """The mean accuracy of independent trials, with Student's interval kept within [0, 1]."""

    @classmethod
    def of_errors(cls, errors: Ints, n: int) -> Accuracy:
        """From the number misplaced among n, with one row for each trial."""
        plain = Mean.of(1 - errors / n)
        # Trials that happen to agree do not show that the next would: allow for two stray items.
        least = 2 / (n * len(errors))
        return cls(plain.mean, np.maximum(plain.standard_error, least), plain.trials)

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        low, high = super().interval(level)
        return np.maximum(low, 0), np.minimum(high, 1)

    def __getitem__(self, index: Any) -> Accuracy:
        return Accuracy(**vars(super().__getitem__(index)))


@dataclass(frozen=True, eq=False)
class Trials:
    """At each setting: the mean accuracy, and the chance that every vertex is right."""

    accuracy: Accuracy
    all_right: Proportion


def simulate(
    n: int,
    p: Numeric,
    q: Numeric,
    trials: int,
    rng: np.random.Generator,
    method: Method = adjacency_vector,
) -> Trials:
    """Two or more independent trials along a curve of (p, q). A trial keeps its luck throughout."""
    settings = np.column_stack(np.broadcast_arrays(p, q))
    errors = np.empty((trials, len(settings)), int)
    for trial in range(trials):
        draw = block_model.draw(n, rng, ceiling=settings.max())
        for i, (inside, across) in enumerate(settings):
            checkpoint((trial + i / len(settings)) / trials)
            errors[trial, i] = recover(draw, inside, across, method).errors
    return Trials(Accuracy.of_errors(errors, n), Proportion(np.sum(errors == 0, axis=0), trials))


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The eigenvalues of A: the largest, the one used for the split, and the rest."""

    largest: float
    splitting: float
    bulk: Floats


def spectrum(draw: block_model.Draw, p: float, q: float) -> Spectrum:
    """Every eigenvalue of the drawn graph, which must be small enough to hold densely."""
    values = np.linalg.eigvalsh(draw.graph(p, q).adjacency.toarray())
    used = 0 if q > p else -2
    return Spectrum(float(values[-1]), float(values[used]), np.delete(values, [used, -1]))


def noise_norm(draw: block_model.Draw, p: float, q: float) -> float:
    """‖A − E A‖₂ for the drawn graph."""
    noise = draw.graph(p, q).adjacency.toarray() - block_model.expected_adjacency(draw.signs, p, q)
    return float(np.abs(np.linalg.eigvalsh(noise)).max())


def _second(pairs: eigen.Eigenpairs) -> Floats:
    """The second vector. If the two tie, as for twin components, their mixture that sums to 0."""
    first_sum, second_sum = pairs.vectors.sum(axis=0)
    length = np.hypot(first_sum, second_sum)
    if length > 0 and np.ptp(pairs.values) <= _TOLERANCE * abs(pairs.values[0]):
        return np.asarray(pairs.vectors @ [-second_sum, first_sum] / length)
    return pairs.vectors[:, 1]


def _without_dust(graph: Graph, vector: Floats) -> Floats:
    """Zeroes the components that the eigenvector misses, where its signs are only noise."""
    # A component has more vertices than the least degree.
    if np.sum(graph.n * vector**2 < _TOLERANCE) <= np.diff(graph.adjacency.indptr).min():
        return vector
    component = graph.components()
    return np.where(np.bincount(component, vector**2)[component] < _TOLERANCE, 0.0, vector)
