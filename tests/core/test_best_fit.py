import itertools

import numpy as np
import pytest

from core import best_fit, datasets, stretch
from core.estimates import Mean
from core.pca import principal_components
from core.svd import decompose
from tests.reference import check_reference, public_file


def test_every_small_matrix_is_rotate_stretch_rotate():
    for entries in itertools.product([-1.0, 0.0, 1.0, 2.5], repeat=4):
        matrix = np.reshape(entries, (2, 2))
        steps = stretch.rotate_stretch_rotate(matrix)
        assert steps.partway(0) == pytest.approx(np.eye(2))
        assert steps.partway(1) @ steps.right == pytest.approx(np.eye(2))
        assert steps.partway(3) == pytest.approx(matrix)
        assert steps.singular_values == pytest.approx(decompose(matrix).values)
        assert matrix @ steps.right == pytest.approx(steps.left * steps.singular_values)
        longest = np.linalg.norm(matrix @ stretch.unit_circle(), axis=0).max()
        assert longest == pytest.approx(steps.singular_values[0], rel=1e-3)


def test_the_line_that_captures_most_is_the_closest():
    points = best_fit.gaussian_cloud(200, np.array([2, 1]), 0.8, np.random.default_rng(0))
    angles, best = np.linspace(0, np.pi, 3001), best_fit.best_angle(points)
    fits = best_fit.fit_line(points, angles)
    assert fits.total == pytest.approx(np.sum(points**2))
    assert angles[fits.residual.argmin()] == pytest.approx(best, abs=1e-3)
    assert best == pytest.approx(0.8, abs=0.2)
    fit = best_fit.fit_line(points, best)
    assert fit.captured == pytest.approx(decompose(points).captured(1))
    assert fit.residual == pytest.approx(np.sum((points - best_fit.feet(points, best)) ** 2))
    regression = best_fit.regression_angle(points)
    assert np.tan(regression) == pytest.approx(np.polyfit(*points.T, 1)[0])
    assert regression < best


def test_the_greedy_plane_beats_random_planes():
    rng = np.random.default_rng(0)
    points = best_fit.gaussian_cloud(50, np.array([3, 2, 1]), 0.3, rng)
    captures, greedy = best_fit.random_captures(points, 2, 2500, rng), decompose(points).captured(2)
    assert 0.99 * greedy < captures.max() <= greedy
    low, high = Mean.of(captures).interval(0.9999)
    assert low < best_fit.mean_random_capture(points, 2) < high


def test_reference_share():
    check_reference("pca-explained", lambda A: principal_components(np.array(A)).shares[0])


@pytest.mark.parametrize("scale", [False, True])
def test_pca_of_the_digits_agrees_with_the_covariance(scale):
    pixels, _ = datasets.digits()
    pca = principal_components(pixels, scale=scale)
    varying = pixels[:, pixels.std(axis=0) > 0].T
    variances = np.linalg.eigvalsh(np.corrcoef(varying) if scale else np.cov(varying))[::-1]
    assert pca.shares[:61] == pytest.approx(variances / variances.sum())
    assert pca.scores(2) == pytest.approx((pixels - pca.origin) / pca.units @ pca.directions[:, :2])
    assert pca.reconstruction(61, [0, 5]) == pytest.approx(pixels[[0, 5]], abs=1e-9)


def test_a_constant_table_has_nothing_to_explain():
    pca = principal_components(np.full((7, 1), 0.1), scale=True)
    assert pca.shares is None
    assert np.array_equal(pca.scores(2), np.zeros((7, 2)))


def test_iris():
    table = np.loadtxt(public_file("files/iris.csv"), delimiter=",", usecols=range(4))
    assert principal_components(table).shares[0] == pytest.approx(0.92462, abs=1e-5)
    assert principal_components(table, scale=True).shares[0] == pytest.approx(0.7277, abs=1e-4)
    assert principal_components(table, centre=False).svd.values[0] == pytest.approx(95.95067)
