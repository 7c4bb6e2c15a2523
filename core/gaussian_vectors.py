"""Standard Gaussian vectors in d dimensions, drawn at a cost that does not grow with d.

Their coordinates in any orthonormal basis are independent standard normals, so the squares of
all those that are not looked at can be drawn as one chi-square variable.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .continuous import ContinuousLaw
from .special import log_gamma_lower, log_gamma_upper


class GaussianCoordinate(ContinuousLaw):
    """The law of x·u for any unit vector u: standard normal, whatever d is."""

    def log_below(self, x: Numeric) -> Numeric:
        return special.log_ndtr(x)

    def log_above(self, x: Numeric) -> Numeric:
        return special.log_ndtr(np.negative(x))

    def density(self, x: Numeric) -> Numeric:
        return np.exp(-np.square(x) / 2) / np.sqrt(2 * np.pi)


@dataclass(frozen=True, eq=False)
class GaussianLength(ContinuousLaw):
    """The law of ‖x‖, whose square is chi-square with d degrees of freedom.

    >>> print(f"{GaussianLength(100).mean:.3f} {GaussianLength(10**6).variance:.3f}")
    9.975 0.500
    """

    d: Numeric

    @property
    def radius(self) -> Numeric:
        """√d, the root of the mean squared length."""
        return np.sqrt(self.d)

    @property
    def mean(self) -> Numeric:
        """√2·Γ((d + 1)/2)/Γ(d/2), between d/√(d + 1) and √d."""
        return np.sqrt(2) * special.poch(np.divide(self.d, 2), 0.5)

    @property
    def variance(self) -> Numeric:
        return self.d - self.mean**2

    @property
    def spread(self) -> Numeric:
        """The standard deviation, which tends to 1/√2."""
        return np.sqrt(self.variance)

    def log_below(self, x: Numeric) -> Numeric:
        return log_gamma_lower(np.divide(self.d, 2), np.maximum(x, 0.0) ** 2 / 2)

    def log_above(self, x: Numeric) -> Numeric:
        return log_gamma_upper(np.divide(self.d, 2), np.maximum(x, 0.0) ** 2 / 2)

    def density(self, x: Numeric) -> Numeric:
        a, r = np.divide(self.d, 2), np.maximum(x, 0.0)
        log_constant = (a - 1) * np.log(2) + special.gammaln(a)
        return np.exp(special.xlogy(2 * a - 1, r) - r**2 / 2 - log_constant) * (r == x)

    def sample(self, trials: int, rng: np.random.Generator) -> Floats:
        """Independent lengths. One seed gives nearly the same sample, shifted, at any large d."""
        return np.sqrt(rng.chisquare(self.d, trials))


@dataclass(frozen=True, eq=False)
class Shadow:
    """Independent points, known by their first two coordinates and their lengths in full."""

    plane: Floats
    lengths: Floats

    def along(self, angle: float) -> Numeric:
        """Each point's coordinate along the pole at `angle` radians from the first axis."""
        return self.plane @ np.array([np.cos(angle), np.sin(angle)])

    def section(self, angle: float) -> Floats:
        """Rows (across, along): each point swung about that pole into the plane, on its own side.

        That keeps both its length and its coordinate along the pole.
        """
        along, side = self.along(angle), self.along(angle - np.pi / 2)
        across = np.sqrt(np.maximum(self.lengths**2 - along**2, 0))
        return np.column_stack([np.copysign(across, side), along])


def gaussian_shadow(d: int, trials: int, rng: np.random.Generator) -> Shadow:
    """Standard Gaussian points in d ≥ 2 dimensions."""
    plane = rng.standard_normal((trials, 2))
    unseen = 2 * rng.standard_gamma((d - 2) / 2, trials)
    return Shadow(plane, np.sqrt(np.sum(plane**2, axis=1) + unseen))


def gaussian_points(n: int, d: int, rng: np.random.Generator) -> Floats:
    """n standard Gaussian points of d dimensions, in min(n, d) coordinates.

    The axes are those that Gram–Schmidt would find (Bartlett's decomposition), so all lengths,
    angles and distances have exactly the law that they have in d dimensions.

    >>> gaussian_points(3, 10**6, np.random.default_rng(0)).shape
    (3, 3)
    """
    axes = np.arange(min(n, d))
    points = np.tril(rng.standard_normal((n, len(axes))))
    points[axes, axes] = np.sqrt(rng.chisquare(d - axes))
    return points
