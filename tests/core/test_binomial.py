from fractions import Fraction
from math import comb

import numpy as np
import pytest

from core import binomial
from core.errors import InputError
from core.logspace import Exp
from tests.reference import check_reference

TAILS = ["upper", "lower", "both"]


def brute_force(n, p, a, tail):
    inside = {
        "upper": lambda k: k >= a,
        "lower": lambda k: k <= a,
        "both": lambda k: abs(k - n * p) >= abs(a - n * p),
    }[tail]
    return float(sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if inside(k)))


@pytest.mark.parametrize("name", ["", "-ten-sigma", "-tiny-p", "-1e-300"])
def test_upper_references(name):
    check_reference(f"binomial-upper{name}", lambda n, p, k: Exp(binomial.log_tail(n, p, k)))


def test_other_references():
    check_reference("binomial-upper-log-underflow", lambda n, p, k: binomial.log_tail(n, p, k))
    check_reference("binomial-lower", lambda n, p, k: Exp(binomial.log_tail(n, p, k, "lower")))
    check_reference(
        "binomial-threshold-rounding",
        lambda n, p, delta: Exp(binomial.log_tail(n, p, binomial.relative_threshold(n, p, delta))),
    )
    check_reference("chernoff-kl", lambda n, p, a: Exp(binomial.log_optimised_chernoff(n, p, a)))
    draws = np.full(10_000, 50)
    check_reference(
        "clopper-pearson-zero",
        lambda level, **_: binomial.plain_estimate(100, 0.5, 75, "upper", draws).interval(level)[1],
    )


def test_where_other_libraries_failed():
    assert binomial.log_tail(3000, 0.5, 2900) == pytest.approx(-1644.177645, abs=1e-6)
    huge = np.exp(binomial.log_tail(60_000_000, 0.5, 30_000_000))
    assert huge == pytest.approx(0.5000515032267, rel=1e-10)


@pytest.mark.parametrize("tail", TAILS)
@pytest.mark.parametrize(("n", "p"), [(1, "1/2"), (30, "1/3"), (50, "0.07"), (25, "0.58")])
def test_tails_match_exact_fractions(n, p, tail):
    p = Fraction(p)
    thresholds = [Fraction(k, 2) for k in range(-3, 2 * n + 4)]
    found = np.exp(binomial.log_tail(n, float(p), np.array(thresholds, dtype=float), tail))
    expected = [brute_force(n, p, a, tail) for a in thresholds]
    np.testing.assert_allclose(found, expected, rtol=1e-11)


@pytest.mark.parametrize(("tail", "inwards"), [("upper", -1), ("lower", 1), ("both", -1)])
@pytest.mark.parametrize("depth", [Exp(np.log(1e-12)), Exp(-2000)])
def test_the_threshold_at_a_depth_is_the_first(tail, inwards, depth):
    a = binomial.threshold_at_depth(10**6, 0.3, depth, tail)
    there, before = binomial.log_tail(10**6, 0.3, [a, a + inwards], tail)
    assert there <= depth.log < before


def test_a_depth_out_of_reach_gives_the_end():
    assert [binomial.threshold_at_depth(10, 0.5, 1e-12, tail) for tail in TAILS] == [10, 0, 10]


@pytest.mark.parametrize("tail", TAILS)
@pytest.mark.parametrize(
    ("n", "p"), [(1, 0.5), (7, 0.999), (100, 0.5), (10**6, 1e-6), (10**6, 0.3)]
)
def test_estimates_cover_the_truth_from_end_to_end(n, p, tail):
    rng = np.random.default_rng(1)
    a = np.r_[np.linspace(-1, n + 1, 12), 0, 1, n - 1, n, n * p]
    truth = binomial.log_tail(n, p, a, tail)
    plain = binomial.plain_estimate(n, p, a, tail, binomial.sample(n, p, 5000, rng))
    for estimate in plain.times(Exp(0.0)), binomial.tilted_estimate(n, p, a, tail, 5000, rng):
        low, high = estimate.interval(1 - 1e-9)
        assert np.all(low.log <= truth * (1 - 1e-9))
        assert np.all(truth * (1 + 1e-9) <= high.log)


@pytest.mark.parametrize(("a", "tail"), [(650, "upper"), (30, "lower"), (304, "both")])
def test_tilted_intervals_are_narrow_and_cover_95_percent(a, tail):
    runs, truth = 500, binomial.log_tail(1000, 0.3, a, tail)
    rng = np.random.default_rng(2)
    low, high = binomial.tilted_estimate(1000, 0.3, [a] * runs, tail, 2000, rng).interval()
    assert (
        np.mean((low.log <= truth) & (truth <= high.log)) > 0.95 - 3 * (0.95 * 0.05 / runs) ** 0.5
    )
    assert np.all(high / low < 2)


def test_tilting_weighs_two_unequal_tails_rightly():
    rng = np.random.default_rng(3)
    low, high = binomial.tilted_estimate(200, 0.4, 105, "both", 10**6, rng).interval(1 - 1e-6)
    assert low < brute_force(200, Fraction(2, 5), 105, "both") < high < low * 1.03


def test_bad_input_is_named():
    with pytest.raises(InputError, match="bias"):
        binomial.log_tail(10, 1.5, 3)
    with pytest.raises(InputError, match="sideways"):
        binomial.log_tail(10, 0.5, 3, "sideways")
