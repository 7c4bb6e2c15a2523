import itertools

import numpy as np
import pytest

from core import best_fit, datasets, stretch
from core.errors import InputError
from core.estimates import Mean
from core.pca import principal_components
from core.svd import decompose
from tests.reference import check_reference


def test_every_small_matrix_is_rotate_stretch_rotate():
    for entries in itertools.product([-1.0, 0.0, 1.0, 2.5], repeat=4):
        matrix = np.reshape(entries, (2, 2))
        steps = stretch.rotate_stretch_rotate(matrix)
        assert steps.partway(0) == pytest.approx(np.eye(2))
        assert steps.partway(1) @ steps.right == pytest.approx(np.eye(2))
        assert steps.partway(3) == pytest.approx(matrix)
        assert steps.partway(2) @ steps.right == pytest.approx(np.diag(steps.factors))
        assert np.abs(steps.factors) == pytest.approx(decompose(matrix).values)
        longest = stretch.stretch_along(matrix, np.linspace(0, np.pi, 61)).max()
        assert longest == pytest.approx(steps.factors[0], rel=1e-3)


@pytest.mark.parametrize("text", ["", "1 2; 3", "1 x", "1e99", "1e-99", "1/0", "1 " * 9])
def test_a_bad_typed_matrix_is_refused(text):
    with pytest.raises(InputError):
        stretch.parse_matrix(text)


def test_a_direction_that_is_sent_to_zero_has_length_zero():
    assert stretch.stretch_along(np.array([[2.0, 0], [0, 0]]), np.radians(90)) == 0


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
    vertical = best_fit.vertical_residual(points, angles)
    assert angles[vertical.argmin()] == pytest.approx(regression, abs=1e-3)
    assert vertical[1500] == np.inf
    assert vertical[0] == pytest.approx(np.sum(points[:, 1] ** 2))
    assert vertical[750] == pytest.approx(np.sum((points[:, 1] - points[:, 0]) ** 2))


def test_a_shift_turns_the_best_line_across_the_cloud():
    still, shifted = (
        best_fit.best_angle(best_fit.tilted_cloud(300, 0.3, shift, np.random.default_rng(0)))
        for shift in (0, 3)
    )
    assert 1.4 < best_fit.angle_between(still, shifted) <= np.pi / 2
    assert best_fit.angle_between(0.1, np.pi - 0.1) == pytest.approx(0.2)


def test_the_clouds_have_the_stated_shift_and_variances():
    rng = np.random.default_rng(0)
    shifted = best_fit.tilted_cloud(50, 0.3, 2.5, rng)
    assert np.linalg.norm(shifted.mean(axis=0)) == pytest.approx(2.5)
    variances = best_fit.tapering_cloud(20_000, 4, rng).var(axis=0)
    assert variances == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4], rel=0.05)


def test_the_greedy_plane_beats_random_planes():
    rng = np.random.default_rng(0)
    points = best_fit.gaussian_cloud(50, np.array([3, 2, 1]), 0.3, rng)
    shares, greedy = best_fit.random_shares(points, 2, 2500, rng), best_fit.best_share(points, 2)
    assert 0.99 * greedy < shares.max() <= greedy
    low, high = Mean.of(shares).interval(0.9999)
    assert low < 2 / 3 < high


def test_reference_share():
    check_reference("pca-explained", lambda A: principal_components(np.array(A)).shares[0])


@pytest.mark.parametrize("scale", [False, True])
def test_pca_of_the_digits_agrees_with_the_covariance(scale):
    pixels, _ = datasets.digits()
    pca = principal_components(pixels, scale=scale)
    varying = pixels[:, pixels.std(axis=0) > 0].T
    variances = np.linalg.eigvalsh(np.corrcoef(varying) if scale else np.cov(varying))[::-1]
    assert pca.shares == pytest.approx(variances / variances.sum())
    assert pca.scores(1) == pytest.approx((pixels - pca.origin) / pca.units @ pca.directions[:, 1])
    assert pca.variance_shares == pytest.approx(pca.shares)
    spreads = np.ones(61) if scale else np.sort(varying.var(axis=1))[::-1]
    assert pca.column_shares[:61] == pytest.approx(spreads / spreads.sum())
    assert np.all(np.cumsum(pca.column_shares)[:61] <= np.cumsum(pca.shares) + 1e-12)
    assert pca.components_for(0.9) == 1 + np.sum(np.cumsum(variances) < 0.9 * variances.sum())
    assert pca.reconstruction(61, [0, 5]) == pytest.approx(pixels[[0, 5]], abs=1e-9)


def test_a_constant_table_has_nothing_to_explain():
    pca = principal_components(np.full((7, 1), 0.1), scale=True)
    assert (len(pca.shares), pca.components_for(0.9)) == (0, None)
    assert np.array_equal(pca.scores(1), np.zeros(7))


def test_without_centring_the_first_direction_may_hold_no_variance():
    pca = principal_components(np.array([[9.0, 11], [10, 10], [11, 9]]), centre=False)
    assert pca.shares == pytest.approx([600 / 604, 4 / 604])
    assert pca.variance_shares == pytest.approx([0, 1])


@pytest.mark.parametrize("size", [1e-200, 1e200])
@pytest.mark.parametrize("scale", [False, True])
def test_shares_do_not_depend_on_the_size_of_the_numbers(size, scale):
    table, _ = datasets.wines()
    plain, sized = (principal_components(each, scale=scale) for each in (table, size * table))
    assert sized.shares == pytest.approx(plain.shares)
    assert sized.variance_shares == pytest.approx(plain.shares)


@pytest.mark.parametrize("shape", [(650, 610), (610, 650)])
def test_a_large_table_keeps_its_leading_components(shape):
    table = np.random.default_rng(0).normal(size=shape)
    pca, full = principal_components(table), decompose(table - table.mean(axis=0))
    assert not pca.is_complete
    assert pca.components_for(0.9) is None
    assert pca.shares == pytest.approx(full.values[:200] ** 2 / np.sum(full.values**2))
    np.testing.assert_allclose(pca.directions, full.right[:, :200], atol=1e-8)
    np.testing.assert_allclose(pca.svd.left, full.left[:, :200], atol=1e-8)
