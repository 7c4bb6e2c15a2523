import numpy as np
import pytest
from scipy import stats

from core import binomial, bounds
from core.logspace import Exp
from tests.reference import check_reference


def test_references():
    check_reference("chernoff-upper", lambda mu, delta: Exp(bounds.log_chernoff_upper(mu, delta)))
    check_reference("chernoff-sharp", lambda mu, delta: Exp(bounds.log_chernoff_sharp(mu, delta)))
    check_reference("bernstein", lambda t, v, b: Exp(bounds.log_bernstein(v, b, t)))


@pytest.mark.parametrize("tail", ["upper", "lower", "both"])
def test_no_bound_falls_below_the_truth_where_it_applies(tail):
    rng = np.random.default_rng(1)
    settings = [(1, 0.6), (100, 0.07), (10**6, 1e-6), (10**6, 0.999)]
    settings += [(int(10 ** rng.uniform(0, 6)), rng.integers(1, 1000) / 1000) for _ in range(30)]
    for n, p in settings:
        near = np.clip(np.round(n * p + np.sqrt(n) * rng.normal(size=15)), 0, n)
        a = np.r_[0, 0.2, n, binomial.mean(n, p), near, rng.uniform(0, n, 15)]
        truth = binomial.log_tail(n, p, a, tail)
        for bound in bounds.coin_bounds(n, p, a, tail).values():
            assert not np.isnan(bound.log).any()
            assert np.all((bound.log >= truth * (1 + 1e-9) - 1e-12)[bound.applies]), (n, p, bound)


@pytest.mark.parametrize(("tail", "a"), [("upper", np.arange(31, 101)), ("lower", np.arange(30))])
def test_each_chernoff_form_weakens_the_last(tail, a):
    found = bounds.coin_bounds(100, 0.3, a, tail)
    forms = ["chernoff-optimised", "chernoff-sharp", "chernoff", "chernoff-simple"]
    assert all(found[form].applies.all() for form in found)
    assert np.all(np.diff([found[form].log for form in forms], axis=0) >= -1e-12)
    assert np.all(found["chernoff-optimised"].log <= found["hoeffding"].log)


def test_closed_forms_below_the_mean_and_on_both_sides():
    lower, both = (bounds.coin_bounds(100, 0.5, 40, tail) for tail in ("lower", "both"))
    assert float(lower["markov"].value) == pytest.approx(50 / 60)
    assert lower["chernoff"].log == pytest.approx(-1)
    assert float(both["chebyshev"].value) == pytest.approx(0.25)
    assert float(both["hoeffding"].value) == pytest.approx(2 * np.exp(-2))
    assert float(both["chernoff-simple"].value) == pytest.approx(2 * np.exp(-2 / 3))
    assert bounds.log_chernoff_simple(10, 3) == pytest.approx(-10)


def test_ten_standard_deviations_of_fair_coins():
    found = bounds.coin_bounds(400, 0.5, 300)
    assert float(found["chebyshev"].value) == pytest.approx(1 / 100)
    assert float(found["markov"].value) == pytest.approx(1 / (1 + 10 / 20))


def test_the_wrong_side_of_the_mean_does_not_apply():
    hoeffding = bounds.coin_bounds(100, 0.07, [2, 7, 8])["hoeffding"]
    assert hoeffding.applies.tolist() == [False, False, True]
    assert hoeffding[0].log < binomial.log_tail(100, 0.07, 2)
    assert "above the mean" in hoeffding[0].reason


@pytest.mark.parametrize("mu", [0.5, 4, 30])
def test_chernoff_holds_for_poisson_variables(mu):
    above, below = np.arange(np.ceil(mu), 100), np.arange(np.floor(mu))
    for form in bounds.log_chernoff_sharp, bounds.log_chernoff_upper, bounds.log_chernoff_simple:
        assert np.all(form(mu, above / mu - 1) >= stats.poisson.logsf(above - 1, mu))
    assert np.all(bounds.log_chernoff_lower(mu, 1 - below / mu) >= stats.poisson.logcdf(below, mu))
