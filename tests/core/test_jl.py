from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from core import jl
from tests.reference import check_reference

BOTH = pytest.mark.parametrize("squared", [False, True])


def test_reference_chances():
    for name in ("", "-k1", "-1e-300"):
        check_reference(
            f"jl-length-failure{name}", lambda k, epsilon: np.exp(jl.log_failure(k, epsilon))
        )
    for name in ("", "-large"):
        check_reference(
            f"jl-squared-failure{name}",
            lambda k, epsilon: np.exp(jl.log_failure(k, epsilon, squared=True)),
        )
    check_reference("jl-length-failure-log", lambda k, epsilon: jl.log_failure(k, epsilon))
    check_reference(
        "jl-expected-bad-pairs",
        lambda n, k, epsilon: np.exp(jl.log_expected_bad_pairs(n, k, epsilon)),
    )
    check_reference(
        "jl-chernoff",
        lambda k, epsilon: jl.failure_bounds(k, epsilon, squared=True)["chernoff"].value,
    )
    check_reference("jl-mean-length", lambda k: jl.Ratio(k).mean)


def test_reference_dimensions():
    for name in ("notes", "half"):
        check_reference(
            f"jl-dimension-{name}",
            lambda n, epsilon, c: jl.jl_dimension(n, epsilon, c=float(Fraction(c))),
        )
    check_reference(
        "jl-dimension-dasgupta-gupta", lambda n, epsilon: jl.dasgupta_gupta_dimension(n, epsilon)
    )
    check_reference(
        "jl-dimension-exact-length",
        lambda n, epsilon, delta: jl.union_bound_dimension(n, epsilon, delta),
    )
    check_reference(
        "jl-dimension-exact-squared",
        lambda n, epsilon, delta: jl.union_bound_dimension(n, epsilon, delta, squared=True),
    )


def test_dimensions_round_up_and_outgrow_32_bits():
    assert jl.dasgupta_gupta_dimension(50, 0.00005) == 12518890914
    assert jl.dasgupta_gupta_dimension(30, 0.2) == 785


@BOTH
def test_no_bound_falls_below_the_truth(squared):
    k, eps = np.geomspace(1, 1e6, 40).round()[:, None], np.linspace(0.001, 0.999, 40)
    exact = jl.log_failure(k, eps, squared=squared)
    assert np.isfinite(exact).all()
    for bound in jl.failure_bounds(k, eps, squared=squared).values():
        assert np.all(bound.applies)
        assert np.all(bound.log >= exact), bound.name


def test_the_bounds_are_the_stated_ones():
    found = jl.failure_bounds(9600, 0.1)
    assert float(found["textbook"].value) == pytest.approx(3 / np.e)
    assert found["half"].log == pytest.approx(np.log(2) - 48)
    squared = jl.failure_bounds(600, 0.1, squared=True)
    assert squared["dasgupta-gupta"].log == pytest.approx(np.log(2) - 1.4)


@BOTH
@pytest.mark.parametrize("eps", [0.01, 0.3, 0.99])
def test_every_requirement_keeps_its_promise(squared, eps):
    n = np.array([2, 3, 50, 10**6])
    for need in jl.required_dimensions(n, eps, squared=squared).values():
        union = jl.log_expected_bad_pairs(n, need.k, eps, squared=squared)
        assert np.all(union <= np.log(need.failure)), need.name
        assert np.all(need.failure <= 1.5 / n)


@BOTH
@pytest.mark.parametrize("eps", [0.2, 0.6, 0.99])
def test_the_union_bound_dimension_is_the_least(squared, eps):
    n, k = np.array([2, 5, 300]), np.arange(1, 3000)[:, None]
    works = jl.log_expected_bad_pairs(n, k, eps, squared=squared) <= np.log(1.5 / n)
    found = jl.union_bound_dimension(n, eps, 1.5 / n, squared=squared)
    assert found.tolist() == (works.argmax(axis=0) + 1).tolist()


def test_sampled_ratios_against_real_matrices():
    rng, v = np.random.default_rng(0), np.array([3.0, 0, -4, 12])
    direct = np.linalg.norm(rng.standard_normal((5000, 7, 4)) @ v, axis=1) / (13 * np.sqrt(7))
    assert stats.ks_2samp(direct, jl.sample_ratios([2, 7], 5000, rng)[:, 1]).pvalue > 1e-4


@BOTH
def test_the_failure_rate_covers_the_exact_chance(squared):
    ks = np.array([1, 2, 2, 30, 500, 10**6])
    ratios = jl.sample_ratios(ks, 20_000, np.random.default_rng(1), squared=squared)
    low, high = jl.failure_rate(ratios, 0.1).interval(1 - 1e-6)
    exact = np.exp(jl.log_failure(ks, 0.1, squared=squared))
    assert np.all((low <= exact) & (exact <= high))


@BOTH
def test_the_promised_error_is_the_lemma_read_backwards(squared):
    n, eps = np.array([2, 100, 10**6]), 0.3
    k = jl.required_dimensions(n, eps, squared=squared)["half"].k
    enough, too_few = (jl.promised_error(n, each, c=1 / 2, squared=squared) for each in (k, k - 1))
    assert np.all((enough.value <= eps) & (too_few.value > eps))
    assert jl.promised_error(100, [27, 28], c=1 / 2).applies.tolist() == [False, True]


@pytest.mark.parametrize("eps", [1e-3, 1e-5])
def test_a_huge_dimension_meets_the_normal_limit(eps):
    n, delta = 10**9, 1.5e-9
    limit = stats.norm.isf(delta / (2 * jl.pairs(n))) ** 2 / (2 * eps**2)
    assert jl.union_bound_dimension(n, eps, delta) == pytest.approx(limit, rel=eps)
