"""Each counter's guarantee, and what it costs."""

import math
from fractions import Fraction

import numpy as np
import pytest

from core.dnf import Formula, OutOfReach, overlapping_formula, random_formula
from core.dnf_cost import COUNTERS as NAMED
from core.dnf_cost import (
    expected_work,
    guaranteed_work,
    log_inclusion_exclusion_work,
    log_truth_table_work,
    measured_work,
)
from core.dnf_counters import self_adjusting_tests
from core.dnf_exact import exact_count
from core.dnf_stopping import approximate_count, run_until, stopping_rule
from core.estimates import Mean
from core.logspace import Exp
from core.monte_carlo import log_stopping_samples, relative_error
from core.progress import watched

COUNTERS = [*NAMED.values(), approximate_count]
FORMULAS = [
    overlapping_formula(20, 5, np.random.default_rng(1)),
    Formula.from_clauses(2000, [[1, 2], [1, 2], [3, -3], [2, 4, 4, 5], [-1, 6, 7]]),
    Formula.from_clauses(4, [[1, 2], [-2, 3], [1, 4]], weights={1: Fraction(1, 5), 2: 0.9}),
    Formula.from_clauses(3, [[1], [], [2]]),
]


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("formula", FORMULAS)
def test_failures_are_rarer_than_delta(counter, formula):
    rng, truth = np.random.default_rng(1), exact_count(formula).value
    values = Exp(np.array([counter(formula, 0.2, 0.1, rng).value.log for _ in range(60)]))
    assert np.mean(relative_error(values, truth) > 0.2) <= 0.1
    assert np.all(values <= formula.universe)


@pytest.mark.parametrize("counter", COUNTERS)
def test_a_tight_estimate_shows_no_bias(counter):
    found = counter(FORMULAS[2], 0.01, 0.01, np.random.default_rng(1))
    assert relative_error(found.value, exact_count(FORMULAS[2]).value) < 0.01


@pytest.mark.parametrize("counter", COUNTERS)
def test_an_unsatisfiable_formula_counts_zero(counter):
    formula = Formula.from_clauses(2, [[1, -1]])
    assert float(counter(formula, 0.1, 0.1, np.random.default_rng(1)).value) == 0


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("eps", [0.01, 1e-9])
def test_too_much_work_is_a_result(counter, eps):
    result = counter(FORMULAS[0], eps, 0.05, np.random.default_rng(1), steps=10**5 * 2)
    assert isinstance(result, OutOfReach)


@pytest.mark.parametrize("formula", [*FORMULAS, Formula.from_clauses(2, [])])
@pytest.mark.parametrize("eps", [0.05, 1])
def test_the_stopping_rule_brackets_the_count(formula, eps):
    found = approximate_count(formula, eps, 1e-6, np.random.default_rng(1))
    for low, high in found.guarantee, found.estimate.interval(1 - 1e-9):
        assert low.log - 1e-9 <= exact_count(formula).value.log <= high.log + 1e-9
        assert high <= formula.universe


def test_the_stopping_rule_takes_t_over_rho_samples():
    rng, rho = np.random.default_rng(1), exact_count(FORMULAS[0]).hit_rate
    samples = [stopping_rule(FORMULAS[0], 0.9, 0.5, rng).samples for _ in range(1000)]
    low, high = Mean.of(samples).interval(1 - 1e-6)
    assert low < math.exp(log_stopping_samples(0.9, 0.5, rho)) < high


def test_the_denser_space_is_chosen():
    rng = np.random.default_rng(1)
    assert run_until(FORMULAS[0], 10, rng).sampler == "plain sampling"
    assert run_until(FORMULAS[1], 10, rng).sampler == "Karp–Luby"


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_looser_eps_stops_the_same_run_sooner(formula):
    eps = np.array([0.5, 0.1, 0.03])
    together = run_until(formula, 20_000, np.random.default_rng(1)).stop(eps, 0.05)
    for i, each in enumerate(eps):
        alone = approximate_count(formula, each, 0.05, np.random.default_rng(1))
        assert (alone.samples, alone.tests) == (together.samples[i], together.tests[i])
        assert alone.value.log == pytest.approx(together.estimate[i].value.log, abs=1e-12)


def test_a_run_cut_short_reaches_only_the_looser_eps():
    run = run_until(FORMULAS[0], 10**6, np.random.default_rng(1), steps=10**4)
    assert run.reaches(np.array([0.5, 0.01]), 0.05).tolist() == [True, False]


def test_a_huge_formula_is_counted_with_progress():
    rng, shares = np.random.default_rng(1), []
    formula = random_formula(10**5, 10**5, 17, rng)
    with watched(shares.append):
        found = approximate_count(formula, 0.1, 0.05, rng)
    # So few clauses share a variable that they are all but independent.
    assert relative_error(found.value / formula.universe, -math.expm1(-(10**5) / 2**17)) < 0.1
    assert shares[-1] == 1


@pytest.mark.parametrize("name", NAMED)
def test_measured_work_has_the_expected_mean_which_is_within_the_guarantee(name):
    work = measured_work(name, FORMULAS[:1], 0.3, 0.1, np.random.default_rng(1), runs=200)
    (low,), (high,) = work.interval(1 - 1e-6)
    expected = float(expected_work(FORMULAS[0], 0.3, 0.1)[name])
    assert low - 1e-6 <= expected <= high + 1e-6
    assert expected <= float(guaranteed_work(20, 5, 0.3, 0.1)[name]) * (1 + 1e-12)


def test_only_plain_sampling_pays_for_width():
    work = guaranteed_work(20, np.array([3, 2003]), 0.1, 0.05)
    assert work["karp_luby"].value == pytest.approx([20 * 29_512] * 2)
    assert np.diff(work["plain"].log) == pytest.approx(2000 * math.log(2))
    rng = np.random.default_rng(1)
    formulas = [overlapping_formula(20, width, rng) for width in (3, 2003)]
    assert len(measured_work("plain", formulas, 0.1, 0.05, rng).value) == 1
    assert len(measured_work("karp_luby", formulas, 0.1, 0.05, rng).value) == 2


def test_exact_work():
    assert math.exp(log_truth_table_work(10, 3)) == pytest.approx(3072)
    assert np.exp(log_inclusion_exclusion_work([1, 5])) == pytest.approx([1, 31])


def test_the_self_adjusting_budget():
    # 8 · 1.1 · 100 · ln 40 / 0.01 is 324,621.4.
    assert self_adjusting_tests(100, 0.1, 0.05) == 324_622
