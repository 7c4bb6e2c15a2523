import numpy as np
import pytest

from core import binomial, bounds, mgf
from core.continuous_laws import Exponential, Gamma, Gaussian, Laplace, Uniform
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
@pytest.mark.parametrize("tail", ["upper", "lower", "both", "outer"])
def test_chernoff_lies_above_the_tail(family, tail):
    a = np.r_[family.grid(*family.span(Exp(-2000)), 30), family.threshold([-9, -1, 0, 0.1, 9]), 0]
    bound, exact = mgf.optimised_chernoff(family, a, tail), family.log_tail(a, tail)
    assert not np.isnan(bound.log).any()
    assert np.any(bound.applies)
    assert np.all((bound.log >= exact * (1 + 1e-9))[bound.applies])


@pytest.mark.parametrize("family", FAMILIES)
def test_no_exponent_beats_the_best(family):
    a, t = family.threshold(1.2), np.linspace(*mgf.exponent_range(family), 500)
    every = mgf.chernoff_at(family, a, t)
    assert every.log[every.applies].min() >= mgf.optimised_chernoff(family, a).log - 1e-12


def test_rounding_does_not_break_the_bound_beside_the_end_of_the_range():
    law = Uniform(0.94, 1.66)
    a = np.r_[0.94 + 2.0 ** -np.arange(40, 54), 1.66 - 2.0 ** -np.arange(40, 53)]
    assert np.all(mgf.optimised_chernoff(law, a, "outer").log >= law.log_tail(a, "outer"))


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


@pytest.mark.parametrize("rate", [0.1, 3, 10, 1000])
def test_the_bounds_for_coins_hold_for_a_poisson_variable(rate):
    law = Poisson(rate)
    a = law.tail_grid(*law.span(1e-30))
    simplest = bounds.log_chernoff_simple(rate, abs(a / rate - 1))
    sharp = bounds.log_chernoff_sharp(rate, a / rate - 1)
    ladder = [law.log_tail(a, "outer"), sharp, mgf.poisson_chernoff(law, a).log, simplest]
    assert np.all(np.diff(ladder, axis=0) >= -1e-9)


def test_tilting_moves_a_law_within_its_family():
    x = np.arange(40.0)
    for law, t, tilted in (Gaussian(), 3, Gaussian(3)), (Poisson(2), np.log(4), Poisson(8)):
        assert mgf.tilted_density(law, t, x) == pytest.approx(np.exp(tilted.log_density(x)))
    assert not mgf.tilted_density(Exponential(1), 1, x).any()


@pytest.mark.parametrize("family", FAMILIES + EXTREMES)
def test_the_drawn_exponents_surround_zero(family):
    low, high = mgf.exponent_range(family)
    assert -np.inf < low < 0 < high < np.inf
