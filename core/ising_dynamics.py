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
from .jit import compiled, inlined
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
    updates = np.rint(np.multiply(sweeps, side**2)).astype(np.int64).tolist()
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
    # Told the number of lattices, the compiler drops the inner loop, which nearly halves the time.
    if len(thresholds) == 1:
        _update(is_up, 1, thresholds, words)
    elif len(thresholds) == 2:
        _update(is_up, 2, thresholds, words)
    else:
        _update(is_up, len(thresholds), thresholds, words)


@inlined
def _update(is_up: Ints, copies: int, thresholds: Ints, words: Ints) -> None:
    """One update for each random word: its high half picks the site, its low half is the coin."""
    # Unsigned throughout, which spares every index a test for being negative.
    side, half, low_half = np.uint64(len(is_up)), np.uint64(32), np.uint64(2**32 - 1)
    places = np.arange(len(is_up)).astype(np.uint64)
    before, after = np.roll(places, 1), np.roll(places, -1)
    for word in words:
        place = (word >> half) * side
        row, column, coin = place >> half, (place & low_half) * side >> half, word & low_half
        north, south, west, east = before[row], after[row], before[column], after[column]
        for copy in range(copies):
            ups = is_up[north, column, copy] + is_up[south, column, copy]
            ups += is_up[row, west, copy] + is_up[row, east, copy]
            is_up[row, column, copy] = coin < thresholds[copy, ups]


@dataclass(frozen=True, eq=False)
class Extremes:
    """One run from all-up (lattice 0) and all-down (lattice 1), with the same sites and coins.

    A run from any other start would stay between the two, so once they meet the start is forgotten.
    """

    packed: Ints  # [sweep, lattice, row, eight columns to a byte]
    mean_spin: Floats  # [sweep, lattice]
    disagreement: Floats  # the share of sites at which the two differ

    def are_up(self, sweep: int) -> Ints:
        """[lattice, row, column]: 1 where the spin is +1, else 0."""
        return np.unpackbits(self.packed[sweep], axis=-1, count=self.packed.shape[2])

    @property
    def met_by(self) -> int | None:
        """The first sweep after which the two lattices are equal, if there is one."""
        met = np.flatnonzero(self.disagreement == 0)
        return int(met[0]) if len(met) else None


def _extremes(side: int) -> Ints:
    return np.multiply.outer([1, -1], np.ones((side, side), int))


def from_both_extremes(
    side: int, beta: float, h: float, sweeps: int, rng: np.random.Generator
) -> Extremes:
    """Runs the all-up and the all-down lattice, and keeps both after every sweep."""
    spins = _extremes(side)[None]
    film = [np.packbits(spins > 0, axis=-1)]
    for part in chunks(sweeps, 50):
        with watched(lambda share: None):  # progress is by whole parts
            spins = glauber(spins[-1], beta, h, 1 + np.arange(part.stop - part.start), rng)
        film.append(np.packbits(spins > 0, axis=-1))
    packed = np.concatenate(film)
    ups = np.bitwise_count(packed).sum(axis=(2, 3)) / side**2
    # The first lattice is up wherever the second is.
    return Extremes(packed, 2 * ups - 1, ups[:, 0] - ups[:, 1])


def mean_from_extremes(
    side: int, beta: float, h: float, sweeps: ArrayLike, runs: int, rng: np.random.Generator
) -> SkewedMean:
    """[time, lattice]: the mean spin from all-up and from all-down, over independent runs."""
    spins = []
    for _ in chunks(runs, 1):
        with watched(lambda share: None):
            spins.append(ising.mean_spin(glauber(_extremes(side), beta, h, sweeps, rng)))
    return SkewedMean(Mean.of(spins), jump=2)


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


def settled_lattice(side: int, beta: float, rng: np.random.Generator) -> Ints:
    """One lattice with no field, `settling_sweeps` after starting all up."""
    return np.asarray(
        glauber(np.ones((1, side, side), int), beta, 0, [settling_sweeps(side)], rng)[0, 0]
    )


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
