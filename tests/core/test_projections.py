import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

from core import jl, projections
from core.datasets import digits
from core.distortion import Distortion
from core.errors import InputError
from core.estimates import Mean
from core.point_examples import smooth_points, spiky_points
from core.point_sets import PointSet, each_pair
from core.projections import FOURTH_MOMENTS, KINDS, embed, neighbours_kept, quality
from tests.reference import check_reference


def rng(seed=0):
    return np.random.default_rng(seed)


def squared_ratios(kind, v, k, trials=3000):
    points, maps = PointSet.of([np.zeros(len(v)), v], keep_axes=True), rng()
    return (
        np.concatenate([embed(kind, points, k, maps).distortion(k).ratios for _ in range(trials)])
        ** 2
    )


def test_reference_values():
    check_reference(
        "jl-orthogonal-failure",
        lambda d, k, epsilon: np.exp(projections.log_orthogonal_failure(d, k, epsilon)),
    )
    check_reference(
        "jl-sign-failure", lambda k, epsilon: np.exp(projections.log_sign_failure(k, epsilon))
    )
    check_reference(
        "jl-sparse-failure", lambda k, epsilon: np.exp(projections.log_sparse_failure(k, epsilon))
    )
    check_reference(
        "jl-sign-variance",
        lambda v, k: projections.squared_ratio_variance(v, k, FOURTH_MOMENTS["sign"]),
    )


@pytest.mark.parametrize(
    ("kind", "v", "log_exact"),
    [
        ("gaussian", [1, 2], jl.log_failure(12, 0.5, squared=True)),
        ("sign", [1, 1], projections.log_sign_failure(12, 0.5)),
        ("sparse", [1, 0], projections.log_sparse_failure(12, 0.5)),
        ("orthogonal", np.eye(30)[0], projections.log_orthogonal_failure(30, 12, 0.5)),
    ],
)
def test_maps_fail_as_often_as_they_should(kind, v, log_exact):
    exact = np.exp(log_exact)
    share = Distortion(squared_ratios(kind, v, 12)).bad_pairs(0.5) / 3000
    assert abs(share - exact) < 4.5 * np.sqrt(exact * (1 - exact) / 3000)


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_random_maps_keep_squared_lengths_on_average(kind):
    v = [1, 2, 3, 4, 0, 9]
    squares = squared_ratios(kind, v, 4)
    low, high = Mean.of(squares).interval(1 - 1e-5)
    assert low < 1 < high
    if kind in FOURTH_MOMENTS:
        low, high = Mean.of((squares - 1) ** 2).interval(1 - 1e-5)
        assert low < projections.squared_ratio_variance(v, 4, FOURTH_MOMENTS[kind]) < high


@pytest.mark.parametrize("eps", [0.05, 0.5, 0.95])
@pytest.mark.parametrize("k", [1, 10, 999, 10**5])
def test_the_gaussian_bound_serves_the_other_maps(k, eps):
    bound = jl.failure_bounds(k, eps, squared=True)["dasgupta-gupta"].log
    assert projections.log_sign_failure(k, eps) <= bound
    assert projections.log_sparse_failure(k, eps) <= bound
    assert np.all(projections.log_orthogonal_failure([k, k + 1, 2 * k, 10**6], k, eps) <= bound)


@pytest.mark.parametrize("kind", ["orthogonal", "coordinates", "pca"])
@pytest.mark.parametrize("k", [7, 20])
def test_with_all_directions_nothing_is_lost(kind, k):
    points = PointSet.of(smooth_points(15, 7, rng()) + 1e6, keep_axes=True)
    assert embed(kind, points, k, rng()).distortion(k).worst_error < 1e-10


@pytest.mark.parametrize("kind", KINDS)
def test_a_smaller_k_takes_the_first_rows_of_the_same_map(kind):
    points = PointSet.of(smooth_points(10, 30, rng(1)), keep_axes=True)
    small, large = (embed(kind, points, k, rng()).distortion(5).ratios for k in (5, 20))
    np.testing.assert_allclose(small, large)


def test_pca_and_neighbours_against_other_libraries():
    table = digits()[0][:80] + rng().normal(0, 0.01, (80, 64))
    points, scores = (
        PointSet.of(table, keep_axes=True),
        PCA(5, svd_solver="full").fit_transform(table),
    )
    before, after = (cdist(rows, rows) + np.diag(np.full(80, np.inf)) for rows in (table, scores))
    found = embed("pca", points, 5, rng()).distortion(5)
    np.testing.assert_allclose(found.ratios, each_pair(after) / each_pair(before))
    kept = np.mean(before.argmin(axis=1) == after.argmin(axis=1))
    assert neighbours_kept(points, found) == kept < 1
    assert quality("pca", points, [5], 6, rng()).neighbours_kept[0].interval() == (kept, kept)


def test_any_of_several_tied_neighbours_counts_as_kept():
    points = PointSet.of(np.eye(9), keep_axes=True)
    assert neighbours_kept(points, embed("gaussian", points, 2, rng()).distortion(2)) == 1


def test_spikes_defeat_coordinates_but_no_random_projection():
    def worst(kind, table):
        return quality(kind, PointSet.of(table, keep_axes=True), [100], 5, rng(1)).worst_error.value

    spiky, smooth = spiky_points(40, 500, rng()), smooth_points(40, 500, rng())
    assert worst("coordinates", spiky) > 0.99
    assert worst("coordinates", smooth) < 0.4
    assert all(worst(kind, spiky) < 0.4 for kind in KINDS[:4])


def test_misuse_is_refused():
    table = smooth_points(3, 9, rng())
    with pytest.raises(InputError, match="keep_axes"):
        embed("sign", PointSet.of(table), 2, rng())
    with pytest.raises(InputError, match="no projection"):
        embed("fourier", PointSet.of(table, keep_axes=True), 2, rng())


def test_the_orthogonal_variance_is_that_of_the_scaled_beta_law():
    k = np.array([1, 12, 29])
    expected = stats.beta(k / 2, (30 - k) / 2, scale=30 / k).var()
    np.testing.assert_allclose(projections.orthogonal_variance(30, k), expected)
    assert projections.orthogonal_variance(30, [30, 31]).tolist() == [0, 0]


def test_one_random_coordinate_has_the_variance_of_its_spikiness():
    v = np.array([1.0, 2, 0, 9])
    low, high = Mean.of((squared_ratios("coordinates", v, 1) - 1) ** 2).interval(1 - 1e-5)
    assert low < 4 * np.sum(v**4) / np.sum(v**2) ** 2 - 1 < high
