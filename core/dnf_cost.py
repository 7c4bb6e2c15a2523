"""What an (ε, δ) estimate of a DNF's count costs, in tests of one clause on one assignment."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Numeric
from .dnf import Formula, OutOfReach
from .dnf_counters import Count, self_adjusting_tests
from .estimates import Mean
from .logspace import Exp, log
from .monte_carlo import log_sample_size, log_stopping_samples


@dataclass(frozen=True, eq=False)
class GuaranteedWork:
    """The most tests that each counter makes. For the stopping rule, the most on average."""

    plain: Exp
    karp_luby: Exp
    karp_luby_madras: Exp
    stopping_rule: Exp


def guaranteed_work(m: Numeric, width: Numeric, eps: float, delta: float) -> GuaranteedWork:
    """For any m clauses of this width, without weights. A sample takes at most m tests.

    Plain sampling's ρ can be as small as 2^(−width), and Karp–Luby's as 1/m.

    >>> work = guaranteed_work(m=20, width=30, eps=0.1, delta=0.05)
    >>> print(f"{work.plain:.2g} {work.karp_luby:.2g} {work.karp_luby_madras:.2g}")
    3.2e+13 5.9e+05 6.5e+04
    """
    m, width = np.broadcast_arrays(m, width)

    def whole_samples(rho: Numeric | Exp) -> Exp:
        samples = Exp(log_sample_size(eps, delta, rho))
        logs: Numeric = np.where(samples < 2.0**53, log(np.ceil(samples.value)), samples.log)
        return Exp(logs[()])

    return GuaranteedWork(
        plain=whole_samples(Exp(-width * math.log(2))) * m,
        karp_luby=whole_samples(1 / m) * m,
        karp_luby_madras=Exp(log(self_adjusting_tests(m, eps, delta))),
        stopping_rule=Exp(log_stopping_samples(eps, delta, 1 / m)) * m,
    )


def log_truth_table_work(n: Numeric, m: Numeric) -> Numeric:
    """Counting exactly, by testing each clause on each assignment: m·2ⁿ tests."""
    return log(m) + np.multiply(n, math.log(2))


def log_inclusion_exclusion_work(m: Numeric) -> Numeric:
    """Counting exactly, by inclusion–exclusion: a term for each of 2ᵐ − 1 sets of clauses."""
    return np.multiply(m, math.log(2)) + np.log1p(-np.exp2(np.negative(m)))


def measured_work(
    counter: Callable[..., Count | OutOfReach],
    formula: Formula,
    eps: float,
    delta: float,
    rng: np.random.Generator,
    *,
    runs: int = 5,
    steps: int = 2 * 10**6,
) -> Mean | OutOfReach:
    """The tests made in independent, complete runs of a counter, if one fits in `steps`."""
    # A trial run settles that. Dropping the dear ones among the rest would bias their mean.
    if isinstance(trial := counter(formula, eps, delta, rng, steps=steps), OutOfReach):
        return trial
    tests = []
    for _ in range(runs):
        if isinstance(run := counter(formula, eps, delta, rng), OutOfReach):
            return run
        tests.append(run.tests)
    return Mean.of(tests)
