import numpy as np
import pytest
from scipy import stats

from core.gaussian_vectors import GaussianLength, gaussian_points, gaussian_shadow
from tests.reference import check_reference


def test_reference_values():
    check_reference("gaussian-norm-mean", lambda d: GaussianLength(d).mean)
    check_reference("gaussian-norm-variance", lambda d: GaussianLength(d).variance)


def test_the_mean_hugs_the_radius_at_constant_width():
    d = np.unique(np.geomspace(1, 1e5, 200).round())
    law = GaussianLength(d)
    assert np.all((d / np.sqrt(d + 1) < law.mean) & (law.mean < law.radius))
    assert np.all((law.spread > 0.6) & (law.spread < np.sqrt(1 / 2)))


@pytest.mark.parametrize("d", [1, 30])
def test_lengths_against_whole_vectors(d):
    rng = np.random.default_rng(1)
    direct = np.linalg.norm(rng.standard_normal((5000, d)), axis=1)
    assert stats.ks_2samp(direct, GaussianLength(d).sample(5000, rng)).pvalue > 1e-4


def test_one_seed_gives_the_same_picture_in_every_dimension():
    small, large = (
        np.sort(GaussianLength(d).sample(2000, np.random.default_rng(2))) - np.sqrt(d)
        for d in (10**4, 10**6)
    )
    # Independent samples would differ by about 0.03.
    assert np.abs(small - large).mean() < 0.005


def test_coordinates_in_a_turned_basis_are_uncorrelated():
    shadow = gaussian_shadow(50, 40_000, np.random.default_rng(3))
    covariance = np.cov(shadow.along(0.6), shadow.along(0.6 + np.pi / 2))
    np.testing.assert_allclose(covariance, np.eye(2), atol=5 * np.sqrt(2 / 40_000))


@pytest.mark.parametrize("d", [2, 4, 12])
def test_few_coordinates_give_the_inner_products_of_whole_vectors(d):
    rng = np.random.default_rng(4)
    short = np.array([gaussian_points(4, d, rng) for _ in range(3000)])
    whole = rng.standard_normal((3000, 4, d))
    short, whole = (points @ points.transpose(0, 2, 1) for points in (short, whole))
    for i, j in [(0, 0), (3, 3), (1, 0), (3, 2)]:
        assert stats.ks_2samp(short[:, i, j], whole[:, i, j]).pvalue > 1e-4
    assert stats.ks_2samp(*(np.linalg.eigvalsh(g)[:, -1] for g in (short, whole))).pvalue > 1e-4


@pytest.mark.parametrize("angle", [0, 0.5, np.pi / 2])
def test_a_section_keeps_lengths_and_heights(angle):
    shadow = gaussian_shadow(7, 50, np.random.default_rng(0))
    section = shadow.section(angle)
    np.testing.assert_allclose(np.linalg.norm(section, axis=1), shadow.lengths)
    np.testing.assert_allclose(section[:, 1], shadow.plane @ [np.cos(angle), np.sin(angle)])
    assert 10 < np.count_nonzero(section[:, 0] > 0) < 40
