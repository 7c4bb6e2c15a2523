"""Every family against SciPy's, through the questions that any law answers."""

import numpy as np
import pytest
from scipy import stats

from core.continuous_laws import ChiSquare, Exponential, Gamma, Gaussian, Laplace, Uniform
from core.discrete_laws import Bernoulli, Binomial, Geometric, NegativeBinomial, Poisson
from core.errors import InputError
from core.laws import histogram
from core.logspace import Exp
from core.named_laws import USES, named
from tests.reference import check_reference

TWINS = [
    (Bernoulli(0.3), stats.bernoulli(0.3)),
    (Binomial(40, 0.2), stats.binom(40, 0.2)),
    (Geometric(0.25), stats.geom(0.25, loc=-1)),
    (Geometric(0.25, count_trials=True), stats.geom(0.25)),
    (Poisson(3.5), stats.poisson(3.5)),
    (NegativeBinomial(5, 0.3), stats.nbinom(5, 0.3)),
    (Uniform(-1, 4), stats.uniform(-1, 5)),
    (Exponential(2), stats.expon(scale=0.5)),
    (ChiSquare(5), stats.chi2(5)),
    (Gamma(0.5, 3), stats.gamma(0.5, scale=1 / 3)),
    (Gaussian(1, 2), stats.norm(1, 2)),
    (Laplace(-1, 0.5), stats.laplace(-1, 0.5)),
]
FAMILIES = [family for family, _ in TWINS]
EXTREMES = [
    Bernoulli(0.001),
    Bernoulli(0.999),
    Binomial(10**6, 0.3),
    Geometric(0.01),
    Geometric(0.999, count_trials=True),
    Poisson(0.01),
    Poisson(10**6),
    Uniform(100, 100.1),
    Exponential(1000),
    ChiSquare(10**6),
    Gamma(0.1, 0.01),
    Gaussian(1000, 0.01),
]


@pytest.mark.parametrize(("family", "twin"), TWINS)
def test_formulas_match_scipy(family, twin):
    x = np.arange(-6, 45, 0.25)
    assert (family.mean, family.variance) == pytest.approx(twin.stats())
    assert family.support == twin.support()
    density = twin.pmf(x) if family.discrete else twin.pdf(x)
    np.testing.assert_allclose(np.exp(family.log_density(x)), density, rtol=1e-10)
    upper = twin.sf(x) + family.discrete * np.nan_to_num(density, posinf=0)
    np.testing.assert_allclose(np.exp(family.log_tail(x)), upper, rtol=1e-10)
    np.testing.assert_allclose(np.exp(family.log_tail(x, "lower")), twin.cdf(x), rtol=1e-10)


@pytest.mark.parametrize(("family", "twin"), TWINS)
@pytest.mark.parametrize("t", [-0.4, 0, 0.1])
def test_the_mgf_is_the_mean_of_an_exponential(family, twin, t):
    if family.discrete:
        expected = twin.pmf(np.arange(500)) @ np.exp(t * np.arange(500))
    else:
        expected = twin.expect(lambda x: np.exp(t * x), lb=twin.ppf(1e-30), ub=twin.isf(1e-30))
    assert np.exp(family.log_mgf(t)) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_mgf_blows_up_exactly_at_its_domain(family):
    for edge in family.domain:
        if np.isfinite(edge):
            assert 5 < family.log_mgf(edge * (1 - 1e-9)) < np.inf
            assert np.all(family.log_mgf([edge, 2 * edge]) == np.inf)
        else:
            assert np.isfinite(family.log_mgf(np.sign(edge) * 500))


def test_references():
    check_reference("poisson-upper-1e-300", lambda mean, k: Exp(Poisson(mean).log_tail(k)))
    check_reference("gaussian-upper-1e-300", lambda z: Exp(Gaussian().log_tail(z)))
    check_reference("gaussian-upper-log", lambda z: Gaussian().log_tail(z))
    check_reference(
        "negative-binomial-upper", lambda r, p, k: Exp(NegativeBinomial(r, p).log_tail(k))
    )
    check_reference("uniform-mgf-near-zero", lambda a, b, t: np.expm1(Uniform(a, b).log_mgf(t)))


