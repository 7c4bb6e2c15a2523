import numpy as np
import pytest

from core import binomial, bounds, mgf
from core.continuous_laws import Exponential, Gamma, Gaussian, Laplace
from core.discrete_laws import Bernoulli, Binomial, Poisson
from core.logspace import Exp
from tests.core.test_laws import EXTREMES, FAMILIES
from tests.reference import check_reference


def test_references():
    optimised = mgf.optimised_chernoff
    check_reference("chernoff-laplace", lambda mu, b, a: optimised(Laplace(mu, b), a).value)
    check_reference("chernoff-kl", lambda n, p, a: optimised(Binomial(n, p), a).value)


@pytest.mark.parametrize(
    ("family", "closed_form"),
    [
        (Binomial(1000, 0.01), lambda a: binomial.log_optimised_chernoff(1000, 0.01, a)),
        (Poisson(7), lambda a: bounds.log_chernoff_sharp(7, a / 7 - 1)),
        (Gaussian(3, 2), lambda a: -((a - 3) ** 2) / 8),
        (Gamma(4, 2), lambda a: 4 - 2 * a + 4 * np.log(a / 2)),
    ],
)
def test_the_search_finds_the_closed_form(family, closed_form):
    for a in 1e-6, 0.5, 2.01, 9, 500, 999.9, 1000, 10**6:
        found = mgf.optimised_chernoff(family, a, "upper" if a > family.mean else "lower")
        assert found.log == pytest.approx(closed_form(a), rel=1e-9)


@pytest.mark.parametrize("family", FAMILIES + EXTREMES)
@pytest.mark.parametrize("tail", ["upper", "lower", "both"])
def test_chernoff_lies_above_the_tail(family, tail):
    a = np.r_[family.grid(*family.span(Exp(-2000)), 30), family.threshold([-9, -1, 0, 0.1, 9]), 0]
    bound, exact = mgf.optimised_chernoff(family, a, tail), family.log_tail(a, tail)
    assert not np.isnan(bound.log).any()
    assert bound.applies.any()
    assert np.all((bound.log >= exact * (1 + 1e-9))[bound.applies])


@pytest.mark.parametrize("family", FAMILIES)
def test_no_exponent_beats_the_best(family):
    a, t = family.threshold(1.2), np.linspace(*mgf.exponent_range(family), 500)
    every = mgf.chernoff_at(family, a, t)
    assert every.log[every.applies].min() >= mgf.optimised_chernoff(family, a).log - 1e-12


def test_the_wrong_sign_is_no_bound():
    wrong = mgf.chernoff_at(Gaussian(), a=-1, t=-1)
    assert not wrong.applies
    assert wrong.log < Gaussian().log_tail(-1)
    assert mgf.chernoff_at(Gaussian(), a=-1, t=-1, tail="lower").applies


@pytest.mark.parametrize("family", [Bernoulli(0.001), Exponential(1), Gaussian(500, 1), Poisson(2)])
def test_reliable_sample_mgfs_cover_the_formula(family):
    rng, t = np.random.default_rng(1), np.linspace(*mgf.exponent_range(family), 40)
    runs = [mgf.sample_mgf(family, t, family.sample(1000, rng)) for _ in range(200)]
    reliable, exact = runs[0].reliable, Exp(family.log_mgf(t))
    ends = [run.interval() for run in runs]
    coverage = np.mean([(low <= exact) & (exact <= high) for low, high in ends], axis=0)
    assert 5 < reliable.sum() < 40
    assert coverage[reliable].min() >= 0.95
    low, high = runs[0][reliable].interval()
    assert np.all(high / low < 2.7)


def test_the_sample_mgf_fails_where_it_is_not_reliable():
    draws = Gaussian().sample(10_000, np.random.default_rng(1))
    found = mgf.sample_mgf(Gaussian(), [2.14, 2.15, 8], draws)  # e^(t²) = 100 at t = 2.146.
    assert found.reliable.tolist() == [True, False, False]
    assert found[2].interval()[1] < Exp(Gaussian().log_mgf(8))
    assert float(found[0].value) == pytest.approx(np.exp(2.14 * draws).mean())
    assert not mgf.sample_mgf(Exponential(1), 0.5, np.abs(draws)).reliable
