"""Principal component analysis: the SVD of a table whose columns have been centred."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .svd import SVD, decompose


@dataclass(frozen=True, eq=False)
class PCA:
    """`svd` decomposes (table − `origin`)/`units`."""

    origin: Floats
    units: Floats
    svd: SVD

    @property
    def directions(self) -> Floats:
        """V, one direction a column."""
        return self.svd.right

    @property
    def shares(self) -> Floats | None:
        """σᵢ²/Σσⱼ² for each component, or None if there is nothing to explain.

        These are shares of the variance only if the columns were centred.
        """
        return (self.svd.values / self.svd.frobenius_error(0)) ** 2 if self.svd.rank else None

    def scores(self, k: int) -> Floats:
        """AVₖ = UₖΣₖ, with columns of zeros where the table has fewer than k components."""
        scores = self.svd.left[:, :k] * self.svd.values[:k]
        return np.pad(scores, ((0, 0), (0, k - scores.shape[1])))

    def reconstruction(self, k: int, rows: slice | list[int] = slice(None)) -> Floats:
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
    # Measured from the first row, a constant column is exactly 0, with no rounding to scale up.
    offsets = table - table[0]
    spreads, d = offsets.std(axis=0), table.shape[1]
    origin = table[0] + offsets.mean(axis=0) if centre else np.zeros(d)
    units = np.where(spreads > 0, spreads, 1.0) if scale else np.ones(d)
    return PCA(origin, units, decompose((table - origin) / units))
