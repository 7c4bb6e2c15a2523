"""Runs of a sampler, and the averages that estimate E f under its target.

`f` holds a value for each state. An average at time t is over X₀, …, Xₜ. `drop_rejected` makes the
classic slip of recording a state only when the walker has moved.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints
from .estimates import Mean
from .evolution import evolve
from .progress import chunks
from .samplers import Gibbs, GibbsStep, Metropolis, MetropolisStep
from .skewed_mean import SkewedMean

type Sampler = Metropolis | Gibbs


@dataclass(frozen=True, eq=False)
class Run:
    """Independent walkers from one start. The first is the one to watch."""

    sampler: Sampler
    states: Ints  # [time, walker]
    draws: Floats  # the first walker's pick and coin for each step

    def step(self, t: int) -> MetropolisStep | GibbsStep:
        """How the first walker got from Xₜ₋₁ to Xₜ, for t ≥ 1."""
        return self.sampler.step(int(self.states[t - 1, 0]), *self.draws[t - 1])

    def moves(self, t: int) -> int:
        """How many of the first walker's first t steps changed its state."""
        return int(np.count_nonzero(np.diff(self.states[: t + 1, 0])))

    def histogram(self, t: int, *, drop_rejected: bool = False) -> Floats:
        """The share of the first walker's recorded states that fall on each state."""
        path = self.states[: t + 1, 0]
        recorded = path[_recorded(path, drop_rejected)]
        return np.bincount(recorded, minlength=len(self.sampler.target)) / len(recorded)

    def running_mean(self, f: Floats, *, drop_rejected: bool = False, walker: int = 0) -> Floats:
        """One walker's average of f, at every time."""
        path = self.states[:, walker]
        recorded = _recorded(path, drop_rejected)
        return np.asarray(np.cumsum(f[path] * recorded) / np.cumsum(recorded))

    def crowd_mean(self, f: Floats, times: ArrayLike, *, drop_rejected: bool = False) -> SkewedMean:
        """The running mean at `times`, averaged over the walkers (at least 2)."""
        means = [
            self.running_mean(f, drop_rejected=drop_rejected, walker=walker)[np.asarray(times)]
            for walker in range(self.states.shape[1])
        ]
        return SkewedMean(Mean.of(means), jump=np.ptp(f))


def run(
    sampler: Sampler, start: int, steps: int, rng: np.random.Generator, walkers: int = 1
) -> Run:
    """Runs the sampler. With the same generator, a shorter run is a prefix of a longer one."""
    states = np.full((steps + 1, walkers), start, np.int32)
    draws = np.empty((steps, 2))
    for part in chunks(steps, 256):
        uniforms = rng.random((part.stop - part.start, 2, walkers))
        draws[part] = uniforms[..., 0]
        for t, (pick, coin) in enumerate(uniforms, part.start):
            states[t + 1] = sampler.step(states[t], pick, coin).after
    return Run(sampler, states, draws)


def histogram_limit(sampler: Sampler, *, drop_rejected: bool = False) -> Floats:
    """What the histogram tends to, for an irreducible chain: the target, unless there is a slip.

    Dropping rejected steps weights each state by its chance of being left.
    """
    chain = sampler.chain
    weights = chain.stationary * (chain.moves.sum(axis=1) if drop_rejected else 1)
    return np.asarray(weights / weights.sum())


def expectation(law: Floats, f: Floats) -> float:
    """E f = Σ law(x) f(x)."""
    return float(law @ f)


def expected_running_mean(sampler: Sampler, start: int, f: Floats, steps: int) -> Floats:
    """The exact expectation of the running mean at every time, with rejected steps kept."""
    return evolve(sampler.chain, start, steps + 1).averages[1:] @ f


def _recorded(path: Ints, drop_rejected: bool) -> Bools:
    return np.asarray((np.diff(path, prepend=-1) != 0) | (not drop_rejected))
