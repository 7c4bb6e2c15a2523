import numpy as np
import pytest
from scipy import stats

from core import jl
from core.datasets import photo
from core.distortion import Distortion, MeasuredDimension, project, worst_errors
from core.gaussian_vectors import gaussian_points
from core.median import Median
from core.point_examples import equidistant_points, photo_patches, points_on_a_line
from core.point_sets import PointSet


def rng(seed=0):
    return np.random.default_rng(seed)


def test_a_distortion_describes_its_ratios():
    found = Distortion(np.array([1.25, 0.7, 1.0, 1.1]))
    assert (found.worst_pair, found.squared().worst_pair, found.bad_pairs(0.1)) == (1, 0, 2)
    assert (found.worst_error, found.mean_error) == pytest.approx((0.3, 0.1625))


@pytest.mark.parametrize("k", [3, 1500])
def test_project_applies_the_first_k_rows_of_one_matrix(k):
    table = rng(1).standard_normal((6, 4))
    image = table @ rng().standard_normal((2000, 4))[:k].T / np.sqrt(k)
    expected = [
        np.linalg.norm(image[i] - image[j]) / np.linalg.norm(table[i] - table[j])
        for i in range(6)
        for j in range(i)
    ]
    np.testing.assert_allclose(project(PointSet.of(table), k, rng()).ratios, expected)


def test_each_pair_of_real_data_has_the_exact_law():
    patches = photo_patches(photo("temple"), 5, 12, rng())
    points, trials = PointSet.of(np.vstack([patches, patches[0] + 1e-13])), rng(1)
    ratios = np.array([project(points, 4, trials).ratios for _ in range(1500)])
    for pair in ratios.T:
        assert stats.kstest(pair, stats.chi(4, scale=1 / 2).cdf).pvalue > 1e-4


def test_on_a_line_all_pairs_share_one_ratio():
    assert np.ptp(project(PointSet.of(points_on_a_line(50)), 10, rng()).ratios) < 1e-10


def test_multiplying_d_by_100_changes_almost_nothing():
    small, large = (
        project(PointSet.of(gaussian_points(60, d, rng(1))), 50, rng()).ratios
        for d in (10**4, 10**6)
    )
    assert np.corrcoef(small, large)[0, 1] > 0.98


@pytest.mark.parametrize("squared", [False, True])
def test_worst_errors_against_whole_projections(squared):
    table, trials = rng().standard_normal((6, 9)), rng(1)
    worst = worst_errors(PointSet.of(table), [2, 40], 800, trials, sizes=[6, 3], squared=squared)
    for size, n in enumerate([6, 3]):
        points = PointSet.of(table[:n], keep_axes=True)
        for stop, k in enumerate([2, 40]):
            direct = [project(points, k, trials) for _ in range(800)]
            direct = [(one.squared() if squared else one).worst_error for one in direct]
            assert stats.ks_2samp(direct, worst[:, size, stop]).pvalue > 1e-4


def test_the_lemma_holds_and_the_union_bound_is_not_far_off():
    ks = [jl.union_bound_dimension(30, 0.2, 0.3), jl.jl_dimension(30, 0.2)]
    worst = worst_errors(PointSet.of(equidistant_points(30)), ks, 1000, rng())
    failures = np.mean(worst > 0.2, axis=0)
    assert 0.1 < failures[0] < 0.3
    assert failures[1] == 0


@pytest.mark.parametrize("eps", [0.02, 0.1, 0.4])
def test_the_measured_dimension_covers_the_exact_one_for_one_pair(eps):
    ks, runs = 2 ** np.arange(13), 1000
    errors = np.abs(jl.sample_ratios(ks, 21 * runs, rng()) - 1).reshape(21, runs, -1)
    exact = jl.union_bound_dimension(2, eps, 1 / 2)
    low, high = MeasuredDimension(ks, errors, eps).interval()
    assert np.mean((low <= exact) & (exact <= high)) > 0.95 - 3 * np.sqrt(0.05 * 0.95 / runs)
    assert np.median(high / low) < 20


def test_the_measured_dimension_is_where_half_of_the_projections_succeed():
    points, ks = PointSet.of(equidistant_points(20)), 2 ** np.arange(10)
    measured = MeasuredDimension(ks, worst_errors(points, ks, 400, rng(), sizes=[5, 20]), 0.2)
    low, high = (int(end) for end in measured[1].interval(1 - 1e-6))
    least, most = Median(worst_errors(points, [low, high], 1000, rng(1))).interval(1 - 1e-6)
    assert least[1] < 0.2 < most[0]
    assert (
        measured[0].value < low < measured[1].value < high < jl.union_bound_dimension(20, 0.2, 0.3)
    )


def test_a_dimension_beyond_those_tried_is_only_a_lower_limit():
    measured = MeasuredDimension([1, 2, 4], np.full((9, 3), 0.5), 0.1)
    assert (measured.value, measured.interval()) == (np.inf, (4, np.inf))
