"""A coin for each pair of vertices, at a cost for each head and none for a tail."""

import math

import numpy as np
from scipy import sparse

from .arrays import Ints, Sparse


def random_cells(
    first: Ints, end: Ints | int, chance: float, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Picks each cell (u, v) with first[u] ≤ v < end[u], independently with this chance.

    Returns where each row's picks start, and all their columns.

    >>> random_cells(np.array([1, 2, 3]), 3, 1, np.random.default_rng(1))
    (array([0, 2, 3, 3]), array([1, 2, 2]))
    """
    cells_before = np.append(0, np.cumsum(end - first))
    picks = _successes(int(cells_before[-1]), chance, rng)
    row_starts = np.searchsorted(picks, cells_before)
    picks -= np.repeat(cells_before[:-1] - first, np.diff(row_starts))
    return row_starts, picks


def pattern(row_starts: Ints, columns: Ints) -> Sparse:
    """The square matrix that is true in these cells."""
    n = len(row_starts) - 1
    layout = columns.astype(np.int32, copy=False), row_starts.astype(np.int32)
    return sparse.csr_array((np.ones(len(columns), bool), *layout), (n, n))


def _successes(trials: int, chance: float, rng: np.random.Generator) -> Ints:
    """Which of many independent trials succeed, found by skipping geometric runs of failures."""
    if chance in (0, 1) or not trials:
        return np.arange(trials if chance else 0)
    enough = int(trials * chance + 4 * (trials * chance) ** 0.5) + 1
    # A run of failures is an exponential wait, rounded down.
    waits = rng.standard_exponential(enough)
    waits *= -1 / math.log1p(-chance)
    found: Ints = np.minimum(waits, trials, out=waits).astype(int)
    found[1:] += 1
    np.cumsum(found, out=found)
    if (seen := int(found[-1]) + 1) < trials:
        return np.append(found, seen + _successes(trials - seen, chance, rng))
    return found[: np.searchsorted(found, trials)]
