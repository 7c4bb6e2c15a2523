"""Gaussian clusters in high dimension, and how projecting on singular vectors helps k-means.

Each of n points in d dimensions is its cluster's centre plus standard normal noise. The k
clusters are equally large, and their centres are all `separation` apart.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from . import eigen, partitions
from .arrays import Bools, Floats, Ints, Numeric
from .clustering import k_means
from .errors import InputError
from .planted import Accuracy
from .progress import checkpoint

STARTS = 3


@dataclass(frozen=True, eq=False)
class Mixture:
    """The luck behind a sample, which serves every separation. Centre i lies on axis i."""

    d: int
    k: int
    labels: Ints
    noise: Floats

    def points(self, separation: float) -> Floats:
        """The sample, with its mean subtracted."""
        points = self.noise.copy()
        points[np.arange(len(points)), self.labels] += separation / np.sqrt(2)
        return np.asarray(points - points.mean(axis=0))


def draw(n: int, d: int, k: int, rng: np.random.Generator) -> Mixture:
    """A sample in at most n + k coordinates, whose distances have the law of those in d.

    Turning the axes that hold no centre changes no distance, and can make their noise triangular.
    The triangle is drawn directly (Bartlett's decomposition), so the cost does not grow with d.
    """
    if not 2 <= k <= min(n, d):
        raise InputError(f"The number of clusters must be from 2 to {min(n, d):,}, not {k}.")
    labels, near = rng.permutation(np.arange(n) % k), rng.standard_normal((n, k))
    width = min(n, d - k)
    far = np.tril(rng.standard_normal((width, n)).T)
    np.fill_diagonal(far, np.sqrt(rng.chisquare(d - k - np.arange(width))))
    return Mixture(d, k, labels, np.hstack([near, far]))


def project(points: Floats, dimensions: int) -> Floats:
    """AVₖ: the points' coordinates along their top singular vectors."""
    return points @ eigen.largest(points.T @ points, dimensions, tolerance=1e-4).vectors


@dataclass(frozen=True, eq=False)
class Attempt:
    """The groups that k-means found, and which points it misplaced."""

    groups: Ints
    misplaced: Bools

    @property
    def accuracy(self) -> float:
        return float(np.mean(~self.misplaced))


def cluster(
    mixture: Mixture, separation: float, rng: np.random.Generator, *, projected: bool
) -> Attempt:
    """k-means on the points, or on their top k − 1 singular directions, as many as k centres span.

    >>> rng = np.random.default_rng(1)
    >>> cluster(draw(100, 500, 2, rng), 10, rng, projected=True).accuracy
    1.0
    """
    points = mixture.points(separation)
    seen = project(points, mixture.k - 1) if projected else points
    groups = k_means(seen, mixture.k, rng, starts=STARTS)
    return Attempt(groups, partitions.misplaced(mixture.labels, groups))


def top_plane(mixture: Mixture, separation: float) -> Floats:
    """The points along their top two singular vectors, with the first cluster's side positive."""
    top = project(mixture.points(separation), 2)
    return np.asarray(top * np.copysign(1, top[mixture.labels == 0].sum(axis=0)))


def random_plane(mixture: Mixture, separation: float, rng: np.random.Generator) -> Floats:
    """The points along two orthogonal directions, chosen uniformly in all d dimensions."""
    points = mixture.points(separation)
    directions = np.linalg.qr(rng.standard_normal((mixture.d, 2))).Q
    return np.asarray(points @ directions[: points.shape[1]])


def simulate(
    n: int, d: int, k: int, separations: Floats, trials: int, rng: np.random.Generator
) -> tuple[Accuracy, Accuracy]:
    """The accuracy at each separation without projection and with it, over two or more trials."""
    errors = np.empty((2, trials, len(separations)), int)
    for trial in range(trials):
        mixture = draw(n, d, k, rng)
        for i, separation in enumerate(separations):
            checkpoint((trial + i / len(separations)) / trials)
            attempts = [cluster(mixture, separation, rng, projected=flag) for flag in (False, True)]
            errors[:, trial, i] = [attempt.misplaced.sum() for attempt in attempts]
    return Accuracy.of_errors(errors[0], n), Accuracy.of_errors(errors[1], n)


def distance_gap(d: int, separation: Numeric) -> Numeric:
    """How much longer a squared distance is across clusters, in standard deviations of one within.

    Within a cluster it has mean 2d and variance 8d. Across, its mean is separation² more.
    """
    return separation**2 / np.sqrt(8 * d)


def known_centres_accuracy(separation: Numeric) -> Numeric:
    """N(separation/2): for two clusters, the accuracy of someone who is told the centres."""
    return special.ndtr(separation / 2)


def critical_separation(n: int, d: int) -> float:
    """2(d/n)^(1/4): for two clusters and large n and d, below this v₁ knows nothing of them."""
    return float(2 * (d / n) ** 0.25)


def limit_accuracy(n: int, d: int, separation: Numeric) -> Numeric:
    """For two clusters, the accuracy after projection as n and d grow in proportion.

    With ℓ = separation²/4 and y = d/n it is N(√((ℓ² − y)/(ℓ + y))), or 1/2 if ℓ² ≤ y.

    >>> print(f"{limit_accuracy(400, 2000, 5):.2f}")
    0.96
    """
    spike, y = separation**2 / 4, d / n
    return special.ndtr(np.sqrt(np.maximum(spike**2 - y, 0) / (spike + y)))
