"""Three unbiased estimators of a DNF's count Z, with Sᵢ the models of clause i.

Plain sampling draws any assignment, and scores 1 if it is a model. Karp–Luby draws a pair from
U = {(x, i): x ∈ Sᵢ}, and scores 1 if i is the first clause that x satisfies. The coverage
estimator draws the same pair, and scores 1/cov(x), where x satisfies cov(x) clauses.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Bools, Ints, Numeric
from .dnf import Formula
from .dnf_kernels import scan_clauses
from .estimates import Estimate, Proportion, Scaled
from .logspace import Exp, log
from .progress import chunks

# The most steps that a race may spend, each about one operation on a word.
RACE_STEPS = 5 * 10**8


@dataclass(frozen=True, eq=False)
class BoundedMean(Estimate):
    """The mean of independent scores in [`least`, `most`], with the empirical Bernstein interval.

    That interval (Maurer and Pontil's) holds for any number of trials, however skewed the scores.
    """

    mean: Numeric
    variance: Numeric
    trials: Numeric
    least: float
    most: float

    @property
    def value(self) -> Numeric:
        return self.mean

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        rate = np.log(4 / (1 - level)) / np.maximum(self.trials - 1, 1)
        margin = np.sqrt(2 * self.variance * rate) + 7 / 3 * (self.most - self.least) * rate
        return np.maximum(self.mean - margin, self.least), np.minimum(self.mean + margin, self.most)

    def __getitem__(self, index: Any) -> BoundedMean:
        return replace(
            self, mean=self.mean[index], variance=self.variance[index], trials=self.trials[index]
        )


@dataclass(frozen=True, eq=False)
class Capped(Estimate):
    """An estimate cut off at a ceiling that the truth cannot pass, which only brings it closer."""

    base: Scaled
    ceiling: Exp

    @property
    def value(self) -> Exp:
        return self._cap(self.base.value)

    def interval(self, level: float = 0.95) -> tuple[Exp, Exp]:
        low, high = self.base.interval(level)
        return self._cap(low), self._cap(high)

    def __getitem__(self, index: Any) -> Capped:
        return Capped(self.base[index], self.ceiling)

    def over(self, unit: Exp) -> Capped:
        """The same estimate, in multiples of `unit`."""
        return Capped(replace(self.base, factor=self.base.factor / unit), self.ceiling / unit)

    def _cap(self, value: Numeric | Exp) -> Exp:
        return Exp(np.minimum(log(value), self.ceiling.log))


@dataclass(frozen=True, eq=False)
class Draws:
    """Independent samples, one entry each."""

    hit: Bools
    # The clauses tested, in order, to reach the verdict.
    tests: Ints
    # The number of true clauses, if that was asked for.
    cover: Ints
    # The machine's effort for all of them: roughly, operations on words.
    steps: int


def plain_draws(formula: Formula, samples: int, rng: np.random.Generator) -> Draws:
    """Random assignments. A hit is a model."""
    first, cover, steps = scan_clauses(
        formula.literals, formula.starts, formula.chances, np.full(samples, -1), False, rng
    )
    return Draws(first < formula.m, np.minimum(first + 1, formula.m), cover, steps + 4 * samples)


def karp_luby_draws(
    formula: Formula, samples: int, rng: np.random.Generator, *, coverage: bool = False
) -> Draws:
    """Random pairs (x, i) from U. A hit is a pair in which i is the first clause to hold."""
    # Whichever clause is chosen makes the shared literals true, so they need no testing.
    rest = formula.unshared
    chosen = choose_clauses(rest, samples, rng)
    first, cover, steps = scan_clauses(
        rest.literals, rest.starts, rest.chances, chosen, coverage, rng
    )
    return Draws(first == chosen, first + 1, cover, steps + 32 * samples)


def choose_clauses(formula: Formula, samples: int, rng: np.random.Generator) -> Ints:
    """Independent clauses, each drawn in proportion to its size."""
    sizes = np.exp(formula.log_clause_chances - formula.log_clause_chances.max())
    if sizes.min() == 1:
        return rng.integers(formula.m, size=samples)
    return rng.choice(formula.m, samples, p=sizes / sizes.sum())


def batch_size(formula: Formula) -> int:
    """How many samples to draw between checkpoints: a small part of a second's work at worst."""
    return 64 * int(np.clip(2 * 10**7 // _steps_for_64(formula), 1, 1024))


def affordable_samples(formula: Formula) -> int:
    """The most samples that a race can take in a second or two, whatever they hit."""
    return 64 * max(1, RACE_STEPS // _steps_for_64(formula))


def _steps_for_64(formula: Formula) -> int:
    """The most that 64 samples can cost: forcing a clause in each, then testing every clause."""
    return 64 * (16 + int(formula.widths.max(initial=0))) + len(formula.literals) + 96 * formula.m


@dataclass(frozen=True, eq=False)
class Race:
    """Each estimator's count after each number of `samples` of one run."""

    samples: Ints
    plain: Capped
    karp_luby: Capped
    coverage: Capped
    plain_hits: Ints
    karp_luby_hits: Ints
    # A coverage score's variance over its squared mean, as the whole run estimates it.
    coverage_variance: float


def race(formula: Formula, samples: int, rng: np.random.Generator, *, points: int = 100) -> Race:
    """Runs the three estimators, noting them at up to `points` times, evenly spaced on a log axis.

    The run ends early at `affordable_samples`. With no clause, Karp–Luby's #U is 0 and so is
    its estimate.

    >>> run = race(Formula.from_clauses(60, [range(1, 51)]), 1000, np.random.default_rng(1))
    >>> print(f"{run.plain[-1].value:g} {run.karp_luby[-1].value:g}")
    0 1024
    """
    samples = min(samples, affordable_samples(formula))
    times = np.unique(np.geomspace(min(10, samples), samples, points).round().astype(int))
    plain_rng, shared_rng, pair_rng = rng.spawn(3)
    plain_hit, first_hit, score = np.zeros(samples, bool), np.zeros(samples, bool), np.ones(samples)
    # One draw stands for all the shared literals, so that adding another only removes some hits.
    rest = formula.unshared
    for part in chunks(samples if formula.satisfiable else 0, batch_size(rest)):
        size = part.stop - part.start
        shared_hold = shared_rng.standard_exponential(size) >= -formula.shared_chance.log
        plain_hit[part] = shared_hold & plain_draws(rest, size, plain_rng).hit
        pairs = karp_luby_draws(formula, size, pair_rng, coverage=True)
        first_hit[part], score[part] = pairs.hit, 1 / pairs.cover

    def running_sum(values: Numeric) -> Numeric:
        return np.add.reduceat(values, np.append(0, times[:-1])).cumsum()

    plain_hits, first_hits = running_sum(plain_hit), running_sum(first_hit)
    least = 1 / max(formula.m, 1)
    mean = np.clip(running_sum(score) / times, least, 1)
    squares = np.maximum(running_sum(score**2) - times * mean**2, 0)
    coverage = BoundedMean(mean, squares / np.maximum(times - 1, 1), times, least, 1.0)
    return Race(
        times,
        Capped(Proportion(plain_hits, times).times(formula.universe), formula.universe),
        Capped(Proportion(first_hits, times).times(formula.total_size), formula.universe),
        Capped(coverage.times(formula.total_size), formula.universe),
        plain_hits,
        first_hits,
        float(coverage.variance[-1] / mean[-1] ** 2),
    )
