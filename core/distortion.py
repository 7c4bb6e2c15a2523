"""What a Gaussian projection does to all the distances among a set of points.

Each pair's ratio has the law `jl.Ratio`, but the pairs of one projection depend on each other.
So one projection is described without intervals, and estimates come from independent ones.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Floats, Numeric
from .estimates import Estimate
from .gaussian_vectors import gaussian_points
from .jl import pairs
from .median import Median
from .point_sets import PointSet
from .progress import checkpoint, chunks

_ROWS_AT_ONCE = 1024
# A map of signs can put a ratio exactly on the band's edge, which counts as inside.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Distortion:
    """One map's ratio for each pair of points. A ratio's *error* is its distance from 1."""

    ratios: Floats

    def squared(self) -> Distortion:
        """The same for squared distances."""
        return Distortion(self.ratios**2)

    @property
    def errors(self) -> Floats:
        return np.abs(self.ratios - 1)

    @property
    def worst_pair(self) -> int:
        """An index into `ratios`, which `PointSet.pair` turns into two rows."""
        return int(self.errors.argmax())

    @property
    def worst_error(self) -> float:
        return float(self.errors.max())

    @property
    def mean_error(self) -> float:
        return float(self.errors.mean())

    def bad_pairs(self, eps: float) -> int:
        """How many ratios lie outside [1 − ε, 1 + ε]."""
        return int(np.count_nonzero(self.errors > eps + _ROUNDING))


def project(points: PointSet, k: int, rng: np.random.Generator) -> Distortion:
    """Applies f(v) = Gv/√k. With the same seed, a larger k only adds rows to G.

    >>> found = project(PointSet.of(np.eye(100)), 1000, np.random.default_rng(0))
    >>> len(found.ratios), found.bad_pairs(0.15)
    (4950, 0)
    """
    squares = np.zeros_like(points.squares)
    for part in chunks(k, _ROWS_AT_ONCE):
        rows = rng.standard_normal((part.stop - part.start, points.offsets.shape[1]))
        squares += points.squares_of(points.offsets @ rows.T)
    return Distortion(np.sqrt(squares / (k * points.squares)))


def worst_errors(
    points: PointSet,
    ks: Numeric,
    trials: int,
    rng: np.random.Generator,
    *,
    sizes: Numeric = None,
    squared: bool = False,
) -> Floats:
    """The worst pair's error under independent projections that grow through the rising `ks`.

    The result is indexed by trial and k. With `sizes`, it is indexed by trial, n and k, and is
    about the first n ≥ 2 points, for each n given.
    """
    last_pairs = pairs(points.n if sizes is None else np.asarray(sizes)) - 1
    ends, positions = np.unique(last_pairs, return_inverse=True)
    starts = np.append(0, ends[:-1] + 1)
    worst = np.empty((trials, len(ends), len(ks)))
    for trial in range(trials):
        squares = np.zeros_like(points.squares)
        for stop, new_rows in enumerate(np.diff(ks, prepend=0)):
            checkpoint((trial + stop / len(ks)) / trials)
            # Only the inner products of G's columns matter, so a huge k costs no more than k = n.
            columns = gaussian_points(points.offsets.shape[1], new_rows, rng)
            squares += points.squares_of(points.offsets @ columns)
            ratios = squares[: ends[-1] + 1] / (ks[stop] * points.squares[: ends[-1] + 1])
            errors = Distortion(ratios if squared else np.sqrt(ratios)).errors
            worst[trial, :, stop] = np.maximum.reduceat(errors, starts)
    return np.maximum.accumulate(worst, axis=1)[:, positions]


@dataclass(frozen=True, eq=False)
class MeasuredDimension(Estimate):
    """The k at which half of all projections keep every pair within ε, from `worst_errors`.

    That is where the median worst error falls to ε. It falls nearly as 1/√k, so it is interpolated
    on log-log axes between the `ks`, which must start at 1 and may double. Beyond them k is ∞.
    """

    ks: Numeric
    worst: Floats
    eps: float

    @property
    def value(self) -> Numeric:
        return np.ceil(self._crossing(Median(self.worst).value))

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        low, high = Median(self.worst).interval(level)
        least = np.minimum(np.floor(self._crossing(low)), self.ks[-1])
        return least, np.ceil(self._crossing(high))

    def __getitem__(self, index: Any) -> MeasuredDimension:
        return replace(self, worst=self.worst[:, index])

    def _crossing(self, errors: Floats) -> Numeric:
        def first_crossing(curve: Floats) -> float:
            within = np.flatnonzero(curve <= self.eps)
            if len(within) == 0:
                return np.inf
            if within[0] == 0:
                return float(self.ks[0])
            around = [within[0], within[0] - 1]
            log_ks = np.log(np.take(self.ks, around))
            return float(np.exp(np.interp(np.log(self.eps), np.log(curve[around]), log_ks)))

        return np.apply_along_axis(first_crossing, -1, errors)[()]
