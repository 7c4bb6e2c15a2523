"""The size of a union of m sets, from a grid with a mark at (i, x) whenever x ∈ Sᵢ.

Each element of the union has exactly one *first* mark, in the earliest set that holds it. So the
union's size is the number of marks, Σ #Sᵢ, times the share ρ of them that are first, and ρ ≥ 1/m.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Ints, Numeric
from .estimates import Proportion, Scaled


@dataclass(frozen=True, eq=False)
class Sets:
    """`marks[i, x]` says whether set i holds element x. There is at least one mark.

    >>> sets = Sets(np.array([[1, 1, 0], [0, 1, 1]], bool))
    >>> sets.union_size, sets.total_size, sets.hit_rate
    (3, 4, 0.75)
    """

    marks: Bools

    @property
    def first_marks(self) -> Bools:
        return np.asarray(self.marks & (self.marks.cumsum(axis=0) == 1))

    @property
    def total_size(self) -> int:
        return int(self.marks.sum())

    @property
    def union_size(self) -> int:
        return int(self.marks.any(axis=0).sum())

    @property
    def hit_rate(self) -> float:
        return self.union_size / self.total_size

    @property
    def least_hit_rate(self) -> float:
        """1/m: an element has at most m marks, and one of them is first."""
        return 1 / len(self.marks)


def sliding_sets(m: int, size: int, overlap: float) -> Sets:
    """m runs of `size` elements out of m·size: disjoint at overlap 0, and identical at 1.

    >>> [sliding_sets(4, 10, overlap).hit_rate for overlap in (0, 0.5, 1)]
    [1.0, 0.625, 0.25]
    """
    starts = np.round(np.arange(m) * size * (1 - overlap))
    offsets = np.arange(m * size) - starts[:, None]
    return Sets((offsets >= 0) & (offsets < size))


@dataclass(frozen=True, eq=False)
class MarkDraws:
    """Draw t fell on the mark (`rows[t]`, `elements[t]`), and is a `hit` if that mark is first."""

    sets: Sets
    rows: Ints
    elements: Ints
    hit: Bools

    def hit_rate(self, draws: Numeric) -> Proportion:
        """The share of hits among the first `draws` ≥ 1 draws."""
        return Proportion(self.hit.cumsum()[np.subtract(draws, 1)], draws)

    def union_size(self, draws: Numeric) -> Scaled:
        """Karp and Luby's estimate after so many draws: Σ #Sᵢ times the share of hits."""
        return self.hit_rate(draws).times(self.sets.total_size)


def draw_marks(sets: Sets, draws: int, rng: np.random.Generator) -> MarkDraws:
    """Uniform marks: the same as a set in proportion to its size, then one of its elements."""
    rows, elements = np.nonzero(sets.marks)
    drawn = rng.integers(len(rows), size=draws)
    rows, elements = rows[drawn], elements[drawn]
    return MarkDraws(sets, rows, elements, sets.first_marks[rows, elements])
