"""Six linear maps from d dimensions to k, and how well each keeps a set of points.

gaussian     independent N(0, 1) entries, over √k
sign         independent ±1 entries, over √k
sparse       independent entries √3·(1, 0, −1) with chances (1/6, 2/3, 1/6), over √k
orthogonal   the projection on a uniformly random subspace, times √(d/k)
coordinates  k coordinates chosen at random, times √(d/k)
pca          the projection on the points' top k principal directions, which can only shrink

The first four obey the Johnson–Lindenstrauss lemma. The last three have at most d directions, and
keep all distances once k ≥ d. All need a `PointSet` made with `keep_axes=True`.
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from . import binomial
from .arrays import Floats, Numeric
from .distortion import Distortion
from .errors import InputError
from .median import Median
from .point_sets import PointSet
from .progress import checkpoint
from .special import log_beta_cdf, log_beta_sf

type Kind = Literal["gaussian", "sign", "sparse", "orthogonal", "coordinates", "pca"]
KINDS: tuple[Kind, ...] = get_args(Kind.__value__)
# The maps that keep the lemma, whatever the points are.
OBLIVIOUS = KINDS[:4]
FOURTH_MOMENTS = {"gaussian": 3, "sign": 1, "sparse": 3}

_ENTRIES = {"sign": np.array([-1.0, 1.0]), "sparse": np.sqrt(3) * np.array([1, 0, 0, 0, 0, -1])}
# Distances that agree this closely are tied.
_TIE = 1e-7


@dataclass(frozen=True, eq=False)
class Embedding:
    """The points under one map, whose first k rows are a map of the same kind for each k."""

    kind: Kind
    points: PointSet
    image: Floats

    def distortion(self, k: int) -> Distortion:
        """What the map to k dimensions does, for any k up to the one that it was drawn for."""
        image = self.image[:, :k]
        scale = 1 if self.kind == "pca" else np.sqrt(image.shape[1])
        return Distortion(self.points.ratios(image) / scale)


def embed(kind: Kind, points: PointSet, k: int, rng: np.random.Generator) -> Embedding:
    """Draws a map to k dimensions and applies it.

    >>> points = PointSet.of(np.eye(4), keep_axes=True)
    >>> embed("orthogonal", points, 4, np.random.default_rng(0)).distortion(4).worst_error < 1e-12
    True
    """
    offsets, d = points.offsets, points.d
    if offsets.shape[1] != d:
        raise InputError("These maps need the points' own axes: make them with keep_axes=True.")
    match kind:
        case "gaussian":
            image: Floats = offsets @ rng.standard_normal((k, d)).T
        case "sign" | "sparse":
            image = offsets @ rng.choice(_ENTRIES[kind], (k, d)).T
        case "orthogonal":
            image = offsets @ np.linalg.qr(rng.standard_normal((min(k, d), d)).T).Q * np.sqrt(d)
        case "coordinates":
            image = offsets[:, rng.permutation(d)[:k]] * np.sqrt(d)
        case "pca":
            image = offsets @ _principal_directions(offsets[: points.n], k)
        case _:
            raise InputError(f"There is no projection “{kind}”, only {', '.join(KINDS)}.")
    return Embedding(kind, points, image)


def neighbours_kept(points: PointSet, distortion: Distortion) -> float:
    """The share of the points whose nearest neighbour after the map was a nearest one before."""
    return _Neighbours(points).kept(distortion)


@dataclass(frozen=True, eq=False)
class Quality:
    """Medians over independent maps, for each k. PCA is not random, so its maps all agree."""

    worst_error: Median
    mean_error: Median
    neighbours_kept: Median


def quality(
    kind: Kind, points: PointSet, ks: Numeric, trials: int, rng: np.random.Generator
) -> Quality:
    """How well maps of one kind keep the points, at each of the `ks`."""
    neighbours, found = _Neighbours(points), np.empty((3, trials, len(ks)))
    for trial in range(trials):
        if kind == "pca" and trial > 0:
            found[:, trial] = found[:, 0]
            continue
        embedding = embed(kind, points, max(ks), rng)
        for stop, k in enumerate(ks):
            checkpoint((trial + stop / len(ks)) / trials)
            seen = embedding.distortion(k)
            found[:, trial, stop] = seen.worst_error, seen.mean_error, neighbours.kept(seen)
    return Quality(Median(found[0]), Median(found[1]), Median(found[2], (0, 1)))


def squared_ratio_variance(v: Numeric, k: Numeric, fourth_moment: float) -> Numeric:
    """Var(‖f(v)‖²/‖v‖²) = (2 + (κ − 3)Σuᵢ⁴)/k, for u = v/‖v‖ and entries of fourth moment κ."""
    spikiness = np.sum((v / np.linalg.norm(v)) ** 4)
    return (2 + (fourth_moment - 3) * spikiness) / np.asarray(k)


def orthogonal_variance(d: Numeric, k: Numeric) -> Numeric:
    """The same for the orthogonal map and any v: 2(d − k)/(k(d + 2)), until k reaches d."""
    return 2 * np.maximum(np.subtract(d, k), 0) / np.multiply(k, np.add(d, 2))


def log_orthogonal_failure(d: Numeric, k: Numeric, eps: Numeric) -> Numeric:
    """The chance that the orthogonal map puts a squared length outside 1 ± ε, for any vector.

    The share of it that a random subspace holds is Beta(k/2, (d − k)/2), for k < d.
    """
    share, a, b = np.divide(k, d), np.divide(k, 2), np.maximum(np.subtract(d, k), 1) / 2
    tails = log_beta_cdf(share - share * eps, a, b), log_beta_sf(share + share * eps, a, b)
    return np.where(share < 1, np.logaddexp(*tails), -np.inf)[()]


def log_sign_failure(k: int, eps: float) -> Numeric:
    """The same for signs and v = (1, 1, 0, …), whose squared ratio is 2·Binomial(k, 1/2)/k."""
    return _log_count_failure(k, 2, eps)


def log_sparse_failure(k: int, eps: float) -> Numeric:
    """The same for the sparse map and v = (1, 0, …): 3·Binomial(k, 1/3)/k."""
    return _log_count_failure(k, 3, eps)


def _log_count_failure(k: int, one_in: int, eps: float) -> Numeric:
    """A count exactly on the edge of the band is inside it, so the edges are found exactly."""
    margin = binomial.as_fraction(eps) * k
    too_few, too_many = -((margin - k) // one_in) - 1, (k + margin) // one_in + 1
    below = binomial.log_tail(k, 1 / one_in, too_few, "lower")
    return np.logaddexp(below, binomial.log_tail(k, 1 / one_in, too_many, "upper"))


def _principal_directions(points: Floats, k: int) -> Numeric:
    """As columns: k of them, or as many as the points have."""
    return np.linalg.svd(points - points.mean(axis=0), full_matrices=False).Vh[:k].T


class _Neighbours:
    def __init__(self, points: PointSet) -> None:
        self.below_diagonal = np.tri(points.n, k=-1, dtype=bool)
        self.distances = points.distances()
        before = self._matrix(self.distances)
        self.nearest = before <= before.min(axis=1, keepdims=True) * (1 + _TIE)

    def kept(self, distortion: Distortion) -> float:
        after = self._matrix(self.distances * distortion.ratios).argmin(axis=1)
        return float(self.nearest[np.arange(len(after)), after].mean())

    def _matrix(self, distances: Floats) -> Numeric:
        matrix = np.full(self.below_diagonal.shape, np.inf)
        matrix[self.below_diagonal] = distances
        return np.minimum(matrix, matrix.T)
