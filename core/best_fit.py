"""Lines and subspaces through the origin that fit a cloud of points, one point a row.

By Pythagoras, what a subspace captures (the squared lengths of the projections) plus the residual
(the squared distances to it) is ‖A‖_F². So the closest subspace is the one that captures most.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .progress import chunks
from .stretch import direction, rotation
from .svd import decompose


@dataclass(frozen=True, eq=False)
class Fit:
    """The sums of squares along a line and away from it."""

    captured: Numeric
    residual: Numeric

    @property
    def total(self) -> Numeric:
        return self.captured + self.residual


def gaussian_cloud(n: int, spreads: Floats, angle: float, rng: np.random.Generator) -> Floats:
    """n points with mean 0, drawn with these spreads and then turned in the first two axes."""
    points = rng.standard_normal((n, len(spreads))) * spreads
    points[:, :2] = points[:, :2] @ rotation(angle).T
    return np.asarray(points - points.mean(axis=0))


def tilted_cloud(n: int, thickness: float, shift: float, rng: np.random.Generator) -> Floats:
    """A long cloud in the plane, whose mean is `shift` from the origin, nearly across it."""
    centred = gaussian_cloud(n, np.array([1, thickness]), math.radians(50), rng)
    return centred + shift * direction(math.radians(135))


def tapering_cloud(n: int, d: int, rng: np.random.Generator) -> Floats:
    """A cloud in d dimensions, with spreads 1, 1/√2, 1/√3 and so on."""
    return gaussian_cloud(n, np.arange(1, d + 1) ** -0.5, 0, rng)


def fit_line(points: Floats, angle: Numeric) -> Fit:
    """‖Av‖² and the sum of squared distances, for the line at `angle` in the plane.

    >>> fit = fit_line(np.array([[3.0, 4.0]]), 0.0)
    >>> print(fit.captured, fit.residual.round(9))
    9.0 16.0
    """
    along, away = points @ direction(angle), points @ direction(angle + np.pi / 2)
    return Fit(np.sum(along**2, axis=0), np.sum(away**2, axis=0))


def feet(points: Floats, angle: float) -> Floats:
    """Each point's nearest point on the line."""
    return np.outer(points @ direction(angle), direction(angle))


def vertical_residual(points: Floats, angle: Numeric) -> Numeric:
    """The sum of squared vertical distances to the line, which is infinite if it is upright."""
    run = np.cos(angle) ** 2
    return np.where(run > 1e-24, fit_line(points, angle).residual / run, np.inf)[()]


def angle_between(first: float, second: float) -> float:
    """The angle between the lines at these angles, from 0 to π/2."""
    return abs(math.remainder(first - second, math.pi))


def best_angle(points: Floats) -> float:
    """The angle of v₁, the best-fit line, between 0 and π."""
    x, y = decompose(points).right[:, 0]
    return math.atan2(y, x) % math.pi


def regression_angle(points: Floats) -> float:
    """The angle of the line y = cx with the least squared *vertical* distances, from 0 to π."""
    x, y = points.T
    return math.atan2(x @ y, x @ x) % math.pi


def best_share(points: Floats, k: int) -> float:
    """(σ₁² + … + σₖ²)/‖A‖_F²: the share that v₁, …, vₖ capture, and no k dimensions beat."""
    return float(decompose(points).captured(k) / np.sum(points**2))


def random_shares(points: Floats, k: int, trials: int, rng: np.random.Generator) -> Floats:
    """The shares that uniformly random k-dimensional subspaces capture: k/d on average."""
    gram, captures = points.T @ points, np.empty(trials)
    for part in chunks(trials, 1000):
        bases, _ = np.linalg.qr(rng.standard_normal((part.stop - part.start, len(gram), k)))
        captures[part] = np.sum(bases * (gram @ bases), axis=(1, 2))
    return np.asarray(captures / np.trace(gram))
