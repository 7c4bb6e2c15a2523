"""Extreme eigenpairs of a symmetric matrix, dense or sparse.

Small matrices go to LAPACK and large ones to Lanczos's method, which needs only products. Lanczos
is slow when eigenvalues crowd together, as they do on long, thin graphs. Those are the graphs that
factorise cheaply, so there it runs on (bound·I − A)⁻¹, whose top eigenvalues are far apart.
"""

import itertools
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh, splu

from . import lanczos
from .arrays import Floats, Sparse
from .errors import InputError
from .progress import checkpoint

_SMALL = 200
_LARGEST_DENSE = 1500
_QUICK_RESTARTS = 80
_PATIENT_RESTARTS = 500
_MOST_FILL = 10**8


@dataclass(frozen=True, eq=False)
class Eigenpairs:
    """`vectors[:, i]` is a unit eigenvector for `values[i]`. The most extreme comes first."""

    values: Floats
    vectors: Floats


def largest(
    matrix: Floats | Sparse,
    k: int,
    *,
    bound: float | None = None,
    tolerance: float = 1e-10,
    start: Floats | None = None,
) -> Eigenpairs:
    """The k algebraically largest eigenpairs, or all of them if there are fewer.

    Give `bound`, a tight upper bound on the eigenvalues, where one is known (1 for
    D^(−1/2) A D^(−1/2)): it makes a large matrix with a tiny gap fast. `tolerance` limits
    ‖Av − λv‖/|λ|. Beyond 200 rows (66, at a tolerance of 10⁻⁵ or more) an exactly repeated
    eigenvalue may be listed too few times, so take a disconnected graph one component at a time.
    A `start` near the top vector saves steps. It must have a part along that vector.

    >>> largest(np.array([[2.0, 1.0], [1.0, 2.0]]), 2).values.round(9)
    array([3., 1.])
    """
    n = matrix.shape[0]
    k = min(k, n)
    if k == 0 or not np.any(matrix if isinstance(matrix, np.ndarray) else matrix.data):
        return Eigenpairs(np.zeros(k), np.eye(n, k))
    values, vectors = _solve(matrix.astype(float, copy=False), k, bound, tolerance, start)
    order = np.argsort(-values, kind="stable")
    return Eigenpairs(values[order], (vectors * fixed_signs(vectors))[:, order])


def smallest(
    matrix: Floats | Sparse, k: int, *, bound: float | None = None, tolerance: float = 1e-10
) -> Eigenpairs:
    """The k smallest eigenpairs. As `largest`, with `bound` a lower bound (0 for a Laplacian)."""
    pairs = largest(-matrix, k, bound=None if bound is None else -bound, tolerance=tolerance)
    return Eigenpairs(0.0 - pairs.values, pairs.vectors)


def top_singular_vector(matrix: Sparse, start: Floats | None = None) -> Floats:
    """A unit v that maximises ‖Av‖, for A ≠ 0. If several tie, a mixture of them all.

    A `start` near v saves steps. It must have a part along each of them.
    """
    d, transpose = matrix.shape[1], matrix.T
    multiply = _watched(lambda v: transpose @ (matrix @ v), d)
    if d > _SMALL and (top := lanczos.top_pairs(multiply, d, 1, 1e-10, start)):
        return top[1][:, 0]
    if d <= _LARGEST_DENSE:
        values, vectors = _lapack(transpose @ matrix, d)
        tied = vectors[:, values >= (1 - 1e-12) * values[-1]]
        vector: Floats = tied @ np.random.default_rng(0).standard_normal(tied.shape[1])
    else:
        vector = largest(
            sparse.block_array([[None, transpose], [matrix, None]]).tocsr(), 1
        ).vectors[:d, 0]
    return np.asarray(vector / np.linalg.norm(vector))


def fixed_signs(vectors: Floats) -> Floats:
    """For each column, the sign that makes its largest entry positive (the first, if tied).

    >>> fixed_signs(np.array([[0.6, 0.5], [-0.8, -0.5]]))
    array([-1.,  1.])
    """
    sizes = np.abs(vectors)
    # Near-ties count as ties, so that rounding cannot flip an antisymmetric vector.
    leading = np.argmax(sizes >= (1 - 1e-6) * sizes.max(axis=0), axis=0)
    return np.where(vectors[leading, np.arange(vectors.shape[1])] < 0, -1.0, 1.0)


