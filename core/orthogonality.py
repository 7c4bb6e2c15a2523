"""n independent uniform points of the ball are all nearly unit vectors, and nearly orthogonal."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .ball import BallRadius, ball_points
from .bounds import Bound
from .continuous import ContinuousLaw
from .equator import SphereCoordinate
from .logspace import log
from .median import Median
from .point_sets import each_pair
from .progress import checkpoint


@dataclass(frozen=True, eq=False)
class Angle(ContinuousLaw):
    """The law of the angle, in degrees, between independent directions in d ≥ 2 dimensions."""

    d: Numeric

    @property
    def scale(self) -> Numeric:
        """One radian over √d, which is nearly the standard deviation."""
        return np.degrees(1 / np.sqrt(self.d))

    def log_below(self, x: Numeric) -> Numeric:
        return SphereCoordinate(self.d).log_above(_cosine(x))

    def log_above(self, x: Numeric) -> Numeric:
        return SphereCoordinate(self.d).log_below(_cosine(x))

    def density(self, x: Numeric) -> Numeric:
        """Proportional to sinᵈ⁻² of the angle."""
        angle = np.clip(x, 0, 180)
        peak = np.radians(SphereCoordinate(self.d).density(0.0))
        return peak * np.sin(np.radians(angle)) ** np.subtract(self.d, 2) * (angle == x)


def all_angles(points: Floats) -> Floats:
    """The angle in degrees of each pair of non-zero rows. They are not independent trials.

    >>> all_angles(np.array([[1.0, 0], [0, 2], [3, 3]])).round().tolist()
    [90.0, 45.0, 45.0]
    """
    cosines = _inner_products(points / np.linalg.norm(points, axis=1, keepdims=True))
    return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))


def norm_floor(n: Numeric, d: Numeric) -> Numeric:
    """1 − 2 ln n/d, which says nothing where it is negative."""
    return 1 - 2 * log(n) / d


def inner_product_ceiling(n: Numeric, d: Numeric) -> Numeric:
    """√(6 ln n/(d − 1)), for d ≥ 2, which says nothing where it is above 1."""
    return np.sqrt(6 * log(n) / np.subtract(d, 1))


def near_orthogonal_bound(n: Numeric, d: Numeric) -> Bound:
    """Some norm is below the floor, or some |xᵢ·xⱼ| above the ceiling, with at most this chance.

    It is (1 + 1/√(6 ln n))/n, for n ≥ 2 points and d ≥ 3.

    >>> print(f"{near_orthogonal_bound(100, 1000).value:.4f}")
    0.0119
    """
    n, d = np.broadcast_arrays(n, d)
    value = np.log1p(1 / np.sqrt(6 * log(n))) - log(n)
    return Bound("Near-orthogonality", value, d >= 3, "needs d ≥ 3")


def median_least_norm(n: Numeric, d: Numeric) -> Numeric:
    """The exact median of the least norm: all n exceed r with chance (1 − rᵈ)ⁿ."""
    return BallRadius(d).quantile(-np.expm1(-np.log(2) / n))


@dataclass(frozen=True, eq=False)
class Extremes:
    """The least norm and the largest |xᵢ·xⱼ| of independent sets of n points, one set a row."""

    n: int
    least_norms: Floats
    largest_products: Floats

    @property
    def greatest_depth(self) -> Median:
        """How far the shortest point is below the surface."""
        return Median(1 - self.least_norms, (0, 1))

    @property
    def largest_product(self) -> Median:
        return Median(self.largest_products, (0, 1))


def extremes(points: Floats) -> tuple[float, float]:
    """The least norm, and the largest |xᵢ·xⱼ| of different rows."""
    return float(np.linalg.norm(points, axis=1).min()), np.abs(_inner_products(points)).max()


def sample_extremes(n: int, d: Numeric, trials: int, rng: np.random.Generator) -> Extremes:
    """For one d ≥ 2 or an array of them. A trial starts from the same random numbers at every d."""
    found = np.empty((2, trials, np.size(d)))
    for trial, seed in enumerate(rng.integers(2**63, size=trials)):
        for stop, dimension in enumerate(np.ravel(d)):
            checkpoint((trial + stop / np.size(d)) / trials)
            found[:, trial, stop] = extremes(ball_points(n, dimension, np.random.default_rng(seed)))
    return Extremes(n, *found.reshape(2, trials, *np.shape(d)))


def _inner_products(points: Floats) -> Numeric:
    return each_pair(points @ points.T)


def _cosine(degrees: Numeric) -> Numeric:
    return np.cos(np.radians(np.clip(degrees, 0, 180)))
