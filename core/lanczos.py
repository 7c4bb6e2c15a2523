"""Lanczos's method for the top one or two eigenpairs, at little more than the cost of its products.

ARPACK keeps its basis orthogonal, which on a sparse graph costs several times as much as the
products do. The bare recurrence loses orthogonality only as a pair converges (Paige). So a run ends
once its top pair has converged, and the next works in that vector's orthogonal complement.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike
from scipy.linalg import blas, lapack

from .arrays import Floats

type Product = Callable[[Floats], Floats]

MOST_PRODUCTS = 750
_MOST_BASIS_ENTRIES = 8_000_000
_LONGEST_RUN = 150


def top_pairs(
    multiply: Product,
    n: int,
    k: int,
    tolerance: float,
    first: Floats | None = None,
    precision: DTypeLike = float,
) -> tuple[Floats, Floats] | None:
    """The k largest values and their vectors, as columns. None if the products run out.

    `multiply` returns a new vector Av in this `precision`, for a symmetric n × n A. `tolerance`
    limits ‖Av − λv‖/|λ|. The top pair is sought from `first`, which must have a part along it, or
    else from noise.

    >>> top_pairs(lambda v: np.arange(50) * v, 50, 2, 1e-10)[0].round(9)
    array([49., 48.])
    """
    rng, products = np.random.default_rng(0), 0
    guess: Floats = np.zeros(n)
    basis = np.empty((np.clip(_MOST_BASIS_ENTRIES // n, 20, _LONGEST_RUN), n), precision)
    values, found = np.empty(k), np.empty((k, n), precision)
    for i in range(k):
        # The last pair's runner-up is a good guess, but is blind to a tie. The noise is not.
        start = guess + rng.uniform(-0.2, 0.2, n) / np.sqrt(n) if i or first is None else first
        vector, steps, converged = _outside(found[:i], start.astype(precision)), 0, False
        while not converged:
            if products >= MOST_PRODUCTS:
                return None
            basis[0] = vector / np.linalg.norm(vector)
            values[i], weights, residual = _run(multiply, basis, found[:i], tolerance)
            if not steps and i + 1 < k:
                guess = weights[:, 0] @ basis[: len(weights)]
            steps = len(weights)
            vector, products = _outside(found[:i], weights[:, -1] @ basis[:steps]), products + steps
            # Lost orthogonality spares the residual, but can cancel the vector down to rounding.
            length = float(np.linalg.norm(vector))
            converged = length > 1 / 2 and residual <= tolerance * abs(values[i]) * length
        found[i] = vector / length
    vectors = found.astype(float)
    return values, vectors.T / np.sqrt(np.vecdot(vectors, vectors))


def _run(
    multiply: Product, basis: Floats, found: Floats, tolerance: float
) -> tuple[float, Floats, float]:
    """Extends the basis's first row, until its span holds the top pair or it is full.

    Returns the top value λ, the rows' weights in the top two vectors, and the top one's ‖Av − λv‖.
    """
    diagonal, beside = np.zeros((2, len(basis)))
    for j, row in enumerate(basis):
        following = multiply(row)
        if j:
            following = _take_away(following, beside[j - 1], basis[j - 1])
        diagonal[j] = row.dot(following)
        following = _outside(found, _take_away(following, diagonal[j], row))
        beside[j] = following.dot(following) ** 0.5
        ended = beside[j] <= tolerance * abs(diagonal[j]) or j + 1 == len(basis)
        # A look for convergence costs about as much as a step on a few thousand rows.
        if ended or j % 4 == 0 or len(row) > 20_000:
            value, weights = _top_of_tridiagonal(diagonal[: j + 1], beside[: j + 1])
            residual = beside[j] * abs(weights[-1, -1])
            if ended or residual <= tolerance * abs(value):
                break
        np.multiply(following, 1 / float(beside[j]), out=basis[j + 1])
    return value, weights.astype(basis.dtype), residual


def _top_of_tridiagonal(diagonal: Floats, beside: Floats) -> tuple[float, Floats]:
    """Its largest eigenvalue, and its top two eigenvectors, the top one last."""
    n = len(diagonal)
    count, values, vectors, _ = lapack.dstemr(diagonal, beside.copy(), 2, 0, 0, max(n - 1, 1), n)
    return values[count - 1], vectors[:, :count]


def _outside(found: Floats, vector: Floats) -> Floats:
    for i in range(len(found)):
        vector = _take_away(vector, found[i].dot(vector), found[i])
    return vector


def _take_away(vector: Floats, amount: float, other: Floats) -> Floats:
    """vector − amount·other, in place."""
    add_multiple = blas.saxpy if other.itemsize == 4 else blas.daxpy
    difference: Floats = add_multiple(other, vector, a=-amount)
    return difference
