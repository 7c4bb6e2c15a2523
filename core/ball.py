"""The unit ball in d dimensions: its volume vanishes, and nearly all of it is near the surface."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Ints, Numeric
from .bounds import Bound
from .continuous import ContinuousLaw, share_outside
from .estimates import Estimate, Proportion
from .gaussian_vectors import Shadow, gaussian_points, gaussian_shadow
from .logspace import Exp, log
from .progress import chunks

_DARTS_AT_ONCE = 2**17


def log_ball_volume(d: Numeric) -> Numeric:
    """V(d) = π^(d/2)/Γ(d/2 + 1), which is largest at d = 5.

    >>> print(f"{Exp(log_ball_volume(5)):.3f} {Exp(log_ball_volume(1000)):.1e}")
    5.264 3.1e-886
    """
    half = np.divide(d, 2)
    return half * np.log(np.pi) - special.gammaln(half + 1)


def log_sphere_area(d: Numeric) -> Numeric:
    """A(d) = d·V(d), the area of the ball's boundary, which is largest at d = 7."""
    return log(d) + log_ball_volume(d)


def log_stirling_volume(d: Numeric) -> Numeric:
    """(2πe/d)^(d/2)/√(πd), whose ratio to V(d) tends to 1."""
    return (np.multiply(d, np.log(2 * np.pi * np.e) - log(d)) - np.log(np.pi) - log(d)) / 2


def log_cube_volume(d: Numeric) -> Numeric:
    """2ᵈ, for the cube [−1, 1]ᵈ around the ball."""
    return np.multiply(d, np.log(2))


def log_share_of_cube(d: Numeric) -> Numeric:
    """V(d)/2ᵈ, the chance that a uniform point of the cube lies in the ball."""
    return log_ball_volume(d) - log_cube_volume(d)


@dataclass(frozen=True, eq=False)
class Darts:
    """Rejection sampling from the cube. In d dimensions there are `hits[d]`; the last is 0."""

    hits: Ints

    def share(self, d: Numeric) -> Proportion:
        """The share of the cube's uniform points that hit the ball."""
        return Proportion(self.hits.take(d, mode="clip"), self.hits[0])

    def volume(self, d: Numeric) -> Estimate:
        return self.share(d).times(Exp(log_cube_volume(d)))

    def area(self, d: Numeric) -> Estimate:
        return self.share(d).times(Exp(log_cube_volume(d)) * d)


def throw_darts(trials: int, rng: np.random.Generator) -> Darts:
    """For every d at once: each dart gains coordinates until it has left the ball.

    >>> darts = throw_darts(1000, np.random.default_rng(0))
    >>> darts.share([1, 100]).hits.tolist()
    [1000, 0]
    """
    hits = Counter[int]()
    for part in chunks(trials, _DARTS_AT_ONCE):
        squares, d = np.zeros(part.stop - part.start), 0
        while len(squares):
            hits[d] += len(squares)
            squares += rng.random(len(squares)) ** 2
            squares, d = squares[squares <= 1], d + 1
    return Darts(np.array([hits[d] for d in range(len(hits) + 1)]))


@dataclass(frozen=True, eq=False)
class BallRadius(ContinuousLaw):
    """The law of a uniform point's length: the ball of radius r holds the share rᵈ."""

    d: Numeric

    def log_below(self, x: Numeric) -> Numeric:
        return self.d * log(np.clip(x, 0, 1))

    def log_above(self, x: Numeric) -> Numeric:
        return log(-np.expm1(self.log_below(x)))

    def density(self, x: Numeric) -> Numeric:
        r = np.clip(x, 0.0, 1.0)
        return self.d * r ** np.subtract(self.d, 1) * (r == x)

    def quantile(self, share: Numeric) -> Numeric:
        """The radius within which that share of the ball lies."""
        return np.power(share, np.divide(1, self.d))

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return self.quantile(rng.random(trials))


def log_inner_share(d: Numeric, eps: Numeric) -> Numeric:
    """(1 − ε)ᵈ, the share of the ball that is more than ε from the surface, for 0 ≤ ε ≤ 1."""
    return special.xlog1py(d, np.negative(eps))


def inner_share_bound(d: Numeric, eps: Numeric) -> Bound:
    """(1 − ε)ᵈ ≤ exp(−εd)."""
    return Bound("exp(−εd)", -np.multiply(eps, d))


def shell_share(d: Numeric, eps: Numeric) -> Numeric:
    """1 − (1 − ε)ᵈ, the share of the ball within ε of the surface.

    >>> print(f"{shell_share(100, 0.01):.3f}")
    0.634
    """
    return -np.expm1(log_inner_share(d, eps))


def shell_share_floor(d: Numeric, eps: Numeric) -> Numeric:
    """The shell holds at least 1 − exp(−εd)."""
    return -np.expm1(inner_share_bound(d, eps).log)


def shell_width(d: Numeric, share: Numeric) -> Numeric:
    """The ε at which the shell holds that share of the ball: about ln(1/(1 − share))/d."""
    return -np.expm1(special.log1p(np.negative(share)) / d)


def share_in_shell(radii: Floats, eps: Numeric) -> Proportion:
    """The simulated share within ε of the surface, from `BallRadius(d).sample`."""
    return share_outside(radii, 0, np.subtract(1, eps))


def ball_shadow(d: int, trials: int, rng: np.random.Generator) -> Shadow:
    """Uniform points of the ball, for d ≥ 2: a Gaussian's direction at the radius U^(1/d)."""
    radii, gaussian = BallRadius(d).sample(trials, rng), gaussian_shadow(d, trials, rng)
    return Shadow(gaussian.plane * (radii / gaussian.lengths)[:, None], radii)


def ball_points(n: int, d: int, rng: np.random.Generator) -> Floats:
    """n uniform points of the ball, in min(n, d) coordinates as in `gaussian_points`."""
    radii, points = BallRadius(d).sample(n, rng), gaussian_points(n, d, rng)
    points *= (radii / np.linalg.norm(points, axis=1))[:, None]
    return points
