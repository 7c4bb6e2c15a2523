"""Glauber dynamics for the Ising model: redraw a uniformly random spin, given its neighbours.

Time is counted in sweeps of side² updates. The model's conventions are in `ising`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import ising
from .arrays import Floats, Ints, Numeric
from .estimates import Mean
from .jit import compiled
from .progress import checkpoint, chunks, watched
from .skewed_mean import SkewedMean

_UPDATES_AT_ONCE = 2**15  # their random words stay in the processor's cache
_LOOKS_PER_RUN = 128


def chance_of_up(neighbour_sum: Numeric, beta: Numeric, h: Numeric) -> Numeric:
    """π(a spin is +1, given the rest) = 1/(1 + e^(−2(βs + h))), where its neighbours sum to s."""
    return special.expit(2 * (beta * neighbour_sum + h))


def glauber(
    starts: Ints, beta: Numeric, h: float, sweeps: ArrayLike, rng: np.random.Generator
) -> Ints:
    """Runs each lattice in `starts`, and returns spins[time, lattice, row, column] at `sweeps`.

    `sweeps` must not decrease. β is one number, or one for each lattice. All lattices use the
    same sites and coins, so each follows the true dynamics, and two at one β that meet stay met.

    >>> glauber(np.ones((1, 8, 8)), 0.3, 0, [0, 0.5, 10], np.random.default_rng(1)).shape
    (3, 1, 8, 8)
    """
    copies, side, _ = starts.shape
    is_up = np.ascontiguousarray(np.moveaxis(starts > 0, 0, -1), dtype=np.uint8)
    chances = chance_of_up(np.arange(-4, 5, 2), np.broadcast_to(beta, copies)[:, None], h)
    thresholds = np.rint(chances * 2**32).astype(np.uint64)
    updates = np.rint(np.multiply(sweeps, side**2)).astype(np.int64)
    snapshots = np.empty((len(updates), copies, side, side), np.int8)
    done = 0
    for snapshot, due in zip(snapshots, updates, strict=True):
        while done < due:
            checkpoint(done / updates[-1])
            words = rng.integers(2**64, size=min(due - done, _UPDATES_AT_ONCE), dtype=np.uint64)
            _redraw_spins(is_up, thresholds, words)
            done += len(words)
        snapshot[:] = np.moveaxis(is_up, -1, 0)
    return 2 * snapshots - 1


@compiled
def _redraw_spins(is_up: Ints, thresholds: Ints, words: Ints) -> None:
    """One update for each random word: its high half picks the site, its low half is the coin."""
    # Unsigned throughout, which spares every index a test for being negative.
    side, half, low_half = np.uint64(len(is_up)), np.uint64(32), np.uint64(2**32 - 1)
    places = np.arange(len(is_up)).astype(np.uint64)
    before, after = np.roll(places, 1), np.roll(places, -1)
    for word in words:
        place = (word >> half) * side
        row, column, coin = place >> half, (place & low_half) * side >> half, word & low_half
        north, south, west, east = before[row], after[row], before[column], after[column]
        for copy in range(len(thresholds)):
            ups = is_up[north, column, copy] + is_up[south, column, copy]
            ups += is_up[row, west, copy] + is_up[row, east, copy]
            is_up[row, column, copy] = coin < thresholds[copy, ups]


@dataclass(frozen=True, eq=False)
class Extremes:
    """One run from all-up (lattice 0) and all-down (lattice 1), with the same sites and coins.

    A run from any other start would stay between the two, so once they meet the start is forgotten.
    """

    sweeps: Floats
    spins: Ints  # [time, lattice, row, column]
    mean_spin: Floats  # [time, lattice]
    disagreement: Floats  # the share of sites at which the two differ

    @property
    def met_by(self) -> float | None:
        """The first of `sweeps` at which the two lattices are equal, if there is one."""
        met = self.sweeps[self.disagreement == 0]
        return float(met[0]) if len(met) else None


def from_both_extremes(
    side: int, beta: float, h: float, sweeps: ArrayLike, rng: np.random.Generator
) -> Extremes:
    """Runs the all-up and the all-down lattice, with a snapshot at each of `sweeps`."""
    up = np.ones((side, side), np.int8)
    spins = glauber(np.stack([up, -up]), beta, h, sweeps, rng)
    disagreement = np.mean(spins[:, 0] != spins[:, 1], axis=(1, 2))
    return Extremes(np.asarray(sweeps, dtype=float), spins, ising.mean_spin(spins), disagreement)


@dataclass(frozen=True, eq=False)
class Transition:
    """Simulated equilibrium values for h = 0, one for each β."""

    energy: SkewedMean
    absolute_spin: SkewedMean


def settling_sweeps(side: int) -> int:
    """Sweeps for the energy and |mean spin| to forget the all-up start, even at the critical β.

    A rule of thumb, tested against Kaufman's formula up to side 32, and not a theorem.
    """
    return max(2 * side**2, 256)


def transition(side: int, betas: ArrayLike, rng: np.random.Generator, runs: int = 16) -> Transition:
    """Each run settles from all-up, and is then averaged over as many sweeps again.

    The intervals compare whole independent runs, so correlation within a run cannot narrow them.
    """
    sweeps = settling_sweeps(side) * np.linspace(1, 2, _LOOKS_PER_RUN)
    starts = np.ones((np.size(betas), side, side), np.int8)
    energies, absolute_spins = [], []
    for _ in chunks(runs, 1):
        with watched(lambda share: None):  # progress is by whole runs
            spins = glauber(starts, betas, 0, sweeps, rng)
        energies.append(ising.energy(spins).mean(axis=0))
        absolute_spins.append(np.abs(ising.mean_spin(spins)).mean(axis=0))
    # A cold lattice may show no flipped spin at all; one more look could have.
    return Transition(
        SkewedMean(Mean.of(energies), jump=2 / _LOOKS_PER_RUN),
        SkewedMean(Mean.of(absolute_spins), jump=1 / _LOOKS_PER_RUN),
    )
