"""Principal component analysis: the SVD of a table whose columns have been centred."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from .arrays import Floats, Ints
from .eigen import fixed_signs
from .progress import checkpoint
from .svd import SVD, decompose

# A table with more rows and more columns than this keeps only its leading components.
_MOST_IN_FULL = 600
_LEADING = 200


@dataclass(frozen=True, eq=False)
class PCA:
    """`svd` decomposes A = (table − `origin`)/`units`.

    Each array of shares is empty if there is nothing to share out.
    """

    origin: Floats
    units: Floats
    svd: SVD
    # ‖A‖_F.
    norm: float
    # σᵢ²/‖A‖_F², up to the rank. These are shares of the variance only if A is centred.
    shares: Floats
    # The share of the columns' variance that is measured in each component's scores.
    variance_shares: Floats
    # Each column's share of ‖A‖_F², the largest first.
    column_shares: Floats

    @property
    def directions(self) -> Floats:
        """V, one direction a column."""
        return self.svd.right

    @property
    def is_complete(self) -> bool:
        return len(self.svd.values) == min(len(self.svd.left), len(self.svd.right))

    def components_for(self, share: float) -> int | None:
        """The fewest components whose shares reach `share`, if those that were kept do."""
        reached = np.cumsum(self.shares) >= share - 1e-12
        return int(reached.argmax()) + 1 if reached.any() else None

    def scores(self, component: int) -> Floats:
        """Avᵢ = σᵢuᵢ, counting i from 0; zeros where the table has no such component."""
        if component >= self.svd.rank:
            return np.zeros(len(self.svd.left))
        return np.asarray(self.svd.left[:, component] * self.svd.values[component])

    def reconstruction(self, k: int, rows: Ints | slice = slice(None)) -> Floats:
        """These rows of the table as k components remember them, in the table's own units."""
        part = SVD(self.svd.left[rows], self.svd.values, self.svd.right)
        return self.origin + part.approximation(k) * self.units


def principal_components(table: Floats, *, centre: bool = True, scale: bool = False) -> PCA:
    """PCA of one point a row. `scale` divides each column that varies by its standard deviation.

    Without centring, the first direction points at the mean and may hold no variance at all:

    >>> table = np.array([[9.0, 11.0], [10.0, 10.0], [11.0, 9.0]])
    >>> principal_components(table).directions[:, 0].round(3)
    array([ 0.707, -0.707])
    >>> principal_components(table, centre=False).directions[:, 0].round(3)
    array([0.707, 0.707])
    """
    means, spreads = means_and_spreads(table)
    origin = means if centre else np.zeros_like(means)
    units = np.where(scale & (spreads > 0), spreads, 1.0)
    A = (table - origin) / units
    norm, spread = float(linalg.norm(A.ravel())), linalg.norm(spreads / units)
    svd = decompose(A) if min(A.shape) <= _MOST_IN_FULL else _leading(A, norm or 1)
    values, nothing = svd.values[: svd.rank], np.zeros(0)
    measured = svd.left[:, : svd.rank].std(axis=0) * values
    return PCA(
        origin,
        units,
        svd,
        norm,
        shares=(values / norm) ** 2,
        variance_shares=(measured / spread) ** 2 if spread else nothing,
        column_shares=np.sort(np.sum((A / norm) ** 2, axis=0))[::-1] if norm else nothing,
    )


def means_and_spreads(table: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation."""
    # Measured from the first row, a constant column is exactly 0, with no rounding to scale up.
    offsets = table - table[0]
    # Squares of very large or very small entries would leave the range of a double.
    sizes = np.abs(offsets).max(axis=0)
    spreads = sizes * (offsets / np.where(sizes > 0, sizes, 1)).std(axis=0)
    return table[0] + offsets.mean(axis=0), spreads


def _leading(A: Floats, norm: float) -> SVD:
    """The first layers of the SVD, through the eigenvectors of the smaller of AᵀA and AAᵀ."""
    is_tall, scaled = A.shape[0] >= A.shape[1], A / norm
    gram = scaled.T @ scaled if is_tall else scaled @ scaled.T
    checkpoint(0.2)
    basis = np.linalg.eigh(gram).eigenvectors[:, -_LEADING:]
    checkpoint(0.9)
    small = decompose(A @ basis if is_tall else basis.T @ A)
    if not is_tall:
        return SVD(basis @ small.left, small.values, small.right)
    signs = fixed_signs(basis @ small.right)
    return SVD(small.left * signs, small.values, basis @ small.right * signs)