def test_tails_far_beyond_a_double():
    assert Poisson(2).log_tail(300) == pytest.approx(-1208.955029, abs=1e-6)
    assert Poisson(5000).log_tail(0, "lower") == pytest.approx(-5000)
    assert Geometric(0.5).log_tail(10**4) == pytest.approx(10**4 * np.log(0.5))
    assert Laplace().log_tail(-5000, "both") == pytest.approx(-5000)


def test_a_discrete_depth_is_reached_at_a_whole_number():
    found = [Binomial(100, 0.5).threshold_at_depth(1e-12, tail) for tail in ("lower", "upper")]
    assert found == [15, 85]


def test_both_tails_mirror_exactly():
    # In doubles 100 × 0.29 is under 29, and the mirror image of 38 would miss 20.
    twin = stats.binom(100, 0.29)
    found = np.exp(Binomial(100, 0.29).log_tail([38, 20, 29], "both"))
    assert found == pytest.approx([twin.cdf(20) + twin.sf(37)] * 2 + [1])


@pytest.mark.parametrize(("family", "twin"), TWINS)
def test_the_span_runs_between_quantiles(family, twin):
    assert family.span(1e-4) == pytest.approx(
        (twin.ppf(1e-4), twin.isf(1e-4)), abs=1e-8 + family.discrete
    )


@pytest.mark.parametrize("family", FAMILIES + EXTREMES)
def test_samples_follow_the_law(family):
    draws = family.sample(20_000, np.random.default_rng(1))
    bins = histogram(family, draws)
    low, high = bins.simulated.interval(1 - 1e-7)
    assert np.all((low <= bins.exact) & (bins.exact <= high))
    assert bins.exact.sum() * bins.width == pytest.approx(1, abs=2.1e-4)
    assert len(bins.centres) <= 40
    a = family.grid(*family.span(), most=15)
    for tail in "upper", "lower", "both", "outer":
        low, high = family.tail_estimate(a, tail, draws).interval(1 - 1e-7)
        exact = np.exp(family.log_tail(a, tail))
        assert np.all((low <= exact) & (exact <= high))


@pytest.mark.parametrize(
    "make", [lambda: Uniform(1, 1), lambda: NegativeBinomial(0, 0.5), lambda: Exponential(0)]
)
def test_impossible_parameters_are_refused(make):
    with pytest.raises(InputError, match="needs"):
        make()


def test_the_outer_tail_turns_at_the_mean():
    twin = stats.poisson(4)
    found = np.exp(Poisson(4).log_tail([2, 3.9, 4, 7], "outer"))
    assert found == pytest.approx([twin.cdf(2), twin.cdf(3), twin.sf(3), twin.sf(6)])


def test_each_name_builds_its_law():
    values = {"p": 0.25, "n": 6, "rate": 2, "shape": 5, "mu": 1, "scale": 3}
    laws = {name: named(name, **values) for name in USES}
    assert {name: (law.mean, law.variance) for name, law in laws.items()} == {
        "bernoulli": (0.25, 0.1875),
        "binomial": (1.5, 1.125),
        "geometric": (3, 12),
        "geometric-trials": (4, 12),
        "poisson": (2, 2),
        "negative-binomial": (18, 72),
        "uniform": (1, 3),
        "exponential": (0.5, 0.25),
        "chi-square": (6, 12),
        "gamma": (2.5, 1.25),
        "gaussian": (1, 9),
        "laplace": (1, 18),
    }


def test_a_histograms_bars_stand_at_the_middles_of_their_bins():
    bins = histogram(Binomial(4, 0.5), np.arange(5))
    assert (bins.centres[:5].tolist(), bins.width) == ([0, 1, 2, 3, 4], 1)
