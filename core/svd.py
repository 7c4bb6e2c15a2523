"""The singular value decomposition A = Σ σᵢuᵢvᵢᵀ, and what it says about low rank.

Indices count from 0 in code, so σₖ₊₁ is `values[k]`.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .eigen import fixed_signs


@dataclass(frozen=True, eq=False)
class SVD:
    """The columns of `left` are the uᵢ, those of `right` the vᵢ, and `values` the falling σᵢ."""

    left: Floats
    values: Floats
    right: Floats

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.values))

    def layer(self, i: int) -> Floats:
        """The rank-one matrix σᵢuᵢvᵢᵀ."""
        return np.outer(self.values[i] * self.left[:, i], self.right[:, i])

    def approximation(self, k: int) -> Floats:
        """Aₖ, the sum of the first k layers: the closest matrix of rank at most k."""
        return (self.left[:, :k] * self.values[:k]) @ self.right[:, :k].T

    def spectral_error(self, k: Numeric) -> Numeric:
        """Eckart–Young: ‖A − B‖₂ ≥ ‖A − Aₖ‖₂ = σₖ₊₁ for every B of rank at most k."""
        return np.append(self.values, 0).take(k, mode="clip")

    def frobenius_error(self, k: Numeric) -> Numeric:
        """Eckart–Young: ‖A − B‖_F ≥ ‖A − Aₖ‖_F = √(σₖ₊₁² + σₖ₊₂² + …), for the same B."""
        tails = np.hypot.accumulate(self.values[::-1])[::-1]
        return np.append(tails, 0).take(k, mode="clip")

    def relative_error(self, k: Numeric) -> Numeric | None:
        """‖A − Aₖ‖_F / ‖A‖_F, or None if A is zero."""
        return self.frobenius_error(k) / self.frobenius_error(0) if self.rank else None

    def captured(self, k: Numeric) -> Numeric:
        """σ₁² + … + σₖ²: the most of the rows' squared length that k dimensions can hold."""
        return np.append(0, np.cumsum(self.values**2)).take(k, mode="clip")


def decompose(matrix: Floats) -> SVD:
    """The thin SVD, with fixed signs. Singular values that are only rounding become 0.

    >>> svd = decompose(np.array([[0.0, 2.0], [0.0, 0.0]]))
    >>> svd.values, svd.rank
    (array([2., 0.]), 1)
    """
    left, values, right_rows = np.linalg.svd(np.asarray(matrix, float), full_matrices=False)
    rounding = values[0] * max(np.shape(matrix)) * np.finfo(float).eps
    signs = fixed_signs(right_rows.T)
    return SVD(left * signs, np.where(values > rounding, values, 0.0), right_rows.T * signs)
