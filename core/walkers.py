"""Independent walkers that follow a chain, step by step."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints
from .chains import Chain
from .errors import InputError
from .estimates import Mean, Proportion
from .evolution import starting_law
from .progress import checkpoint, chunks
from .skewed_mean import SkewedMean

_MOST_STEPS = 10**8


class Stepper:
    """Turns a state and a uniform draw into the next state, for many walkers at once."""

    def __init__(self, chain: Chain) -> None:
        P = chain.P
        self._targets, self._first, self._last = P.indices, P.indptr[:-1], P.indptr[1:] - 1
        # The rows' chances, laid end to end along one line.
        self._ends = np.cumsum(P.data)
        self._origins = np.append(0, self._ends)[self._first]

    def __call__(self, states: Ints, uniforms: Floats) -> Ints:
        entries = self._ends.searchsorted(self._origins[states] + uniforms, side="right")
        # Rounding must not push a draw near 1 into the next state's row.
        return np.asarray(self._targets[np.minimum(entries, self._last[states])])


@dataclass(frozen=True, eq=False)
class Crowd:
    """`paths[t, w]` is where walker w is at time t, among n states."""

    paths: Ints
    n: int

    @property
    def walkers(self) -> int:
        return int(self.paths.shape[1])

    def shares(self, t: int) -> Proportion:
        """The share of walkers at each state, which estimates p(t)."""
        return Proportion(np.bincount(self.paths[t], minlength=self.n), self.walkers)

    def share_in(self, inside: Bools) -> Proportion:
        """The share of walkers in a set, at each time."""
        return Proportion(inside[self.paths].sum(axis=1), self.walkers)

    def share_stepping(self, sources: Ints, targets: Ints, t: int = 0) -> Proportion:
        """The share that go from each source to its target after time t: from π, the flows."""
        taken = np.sort(self.paths[t].astype(np.int64) * self.n + self.paths[t + 1])
        asked = np.asarray(sources, dtype=np.int64) * self.n + targets
        return Proportion(taken.searchsorted(asked + 1) - taken.searchsorted(asked), self.walkers)

    def frequencies(self, t: int) -> Floats:
        """For each walker (a row), the share of the times 0, …, t−1 that it spent at each state."""
        cells = self.paths[: max(t, 1)] + self.n * np.arange(self.walkers)
        visits = np.bincount(cells.ravel(), minlength=self.walkers * self.n)
        return visits.reshape(self.walkers, self.n) / len(cells)

    def mean_frequencies(self, t: int) -> SkewedMean:
        """The walkers' visit frequencies, averaged: an estimate of the running average a(t)."""
        return SkewedMean(Mean.of(self.frequencies(t)), jump=1)


def walk(
    chain: Chain, start: int | Floats, steps: int, walkers: int, rng: np.random.Generator
) -> Crowd:
    """Walkers from a state or a law. A longer run with the same generator extends a shorter one.

    >>> walk(Chain([[0, 1], [1, 0]]), 0, 3, 1, np.random.default_rng(1)).paths[:, 0].tolist()
    [0, 1, 0, 1]
    """
    step = Stepper(chain)
    paths = np.empty((steps + 1, walkers), np.int16 if chain.n < 2**15 else np.int32)
    paths[0] = rng.choice(chain.n, walkers, p=starting_law(chain, start))
    for part in chunks(steps, 128):
        for t in range(part.start, part.stop):
            paths[t + 1] = step(paths[t], rng.random(walkers))
    return Crowd(paths, chain.n)


def simulate_exit_time(
    chain: Chain, start: int | Floats, inside: Bools, walkers: int, rng: np.random.Generator
) -> SkewedMean:
    """The mean number of steps until a walker is outside a set; every walker is followed out.

    The times have no ceiling, so the interval allows for unseen ones as long as the longest seen.
    """
    if (longest := chain.exit_times(inside).max()) * (walkers + 2000) > _MOST_STEPS:
        raise InputError(f"Leaving can take about {longest:.2g} steps, too many to simulate.")
    step, remaining = Stepper(chain), []
    states: Ints = rng.choice(chain.n, walkers, p=starting_law(chain, start))
    while len(states := states[inside[states]]):
        checkpoint(1 - len(states) / walkers)
        remaining.append(len(states))
        states = step(states, rng.random(len(states)))
    leaving = -np.diff([walkers, *remaining, 0])
    times = np.repeat(np.arange(len(leaving)), leaving)
    return SkewedMean(Mean.of(times), jump=max(len(remaining), 1))