def _solve(
    matrix: Floats | Sparse, k: int, bound: float | None, tolerance: float, start: Floats | None
) -> tuple[Floats, Floats]:
    n = matrix.shape[0]
    # Lanczos reaches a rough answer in so few steps that it pays much sooner.
    if n <= max(_SMALL if tolerance < 1e-5 else _SMALL // 3, 5 * k):
        return _lapack(matrix, k)
    # The bare method finds a second pair after the first, and loses some digits on the way.
    if k == 1 or (k == 2 and tolerance >= 1e-6):
        if top := _bare_lanczos(matrix, k, tolerance, start):
            return top
    else:
        with suppress(ArpackError):
            return _arpack(_product(matrix), n, k, tolerance, _QUICK_RESTARTS)
    if sparse.issparse(matrix) and _envelope(matrix) <= min(_MOST_FILL, n * n // 20):
        with suppress(ArpackError):
            return _shift_and_invert(matrix, k, bound, tolerance)
    if n <= _LARGEST_DENSE:
        return _lapack(matrix, k)
    with suppress(ArpackError):
        return _arpack(_product(matrix), n, k, tolerance, _PATIENT_RESTARTS)
    raise InputError(f"The extreme eigenvalues of this {n:,}-row matrix are too close to separate.")


def _bare_lanczos(
    matrix: Floats | Sparse, k: int, tolerance: float, start: Floats | None
) -> tuple[Floats, Floats] | None:
    """Long vectors wait on memory, so a rough answer comes sooner in single precision.

    With positive entries, its rounding errors are about 10⁻⁷ of the top eigenvalue.
    """
    n = matrix.shape[0]

    def solved(entries: Floats | Sparse) -> tuple[Floats, Floats] | None:
        multiply = _watched(_product(entries), n)
        return lanczos.top_pairs(multiply, n, k, tolerance, start, entries.dtype)

    if not isinstance(matrix, np.ndarray) and n > 20_000 and tolerance >= 1e-4:
        rows = matrix.tocsr()
        if 1e-9 < rows.data.min() <= rows.data.max() < 1e9:
            top = solved(sparse.csr_array(rows, dtype=np.float32))
            if not top or top[0].min() > top[0].max() / 100:
                return top
    return solved(matrix)


def _product(matrix: Floats | Sparse) -> lanczos.Product:
    """Many short rows, whose ends a processor cannot foresee, multiply quicker as one list."""
    n = matrix.shape[0]
    if not isinstance(matrix, np.ndarray) and n > 10_000 and matrix.nnz < 6 * n:
        matrix = matrix.tocoo(copy=False).T
    return matrix.__matmul__


def _lapack(matrix: Floats | Sparse, k: int) -> tuple[Floats, Floats]:
    dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    # Asking LAPACK for a subset can return too few pairs when eigenvalues are tied.
    values, vectors = linalg.eigh(dense, driver="evd")
    return values[-k:], vectors[:, -k:]


def _arpack(
    multiply: lanczos.Product, n: int, k: int, tolerance: float, restarts: int
) -> tuple[Floats, Floats]:
    # A wider basis separates close eigenvalues in fewer steps, but each costs more on long vectors.
    width = 40 if restarts == _PATIENT_RESTARTS else 20 if n < 20_000 else 12
    basis = max(2 * k + 8, width)
    operator = LinearOperator((n, n), _watched(multiply, n, basis * restarts), dtype=float)
    values, vectors = eigsh(
        operator, k, which="LA", ncv=basis, tol=tolerance, maxiter=restarts, rng=0
    )
    return values, vectors


def _watched(
    multiply: lanczos.Product, n: int, most: int = lanczos.MOST_PRODUCTS
) -> lanczos.Product:
    products = itertools.count(1)

    def watched_product(vector: Floats) -> Floats:
        # A short run stays silent, so as not to disturb the progress of the loop that called it.
        if (made := next(products)) * n > 10**7:
            checkpoint(min(made / most, 1.0))
        return multiply(vector)

    return watched_product


def _shift_and_invert(
    matrix: Sparse, k: int, bound: float | None, tolerance: float
) -> tuple[Floats, Floats]:
    n, diagonal, row_sizes = matrix.shape[0], matrix.diagonal(), abs(matrix).sum(axis=1)
    gershgorin = np.max(diagonal + row_sizes - np.abs(diagonal))
    shift = (gershgorin if bound is None else bound) + 1e-10 * row_sizes.max()
    factors = splu(
        (shift * sparse.eye_array(n) - matrix).tocsc(),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,
        options={"SymmetricMode": True},
    )
    _, vectors = _arpack(factors.solve, n, k, tolerance, _QUICK_RESTARTS)
    return np.sum(vectors * (matrix @ vectors), axis=0), vectors


def _envelope(matrix: Sparse) -> int:
    """How many entries a triangular factor has at most, in a good order of the rows."""
    pattern = sparse.csr_array(abs(matrix) + sparse.eye_array(matrix.shape[0]))
    place = np.argsort(csgraph.reverse_cuthill_mckee(pattern, symmetric_mode=True))
    first_neighbour = np.minimum.reduceat(place[pattern.indices], pattern.indptr[:-1])
    return int(np.sum(place - first_neighbour))
