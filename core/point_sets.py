"""Points prepared so that a linear map's effect on every distance is quick to find, and right.

Distances come from a Gram matrix, which loses the digits of points that are close together
compared with their distance from the origin. So the points are measured from one of their own,
and each tight cluster among them is measured again, as a *group* with its own origin and unit.

Pairs are listed as (1, 0), (2, 0), (2, 1), (3, 0), …: those of the first n points come first.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
lazy from scipy.linalg.lapack import dpstrf
lazy from scipy.sparse.csgraph import connected_components

from .arrays import Floats, Ints, Numeric
from .errors import InputError
from .jl import pairs

MOST_POINTS = 2000
# A squared distance below this share of its group's squared radius has lost half of its digits.
_CLOSE = 1e-8
_LARGEST = 1e290


@dataclass(frozen=True, eq=False)
class _Group:
    members: Ints
    unit: float


@dataclass(frozen=True, eq=False)
class PointSet:
    """Distinct points in d dimensions: the table's rows `kept`, without its `duplicates`.

    `offsets` has a row for each member of each group, starting with the group of all points. Apply
    a linear map to those rows, and `ratios` tells what it did to each pair.

    >>> points = PointSet.of([[3e9, 0], [3e9 + 3, 4], [3e9, 0]])
    >>> points.duplicates, points.distances().tolist(), points.ratios(2 * points.offsets).tolist()
    (1, [5.0], [2.0])
    """

    d: int
    kept: Ints
    duplicates: int
    offsets: Floats
    groups: tuple[_Group, ...]
    squares: Floats

    @classmethod
    def of(cls, table: Numeric, *, keep_axes: bool = False) -> PointSet:
        """From one point a row.

        Wide data is rotated into at most as many coordinates as it has points, unless
        `keep_axes`. That changes nothing for a Gaussian map, which has no favourite axes.
        """
        table = _checked(table)
        kept = _first_occurrences(table)
        if len(kept) < 2:
            raise InputError("Distances need at least two different points.")
        groups, offsets, gram = _split(table if len(kept) == len(table) else table[kept])
        if not keep_axes and offsets.shape[1] > len(offsets):
            offsets = _square_root(gram if len(groups) == 1 else offsets @ offsets.T)
        points = cls(table.shape[1], kept, len(table) - len(kept), offsets, groups, np.empty(0))
        return replace(points, squares=points.squares_of(offsets))

    @property
    def n(self) -> int:
        return len(self.kept)

    def within(self, d: int) -> PointSet:
        """The same points, taken as lying in a subspace of a d-dimensional space."""
        return replace(self, d=d)

    def squares_of(self, image: Floats) -> Floats:
        """Each pair's squared distance in a linear image of `offsets`, in its group's unit."""
        squares: Floats = _squares(image[: self.n] @ image[: self.n].T)
        start = self.n
        for group in self.groups[1:]:
            rows = image[start : start + len(group.members)]
            squares[_pairs_among(group.members)] = _squares(rows @ rows.T)
            start += len(rows)
        return squares

    def ratios(self, image: Floats) -> Floats:
        """Each pair's distance in a linear image of `offsets`, over its true distance."""
        return np.sqrt(self.squares_of(image) / self.squares)

    def distances(self) -> Numeric:
        """Each pair's true distance."""
        units = np.full(len(self.squares), self.groups[0].unit)
        for group in self.groups[1:]:
            units[_pairs_among(group.members)] = group.unit
        return units * np.sqrt(self.squares)

    def pair(self, index: int) -> tuple[int, int]:
        """The table's two rows that make the pair at `index`, counted from 0."""
        later = (1 + math.isqrt(1 + 8 * index)) // 2
        return int(self.kept[index - pairs(later)]), int(self.kept[later])


def each_pair(matrix: Numeric) -> Numeric:
    """The entries below the diagonal, row by row."""
    return matrix[np.tri(len(matrix), k=-1, dtype=bool)]


def _checked(table: Numeric) -> Floats:
    points: Floats = np.ascontiguousarray(table, dtype=float)
    if points.ndim != 2 or points.size == 0:
        raise InputError("Points must be the rows of a table with at least one column.")
    if len(points) > MOST_POINTS:
        raise InputError(
            f"{len(points):,} points have too many pairs; the most is {MOST_POINTS:,}."
        )
    if not (points.min() > -_LARGEST and points.max() < _LARGEST):
        raise InputError(f"Every coordinate must be a number of size below {_LARGEST:g}.")
    return points


def _first_occurrences(points: Floats) -> Ints:
    if len(np.unique(points.sum(axis=1))) == len(points):
        return np.arange(len(points))
    first: dict[bytes, int] = {}
    for index, point in enumerate(points):
        first.setdefault((point + 0.0).tobytes(), index)  # Adding 0 turns −0 into 0.
    return np.array(list(first.values()))


def _split(points: Floats) -> tuple[tuple[_Group, ...], Floats, Floats]:
    """The groups, outer before inner; their offsets, stacked; and the first one's Gram matrix."""
    groups: list[_Group] = []
    blocks, clusters = [], [np.arange(len(points))]
    for members in clusters:
        offsets = (points[members] if groups else points) - points[members[0]]
        unit = float(max(offsets.max(), -offsets.min()))
        offsets /= unit
        gram = offsets @ offsets.T
        if not groups:
            outermost = gram
        groups.append(_Group(members, unit))
        blocks.append(offsets)
        clusters.extend(members[cluster] for cluster in _tight_clusters(gram))
    return tuple(groups), np.vstack(blocks) if len(blocks) > 1 else blocks[0], outermost


def _tight_clusters(gram: Floats) -> list[Ints]:
    """The sets that close pairs join. Even with MOST_POINTS, none spans over ⅕ of the radius."""
    norms = np.diag(gram)
    close = norms[:, None] + norms - 2 * gram < _CLOSE * norms.max()
    if np.count_nonzero(close) == len(gram):
        return []
    _, labels = connected_components(close, directed=False)
    return [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) > 1)]


def _square_root(gram: Floats) -> Numeric:
    """Rows with this Gram matrix, in as many coordinates as its rank: pivoted Cholesky."""
    factor, pivots, rank, _ = dpstrf(gram, lower=True)
    return np.tril(factor[:, :rank])[np.argsort(pivots)]


def _squares(gram: Floats) -> Numeric:
    """‖x − y‖² = ‖x‖² + ‖y‖² − 2x·y for each pair."""
    norms = np.diag(gram)
    squares = -2 * gram
    squares += norms
    squares += norms[:, None]
    return np.maximum(each_pair(squares), 0)


def _pairs_among(members: Ints) -> Numeric:
    return each_pair(pairs(members)[:, None] + members)
