"""Nearly all of the unit ball lies within O(1/√d) of the equator, whichever pole is chosen."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Numeric
from .ball import log_ball_volume
from .bounds import Bound
from .continuous import ContinuousLaw
from .logspace import Exp, log
from .special import log_beta_sf


@dataclass(frozen=True, eq=False)
class SphereCoordinate(ContinuousLaw):
    """The law of x₁ on the unit sphere in d ≥ 2 dimensions: x₁² is Beta(1/2, (d − 1)/2).

    It is also the law of the cosine between two independent directions.
    """

    d: Numeric

    def log_below(self, x: Numeric) -> Numeric:
        return self.log_above(np.negative(x))

    def log_above(self, x: Numeric) -> Numeric:
        cap = log_beta_sf(np.square(x), 1 / 2, np.subtract(self.d, 1) / 2) - np.log(2)
        return np.where(np.greater_equal(x, 0), cap, np.log1p(-np.exp(cap)))[()]

    def density(self, x: Numeric) -> Numeric:
        """It is taken to be 0 at ±1, where it is unbounded for d = 2."""
        b, inside = np.subtract(self.d, 1) / 2, np.abs(x) < 1
        log_shape = special.xlog1py(b - 1, -np.square(x) * inside)
        return np.exp(log_shape - special.betaln(1 / 2, b)) * inside


def ball_coordinate(d: Numeric) -> SphereCoordinate:
    """The law of x₁ in the solid ball, which is that on the sphere two dimensions up."""
    return SphereCoordinate(np.add(d, 2))


def slab_half_width(d: Numeric, c: Numeric) -> Numeric:
    """c/√(d − 1), for d ≥ 2."""
    return c / np.sqrt(np.subtract(d, 1))


def log_outside_slab(d: Numeric, c: Numeric) -> Numeric:
    """The exact P(|x₁| > c/√(d − 1)) for x uniform in the ball.

    >>> print(f"{Exp(log_outside_slab(100, 2)):.4f}")
    0.0418
    """
    return np.log(2) + ball_coordinate(d).log_above(slab_half_width(d, c))


def equator_bound(d: Numeric, c: Numeric) -> Bound:
    """P(|x₁| > c/√(d − 1)) ≤ (2/c)exp(−c²/2), for d ≥ 3 and c ≥ 1.

    >>> print(f"{equator_bound(100, 2).value:.4f}")
    0.1353
    """
    d, c = np.broadcast_arrays(d, c)
    value = np.log(2) - log(c) - c**2 / 2
    return Bound("Equator theorem", value, (d >= 3) & (c >= 1), "needs d ≥ 3 and c ≥ 1")


@dataclass(frozen=True)
class CapAndCylinder:
    """The proof of the equator theorem, with volumes as shares of the upper half of the ball.

    The cap above `cap_height` holds at most `cap_ceiling`. The half ball contains a cylinder that
    holds at least `cylinder_floor`. The theorem's bound is the ceiling over the floor.
    """

    cap_height: float
    cap: Exp
    cap_ceiling: Exp
    cylinder_height: float
    cylinder_radius: float
    cylinder: float
    cylinder_floor: float


def cap_and_cylinder(d: int, c: float) -> CapAndCylinder:
    """The two solids of the proof, for d ≥ 3 and c > 0."""
    height = slab_half_width(d, 1)
    radius = np.sqrt(1 - height**2)
    # A cylinder as wide as the ball itself: V(d − 1)/√(d − 1) of the volume V(d)/2.
    full_width = 2 * height * np.exp(log_ball_volume(d - 1) - log_ball_volume(d))
    return CapAndCylinder(
        cap_height=slab_half_width(d, c),
        cap=Exp(log_outside_slab(d, c)),
        cap_ceiling=Exp(-(c**2) / 2) * (full_width / c),
        cylinder_height=height,
        cylinder_radius=radius,
        cylinder=full_width * radius ** (d - 1),
        cylinder_floor=full_width / 2,
    )
