import numpy as np
import pytest
from scipy import stats

from core import annulus
from core.gaussian_vectors import GaussianLength
from tests.reference import check_reference

D = np.array([1, 2, 3, 10, 105, 1000, 10**6])[:, None]


@pytest.mark.parametrize("name", ["", "-edge", "-1e-300"])
def test_reference_masses(name):
    check_reference(
        f"annulus-outside{name}", lambda d, beta: np.exp(annulus.log_outside_annulus(d, beta))
    )


def test_the_textbook_bound_says_nothing_up_to_105_dimensions():
    check_reference(
        "annulus-bound-96", lambda beta: annulus.annulus_bounds(100, beta)["textbook"].value
    )
    at_the_widest = annulus.annulus_bounds([105, 106], np.sqrt([105, 106]))["textbook"]
    assert (at_the_widest.log < 0).tolist() == [False, True]


def test_no_bound_falls_below_the_truth_within_its_conditions():
    beta = np.sqrt(D) * np.append(0, np.geomspace(1e-4, 10, 101))
    exact = annulus.log_outside_annulus(D, beta)
    assert np.isfinite(exact).all()
    for bound in annulus.annulus_bounds(D, beta).values():
        assert np.all((bound.log >= exact) | ~np.asarray(bound.applies)), bound.name


def test_the_best_constant_cannot_be_raised_or_used_beyond_its_range():
    exact = annulus.log_outside_annulus(10**6, 1000)
    assert -exact / 1000**2 == pytest.approx(annulus.BEST_CONSTANT, rel=1e-4)
    bound = annulus.annulus_bounds(100, 20)["best-constant"]
    assert bound.log < annulus.log_outside_annulus(100, 20)
    assert not bound.applies


def test_each_side_has_its_own_gaussian_tail():
    beta = np.linspace(0, 40, 81)
    inner, outer = annulus.annulus_radii(D, beta)
    assert np.all(GaussianLength(D).log_above(outer) <= -(beta**2) / 2)
    assert np.all(GaussianLength(D).log_below(inner) <= -(beta**2))


def test_the_chi_square_bound():
    t = np.sqrt(D) * np.linspace(0, 30, 61)
    exact = stats.chi2.sf(D + t, D) + stats.chi2.cdf(D - t, D)
    assert np.all(exact <= np.exp(annulus.log_chi_square_bound(D, t)))
    found = annulus.log_chi_square_bound(100, [60, 200]) - np.log(2)
    np.testing.assert_allclose(found, [-4.5, -25])


@pytest.mark.parametrize("d", [1, 100, 10**6])
def test_the_simulated_mass_covers_the_exact_one(d):
    beta = np.linspace(0, 12, 25)
    lengths = GaussianLength(d).sample(20_000, np.random.default_rng(d))
    low, high = annulus.share_outside_annulus(lengths, d, beta).interval(1 - 1e-6)
    exact = np.exp(annulus.log_outside_annulus(d, beta))
    assert np.all((low <= exact) & (exact <= high))
