"""Dagum, Karp, Luby and Ross's stopping rule: sample until T hits, and estimate ρ by T/N."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Ints, Numeric
from .dnf import Formula, OutOfReach
from .dnf_counters import STEPS, TOO_LONG, Count, Sampler, batches
from .dnf_sampling import Capped, Draws, karp_luby_draws, plain_draws
from .estimates import Proportion
from .logspace import Exp, log
from .monte_carlo import stopping_threshold
from .progress import checkpoint


@dataclass(frozen=True, eq=False)
class StoppedProportion(Proportion):
    """T/N, where the last of N trials was the hit that reached the threshold T.

    Clopper and Pearson's interval contains the exact one for such sampling, so it still holds.
    """

    threshold: Numeric

    @property
    def value(self) -> Numeric:
        return np.divide(self.threshold, self.trials)

    def __getitem__(self, index: Any) -> StoppedProportion:
        return StoppedProportion(self.hits[index], self.trials[index], self.threshold[index])


@dataclass(frozen=True, eq=False)
class StoppedCount(Count):
    """The stopping rule's answer. Given several ε, each field has an entry for each."""

    # `value`, with a confidence interval.
    estimate: Capped
    # With chance at least 1 − δ the count lies between these: Ẑ/(1 + ε) and Ẑ/(1 − ε).
    guarantee: tuple[Exp, Exp]


@dataclass(frozen=True, eq=False)
class Run:
    """One run of samples. A looser ε stops the same run sooner."""

    # "plain sampling" or "Karp–Luby"
    sampler: str
    # The size of the sample space, and the most that the count can be: that or 2ⁿ.
    space: Exp
    ceiling: Exp
    # The samples drawn and the clauses tested, up to each hit in turn.
    samples: Ints
    tests: Ints

    def reaches(self, eps: Numeric, delta: float) -> Numeric:
        """Whether it went on long enough. An empty space needs no samples."""
        return (stopping_threshold(eps, delta) <= len(self.samples)) | (self.space <= 0)

    def stop(self, eps: Numeric, delta: float) -> StoppedCount:
        """The answer at each ε, which the run must reach."""
        threshold = stopping_threshold(eps, delta)
        hits = np.ceil(threshold).astype(np.int64)
        empty = self.space <= 0
        samples, tests = (0 * hits if empty else of[hits - 1] for of in (self.samples, self.tests))
        rate = StoppedProportion(hits, np.maximum(samples, hits), threshold)
        estimate = Capped(rate.times(self.space), self.ceiling)
        low = self.space * (rate.value / (1 + eps))
        high = self.space * Exp(np.minimum(log(rate.value) - log(1 - eps), 0))
        high = Exp(np.minimum(high.log, self.ceiling.log))
        return StoppedCount(estimate.value, samples, tests, estimate, (low, high))


def run_until(
    formula: Formula,
    hits: float,
    rng: np.random.Generator,
    *,
    steps: int = STEPS,
    allow_plain: bool = True,
) -> Run:
    """Draws pairs (x, i) until there are so many hits, or the steps run out.

    With `allow_plain` it draws assignments instead, if they are fewer than the pairs.
    """
    sampler: Sampler = karp_luby_draws
    name, space = "Karp–Luby", formula.total_size
    if allow_plain and formula.unshared.total_chance > 1:
        # Every model satisfies the shared literals, so only such assignments need be drawn.
        space = formula.shared_chance * formula.universe
        name, sampler = "plain sampling", _unshared_plain_draws

    samples, tests = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    found = drawn = tested = 0
    for draws in batches(sampler, formula, rng, steps) if formula.satisfiable else ():
        at = np.flatnonzero(draws.hit)
        samples.append(drawn + at + 1)
        tests.append(tested + draws.tests.cumsum()[at])
        found, drawn = found + len(at), drawn + len(draws.hit)
        tested += int(draws.tests.sum())
        checkpoint(min(found / hits, 1))
        if found >= hits:
            break
    ceiling = min(space, formula.universe)
    return Run(name, space, ceiling, np.concatenate(samples), np.concatenate(tests))


def stopping_rule(
    formula: Formula,
    eps: float,
    delta: float,
    rng: np.random.Generator,
    *,
    steps: int = STEPS,
    allow_plain: bool = False,
) -> StoppedCount | OutOfReach:
    """An (ε, δ) estimate from Karp–Luby's pairs, without knowing their hit rate."""
    hits = stopping_threshold(eps, delta)
    if hits > steps:
        return TOO_LONG
    run = run_until(formula, hits, rng, steps=steps, allow_plain=allow_plain)
    return run.stop(eps, delta) if run.reaches(eps, delta) else TOO_LONG


def approximate_count(
    formula: Formula, eps: float, delta: float, rng: np.random.Generator, *, steps: int = STEPS
) -> StoppedCount | OutOfReach:
    """An (ε, δ) estimate of any formula's count: the stopping rule, on the denser sample space.

    >>> formula = Formula.from_clauses(2000, [[1], [2]])
    >>> print(f"{approximate_count(formula, 0.01, 0.05, np.random.default_rng(1)).value:.1e}")
    8.6e+601
    """
    return stopping_rule(formula, eps, delta, rng, steps=steps, allow_plain=True)


def _unshared_plain_draws(formula: Formula, samples: int, rng: np.random.Generator) -> Draws:
    return plain_draws(formula.unshared, samples, rng)
