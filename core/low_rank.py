"""Low-rank approximations put to the test: errors measured on the residual, and storage."""

from dataclasses import dataclass

import numpy as np

from . import eigen
from .arrays import Floats, Ints, Numeric
from .progress import checkpoint
from .svd import SVD


@dataclass(frozen=True, eq=False)
class RandomRange:
    """The first k columns of `basis` span the range of A·G, for a Gaussian G with k columns."""

    basis: Floats
    coordinates: Floats

    def approximation(self, k: int) -> Floats:
        """QQᵀA, of rank at most k, where Q is the first k columns of the basis."""
        return self.basis[:, :k] @ self.coordinates[:k]


@dataclass(frozen=True, eq=False)
class Errors:
    """‖A − B‖₂, ‖A − B‖_F and ‖A − B‖_F/‖A‖_F. The last is None if A is zero."""

    spectral: Numeric
    frobenius: Numeric
    relative: Numeric | None


def random_range(matrix: Floats, rng: np.random.Generator) -> RandomRange:
    """The rival to the SVD, at every rank at once: each rank adds one column to the same G."""
    gaussian = rng.standard_normal((matrix.shape[1], min(matrix.shape)))
    basis, _ = np.linalg.qr(matrix @ gaussian)
    return RandomRange(basis, basis.T @ matrix)


def spectral_norm(matrix: Floats) -> float:
    """‖A‖₂, the longest Av for a unit v, found without a full decomposition.

    >>> round(spectral_norm(np.array([[3.0, 0.0], [4.0, 0.0]])), 9)
    5.0
    """
    scale = np.abs(matrix).max() or 1.0
    wide = (matrix if matrix.shape[0] <= matrix.shape[1] else matrix.T) / scale
    # An eigenvalue's error is about the square of the tolerance.
    return float(scale * np.sqrt(eigen.largest(wide @ wide.T, 1, tolerance=1e-6).values[0]))


def residual(matrix: Floats, approximation: Floats) -> Floats:
    """A − B. It is zero if it is only rounding, which could make a rival seem to beat Aₖ."""
    left_out = matrix - approximation
    is_rounding = np.linalg.norm(left_out) <= 1e-12 * np.linalg.norm(matrix)
    return np.zeros_like(left_out) if is_rounding else left_out


def measure(matrix: Floats, approximation: Floats) -> Errors:
    """The errors of an approximation, from its actual residual.

    >>> errors = measure(np.diag([1.0, 0.5]), np.diag([1.0, 0.0]))
    >>> errors.spectral, errors.frobenius, round(errors.relative, 3)
    (0.5, 0.5, 0.447)
    """
    left_out = residual(matrix, approximation)
    return _errors(matrix, spectral_norm(left_out), float(np.linalg.norm(left_out)))


def measure_ranks(matrix: Floats, method: SVD | RandomRange, ranks: Ints) -> Errors:
    """`measure` at each of several ranks, as arrays."""
    spectral, frobenius = np.empty((2, len(ranks)))
    for i, k in enumerate(ranks):
        checkpoint(i / len(ranks))
        errors = measure(matrix, method.approximation(k))
        spectral[i], frobenius[i] = errors.spectral, errors.frobenius
    return _errors(matrix, spectral, frobenius)


def stored_numbers(shape: tuple[int, ...], k: Numeric) -> Numeric:
    """k(n + d + 1): each layer keeps u, v and σ."""
    return k * (shape[0] + shape[1] + 1)


def storage_share(shape: tuple[int, ...], k: Numeric) -> Numeric:
    """The numbers that rank k keeps, as a share of the matrix's n·d. It can exceed 1."""
    return stored_numbers(shape, k) / (shape[0] * shape[1])


def noise_image(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    """Independent uniform greys: a picture with no structure to compress."""
    return rng.random(shape)


def _errors(matrix: Floats, spectral: Numeric, frobenius: Numeric) -> Errors:
    size = float(np.linalg.norm(matrix))
    return Errors(spectral, frobenius, frobenius / size if size else None)
