"""Lanczos's method for the top one or two eigenpairs, at little more than the cost of its products.

ARPACK keeps its basis orthogonal, which on a sparse graph costs several times as much as the
products do. The bare recurrence loses orthogonality only as a pair converges (Paige). So a run ends
once its top pair has converged, and the next works in that vector's orthogonal complement.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack

from .arrays import Floats

type Product = Callable[[Floats], Floats]

MOST_PRODUCTS = 750
_MOST_BASIS_BYTES = 80e6
_LONGEST_RUN = 150


def top_pairs(
    multiply: Product, n: int, k: int, tolerance: float, first: Floats | None = None
) -> tuple[Floats, Floats] | None:
    """The k largest values and their vectors, as columns. None if the products run out.

    `multiply` returns a new vector Av, for a symmetric n × n A. `tolerance` limits ‖Av − λv‖/|λ|.
    The top pair is sought from `first`, which must have a part along it, or else from noise.

    >>> top_pairs(lambda v: np.arange(50) * v, 50, 2, 1e-10)[0].round(9)
    array([49., 48.])
    """
    rng, guess, products = np.random.default_rng(0), np.zeros(n), 0
    basis = np.empty((int(np.clip(_MOST_BASIS_BYTES / (8 * n), 20, _LONGEST_RUN)), n))
    values, found = np.empty(k), np.empty((k, n))
    for i in range(k):
        # The last pair's runner-up is a good guess, but is blind to a tie. The noise is not.
        start = guess + rng.uniform(-0.2, 0.2, n) / np.sqrt(n) if i or first is None else first
        steps = 0
        # A run that stops at once has measured its start's true residual.
        while steps != 1:
            if products >= MOST_PRODUCTS:
                return None
            start = _outside(found[:i], start)
            basis[0] = start / blas.dnrm2(start)
            values[i], weights = _run(multiply, basis, found[:i], tolerance)
            if not steps and i + 1 < k:
                guess = weights[:, 0] @ basis[: len(weights)]
            steps = len(weights)
            start, products = weights[:, -1] @ basis[:steps], products + steps
        found[i] = basis[0]
    return values, found.T


def _run(multiply: Product, basis: Floats, found: Floats, tolerance: float) -> tuple[float, Floats]:
    """Extends the basis's first row, until its span holds the top pair or it is full."""
    diagonal, beside = np.zeros((2, len(basis)))
    for j, row in enumerate(basis):
        following = multiply(row)
        if j:
            following = blas.daxpy(basis[j - 1], following, a=-beside[j - 1])
        diagonal[j] = blas.ddot(row, following)
        following = _outside(found, blas.daxpy(row, following, a=-diagonal[j]))
        beside[j] = blas.ddot(following, following) ** 0.5
        ended = beside[j] <= tolerance * abs(diagonal[j]) or j + 1 == len(basis)
        # A look for convergence costs about as much as a step on a few thousand rows.
        if ended or j % 4 == 0 or len(row) > 20_000:
            value, weights = _top_of_tridiagonal(diagonal[: j + 1], beside[: j + 1])
            if ended or beside[j] * abs(weights[-1, -1]) <= tolerance * abs(value):
                break
        np.multiply(following, 1 / beside[j], out=basis[j + 1])
    return value, weights


def _top_of_tridiagonal(diagonal: Floats, beside: Floats) -> tuple[float, Floats]:
    """Its largest eigenvalue, and its top two eigenvectors, the top one last."""
    n = len(diagonal)
    count, values, vectors, _ = lapack.dstemr(diagonal, beside.copy(), 2, 0, 0, max(n - 1, 1), n)
    return values[count - 1], vectors[:, :count]


def _outside(found: Floats, vector: Floats) -> Floats:
    for each in found:
        vector = blas.daxpy(each, vector, a=-blas.ddot(each, vector))
    return vector
