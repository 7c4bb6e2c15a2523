"""What an (ε, δ) estimate of a DNF's count costs, in tests of one clause on one assignment."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from . import dnf_counters
from .arrays import Numeric
from .dnf import Formula, OutOfReach
from .dnf_counters import Count, self_adjusting_tests
from .dnf_stopping import stopping_rule
from .estimates import Mean
from .logspace import Exp, log
from .monte_carlo import log_sample_size, log_stopping_samples

COUNTERS: dict[str, Callable[..., Count | OutOfReach]] = {
    "plain": dnf_counters.plain,
    "karp_luby": dnf_counters.karp_luby,
    "self_adjusting": dnf_counters.karp_luby_madras,
    "stopping_rule": stopping_rule,
}


def guaranteed_work(m: Numeric, width: Numeric, eps: float, delta: float) -> dict[str, Exp]:
    """The most tests that each counter makes on m clauses of this width, without weights.

    For the stopping rule it is the most on average. A sample takes at most m tests. Plain
    sampling's ρ can be as small as 2^(−width), and Karp–Luby's as 1/m.

    >>> work = guaranteed_work(m=20, width=30, eps=0.1, delta=0.05)
    >>> print(*(f"{tests:.2g}" for tests in work.values()))
    3.2e+13 5.9e+05 6.5e+04 4.7e+05
    """
    m, width = np.broadcast_arrays(m, width)

    return {
        "plain": _whole_samples(eps, delta, Exp(-width * math.log(2))) * m,
        "karp_luby": _whole_samples(eps, delta, 1 / m) * m,
        "self_adjusting": Exp(log(self_adjusting_tests(m, eps, delta))),
        "stopping_rule": Exp(log_stopping_samples(eps, delta, 1 / m)) * m,
    }


def expected_work(formula: Formula, eps: float, delta: float) -> dict[str, Exp]:
    """Each counter's mean number of tests, exactly.

    It lists the assignments of the unshared variables, so they must be few, and without weights.
    """
    rest, m = formula.unshared, formula.m
    # Each assignment's true and false variables as bits, and likewise what each clause asks for.
    bits = 1 << np.searchsorted(rest.used_variables, np.abs(rest.literals))
    asked, true = (
        np.bincount(rest.owners, each, m).astype(np.int32)
        for each in (bits, bits * (rest.literals > 0))
    )
    holds = np.arange(2 ** len(rest.used_variables), dtype=np.int32)[:, None] & asked == true
    cover = holds.sum(axis=1)
    tests = np.where(cover > 0, holds.argmax(axis=1) + 1, m)

    per_assignment = m - float(formula.shared_chance) * (m - tests.mean())
    per_pair, hit_rate = np.average(tests, weights=cover), np.count_nonzero(cover) / cover.sum()
    least_density = formula.largest_size / formula.universe
    return {
        "plain": _whole_samples(eps, delta, least_density) * per_assignment,
        "karp_luby": _whole_samples(eps, delta, 1 / m) * per_pair,
        "self_adjusting": Exp(log(self_adjusting_tests(m, eps, delta))),
        "stopping_rule": Exp(log_stopping_samples(eps, delta, hit_rate)) * per_pair,
    }


def _whole_samples(eps: float, delta: float, rho: Numeric | Exp) -> Exp:
    samples = Exp(log_sample_size(eps, delta, rho))
    logs: Numeric = np.where(samples < 2.0**53, log(np.ceil(samples.value)), samples.log)
    return Exp(logs[()])


def log_truth_table_work(n: Numeric, m: Numeric) -> Numeric:
    """Counting exactly, by testing each clause on each assignment: m·2ⁿ tests."""
    return log(m) + np.multiply(n, math.log(2))


def log_inclusion_exclusion_work(m: Numeric) -> Numeric:
    """Counting exactly, by inclusion–exclusion: a term for each of 2ᵐ − 1 sets of clauses."""
    return np.multiply(m, math.log(2)) + np.log1p(-np.exp2(np.negative(m)))


def measured_work(
    counter: str,
    formulas: Iterable[Formula],
    eps: float,
    delta: float,
    rng: np.random.Generator,
    *,
    runs: int = 5,
    steps: int = 10**7,
) -> Mean:
    """The tests made in complete runs on each formula, until one does not fit in `steps`."""
    count, tests = COUNTERS[counter], []
    for formula in formulas:
        # A trial run settles that. Dropping the dear ones among the rest would bias their mean.
        if isinstance(count(formula, eps, delta, rng, steps=steps), OutOfReach):
            break
        results = [count(formula, eps, delta, rng) for _ in range(runs)]
        tests.append([each.tests for each in results if isinstance(each, Count)])
    return Mean.of(np.reshape(tests, (-1, runs)).T)
