"""Lines and subspaces through the origin that fit a cloud of points, one point a row.

By Pythagoras, what a subspace captures (the squared lengths of the projections) plus the residual
(the squared distances to it) is ‖A‖_F². So the closest subspace is the one that captures most.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .progress import chunks
from .stretch import rotation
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


def direction(angle: Numeric) -> Floats:
    """The unit vector at `angle` radians; a column for each of several angles."""
    return np.array([np.cos(angle), np.sin(angle)])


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


def best_angle(points: Floats) -> float:
    """The angle of v₁, the best-fit line, between 0 and π."""
    x, y = decompose(points).right[:, 0]
    return math.atan2(y, x) % math.pi


def regression_angle(points: Floats) -> float:
    """The angle of the line y = cx with the least squared *vertical* distances, from 0 to π."""
    x, y = points.T
    return math.atan2(x @ y, x @ x) % math.pi


def random_captures(points: Floats, k: int, trials: int, rng: np.random.Generator) -> Floats:
    """What uniformly random k-dimensional subspaces capture. None beats σ₁² + … + σₖ²."""
    gram, captures = points.T @ points, np.empty(trials)
    for part in chunks(trials, 1000):
        bases, _ = np.linalg.qr(rng.standard_normal((part.stop - part.start, len(gram), k)))
        captures[part] = np.sum(bases * (gram @ bases), axis=(1, 2))
    return captures


def mean_random_capture(points: Floats, k: int) -> float:
    """(k/d)·‖A‖_F²: what a random k-dimensional subspace captures on average."""
    return float(k / points.shape[1] * np.sum(points**2))
