"""The estimator theorem, against exact binomial sums."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from core import monte_carlo as mc
from core.errors import InputError
from core.logspace import Exp
from tests.reference import check_reference


def test_references():
    def failure(N, rho, epsilon):
        return Exp(mc.log_failure(N, rho, epsilon))

    check_reference("naive-any-hit", lambda N, log2_rho: Exp(mc.log_any_hit(N, 2.0**log2_rho)))
    check_reference(
        "estimator-sample-size", lambda epsilon, **rest: mc.sample_size(epsilon, **rest)
    )
    check_reference("estimator-exact-failure", failure)
    check_reference("estimator-large-epsilon", failure)
    check_reference("dklr-threshold", lambda epsilon, delta: mc.stopping_threshold(epsilon, delta))
    check_reference(
        "dklr-exact-failure", lambda epsilon, **rest: Exp(mc.log_stopping_failure(epsilon, **rest))
    )


@pytest.mark.parametrize(
    ("rho", "eps"), [("0.5", "0.1"), ("0.07", "1"), ("1", "0.3"), ("0.9", "0.2")]
)
def test_an_error_of_exactly_eps_is_no_failure(rho, eps):
    p, e = Fraction(rho), Fraction(eps)
    for n in 1, 7, 100:
        bad = [y for y in range(n + 1) if abs(y - n * p) > e * n * p]
        exact = sum(math.comb(n, y) * p**y * (1 - p) ** (n - y) for y in bad)
        found = math.exp(mc.log_failure(n, float(p), float(e)))
        assert found == pytest.approx(float(exact), rel=1e-10, abs=0)


@pytest.mark.parametrize("rho", [1e-6, 0.01, 0.5, 1])
@pytest.mark.parametrize("eps", [0.02, 0.3, 1])
def test_bounds_lie_above_the_truth_and_simulation_on_it(rho, eps):
    samples = mc.sample_sizes(mc.sample_size(eps, 0.01, rho), 40)
    exact = mc.log_failure(samples, rho, eps)
    assert np.all(exact <= mc.log_sharper_failure_bound(samples, rho, eps))
    assert np.all(exact <= mc.log_failure_bound(samples, rho, eps))
    assert exact[-1] <= math.log(0.01)
    hits = mc.simulate_hits(samples, rho, 2000, np.random.default_rng(1))
    low, high = mc.failure_rate(hits, samples, rho, eps).interval(1 - 1e-9)
    assert np.all((low <= np.exp(exact)) & (np.exp(exact) <= high))


def test_the_theorem_needs_its_range_of_eps():
    assert mc.log_failure(581, 0.001, 10) > mc.log_failure_bound(581, 0.001, 10)
    with pytest.raises(InputError):
        mc.sample_size(10, 1e-6, 0.001)


@pytest.mark.parametrize("rho", [0.013, 0.1, 0.5, 0.97, 1])
@pytest.mark.parametrize(("eps", "delta"), [(0.15, 0.05), (0.5, 0.45), (0.9, 0.001), (1, 0.1)])
def test_least_sample_size_is_what_a_full_scan_finds(rho, eps, delta):
    samples = np.arange(1, mc.sample_size(eps, delta, rho))
    failing = samples[mc.log_failure(samples, rho, eps) > math.log(delta)]
    assert mc.least_sample_size(eps, delta, rho) == failing.max(initial=0) + 1


def test_the_theorem_solved_for_eps():
    assert math.exp(mc.log_guaranteed_error(14756, 0.1, 0.05)) == pytest.approx(0.1, rel=1e-4)


@pytest.mark.parametrize("rho", [0.002, 0.37, 1])
def test_likely_ratios_are_binomial_quantiles(rho):
    samples = np.array([1, 10, 777, 10**6])
    quantiles = stats.binom.ppf([[0.025], [0.975]], samples, rho)
    np.testing.assert_allclose(mc.likely_ratios(samples, rho, 0.05), quantiles / (samples * rho))


def test_hits_between_two_stretches_are_binomial_and_on_the_same_runs():
    rng, samples = np.random.default_rng(1), np.array([4, 30])
    hits = mc.simulate_hits(samples, 0.5, 20_000, rng)
    between = mc.hits_between(hits, samples, 7, rng)
    assert np.all((hits[:, 0] <= between) & (between <= hits[:, 1]))
    law = stats.binom.pmf(range(8), 7, 0.5)
    assert stats.chisquare(np.bincount(between), 20_000 * law).pvalue > 1e-6
    assert np.array_equal(mc.hits_between(hits, samples, 4, rng), hits[:, 0])


def test_any_hit_at_the_extremes():
    assert mc.log_any_hit(1000, Exp(-2000.0)) == pytest.approx(math.log(1000) - 2000)
    assert mc.log_any_hit(1, 1.0) == 0
    assert mc.log_any_hit(5, 0.0) == -math.inf
