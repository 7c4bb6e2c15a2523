import mpmath
import numpy as np
import pytest
from scipy import stats

from core import tail_classes as classes
from core.discrete_laws import Poisson
from core.tail_classes import TERMS


@pytest.mark.parametrize("term", TERMS.values())
@pytest.mark.parametrize("n", [1, 2, 25])
def test_exact_tails_match_sums_of_single_terms(term, n):
    rng, t = np.random.default_rng(1), np.arange(0, 30, 0.5)
    by_terms = rng.permutation(term.sample_sums(1, 40_000 * n, rng)).reshape(-1, n).sum(axis=1)
    exact = np.exp(term.log_sum_tail(n, t))
    for sums in by_terms, term.sample_sums(n, 40_000, rng):
        low, high = classes.tail_estimate(t, sums).interval(1 - 1e-7)
        assert np.all((low <= exact) & (exact <= high))


def test_one_heavy_term_is_students():
    t = np.geomspace(0.01, 1e9, 60)
    expected = np.log(2) + stats.t.logsf(t * np.sqrt(3), 3)
    np.testing.assert_allclose(TERMS["heavy-tailed"].log_sum_tail(1, t), expected, atol=1e-8)


@pytest.mark.parametrize("n", [3, 1000])
@pytest.mark.parametrize("deviations", [1, 10, 199, 201, 10**5])
def test_heavy_sums_keep_their_digits(n, deviations):
    t = deviations * np.sqrt(n)
    with mpmath.workdps(50):
        z = mpmath.mpc(n, -t)
        series = sum((mpmath.ff(n, k) / k / z**k).imag for k in range(1, min(n, 500) + 1))
        expected = float(mpmath.log(2 / mpmath.pi * (mpmath.atan2(n, t) - series)))
    assert TERMS["heavy-tailed"].log_sum_tail(n, t) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["bounded", "gaussian", "squared-gaussian"])
@pytest.mark.parametrize("b", [2.1, 4, 50])
def test_the_least_parabola_just_covers_the_log_mgf(name, b):
    term, lam = TERMS[name], np.linspace(-1 / b, 1 / b, 201)
    nu = term.least_parameter(b)
    assert np.all(term.log_mgf(lam) <= classes.parabola(nu, lam) + 1e-12)
    assert np.any(term.log_mgf(lam) > classes.parabola(0.99 * nu, lam) + 1e-12)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bounded", [True, True]),
        ("gaussian", [True, True]),
        ("squared-gaussian", [False, True]),
        ("heavy-tailed", [False, False]),
    ],
)
@pytest.mark.parametrize("n", [1, 30, 10**4])
def test_bounds_hold_inside_their_class_and_fail_outside(name, expected, n):
    term = TERMS[name]
    t = term.sum_deviation(n, np.r_[0, np.geomspace(0.1, 300, 40)])
    exact = term.log_sum_tail(n, t)
    found = [
        classes.sub_gaussian_bound(term, n, t, np.sqrt(term.variance)),
        classes.sub_exponential_bound(term, n, t, nu=2, b=4),
    ]
    assert [bound.applies for bound in found] == expected
    assert [np.all(bound.log >= exact) for bound in found] == expected
    assert np.all(classes.chebyshev_bound(term, n, t).log >= exact)


def test_the_exponent_bends_from_a_square_to_a_line():
    t = classes.bend(100, 2, 4) * np.array([0.5, 1, 2])
    bound = classes.sub_exponential_bound(TERMS["squared-gaussian"], 100, t, 2, 4)
    assert np.log(2) - bound.log == pytest.approx([12.5 / 4, 12.5, 12.5 * 2])


def test_the_slips_that_the_page_quotes():
    assert np.exp(Poisson(1).log_tail(10)) == pytest.approx(1.1e-7, rel=0.02)
    squares = TERMS["squared-gaussian"]
    once, twice = (classes.sub_exponential_bound(squares, n, 60, 20, 4) for n in (1, 100))
    assert np.exp([once.log, twice.log]) == pytest.approx([0.0222, 1.91], rel=2e-3)
