"""(ε, δ) estimates of a DNF's count whose work is fixed in advance. None returns more than 2ⁿ."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Numeric
from .dnf import Formula, OutOfReach
from .dnf_kernels import probe_clauses
from .dnf_sampling import Draws, batch_size, choose_clauses, karp_luby_draws, plain_draws
from .logspace import Exp, log
from .monte_carlo import check_accuracy, log_sample_size, sample_size
from .progress import checkpoint

# The steps that a counter may spend, each about one operation on a word: a few seconds' worth.
STEPS = 10**9
TOO_LONG = OutOfReach("This accuracy would take too long on this formula; allow a larger ε.")

type Sampler = Callable[[Formula, int, np.random.Generator], Draws]


@dataclass(frozen=True, eq=False)
class Count:
    """An estimate of a formula's count, and what it cost."""

    value: Exp
    samples: Numeric
    # The clauses tested, one sample and one clause at a time.
    tests: Numeric


def plain(
    formula: Formula, eps: float, delta: float, rng: np.random.Generator, *, steps: int = STEPS
) -> Count | OutOfReach:
    """The estimator theorem on all assignments, whose ρ is at least the largest clause's chance."""
    if not formula.satisfiable:
        return Count(Exp(-math.inf), 0, 0)
    least_rho = Exp(formula.log_clause_chances.max())
    if log_sample_size(eps, delta, least_rho) > log(steps):
        return TOO_LONG
    samples = sample_size(eps, delta, float(least_rho))
    return _fixed_run(plain_draws, formula, formula.universe, samples, rng, steps)


def karp_luby(
    formula: Formula, eps: float, delta: float, rng: np.random.Generator, *, steps: int = STEPS
) -> Count | OutOfReach:
    """The estimator theorem on pairs (x, i), whose ρ is at least 1/m: N = ⌈4m ln(2/δ)/ε²⌉."""
    if not formula.satisfiable:
        return Count(Exp(-math.inf), 0, 0)
    samples = sample_size(eps, delta, 1 / formula.m)
    return _fixed_run(karp_luby_draws, formula, formula.total_size, samples, rng, steps)


def self_adjusting_tests(m: Numeric, eps: float, delta: float) -> Numeric:
    """Karp, Luby and Madras's T = ⌈8(1 + ε)m ln(2/δ)/ε²⌉."""
    check_accuracy(eps, delta)
    return np.ceil(8 * (1 + eps) * np.asarray(m) * math.log(2 / delta) / eps**2)


def karp_luby_madras(
    formula: Formula, eps: float, delta: float, rng: np.random.Generator, *, steps: int = STEPS
) -> Count | OutOfReach:
    """A trial draws a pair (x, i), and tests random clauses until x satisfies one.

    That takes m/cov(x) tests on average, so if T tests finish K trials, Z is near T·#U/(mK).
    """
    if not formula.satisfiable:
        return Count(Exp(-math.inf), 0, 0)
    rest, allowed = formula.unshared, int(self_adjusting_tests(formula.m, eps, delta))
    if allowed > steps:
        return TOO_LONG
    trials = tests = 0
    while tests < allowed:
        checkpoint(tests / allowed)
        chosen = choose_clauses(rest, max(1, batch_size(rest) // 16), rng)
        finished, made, spent = probe_clauses(
            rest.literals, rest.starts, rest.chances, chosen, allowed - tests, rng
        )
        trials, tests, steps = trials + finished, tests + made, steps - spent - 32 * len(chosen)
        if steps < 0:
            return TOO_LONG
    value = formula.total_size * (tests / (formula.m * max(trials, 1)))
    return Count(min(value, formula.universe), trials, tests)


def _fixed_run(
    sampler: Sampler,
    formula: Formula,
    space: Exp,
    samples: int,
    rng: np.random.Generator,
    steps: int,
) -> Count | OutOfReach:
    """The size of the sample `space`, times the share of hits."""
    if samples > steps:
        return TOO_LONG
    left, hits, tests = samples, 0, 0
    for draws in batches(sampler, formula, rng, steps):
        hits, tests = hits + int(draws.hit[:left].sum()), tests + int(draws.tests[:left].sum())
        left -= len(draws.hit)
        if left <= 0:
            return Count(min(space * (hits / samples), formula.universe), samples, tests)
        checkpoint(1 - left / samples)
    return TOO_LONG


def batches(
    sampler: Sampler, formula: Formula, rng: np.random.Generator, steps: int
) -> Iterator[Draws]:
    """Batches of draws, until the steps run out. They grow while they prove cheap."""
    size = min(512, batch_size(formula))
    while steps > 0:
        draws = sampler(formula, size, rng)
        yield draws
        steps -= draws.steps + 4 * formula.m + formula.n // 8
        if draws.steps < 3 * 10**5 and size < 2**16:
            size *= 2
