import numpy as np
import pytest
from scipy import stats

from core import power_method as power
from core.svd import decompose
from tests.reference import check_reference


def test_reference_values():
    def sine(A, k):
        return power.outside(power.iterates(np.array(A), np.ones(4), k), decompose(A))[k]

    check_reference("power-method-sine", sine)
    check_reference("power-method-steps", power.gap_free_steps)
    check_reference(
        "random-start-exact", lambda d: power.small_overlap_chance(power.poor_start_threshold(d), d)
    )


@pytest.mark.parametrize("d", [2, 40])
@pytest.mark.parametrize("ratio", [0, 0.01, 0.6, 0.99, 1])
def test_both_bounds_hold_at_every_step(d, ratio):
    matrix, k = power.matrix_with_gap(d, ratio), np.arange(1001)
    svd = decompose(matrix)
    history = power.iterates(matrix, power.random_start(d, np.random.default_rng(d)), k[-1])
    tangents, delta = power.tangent(history, svd), power.overlap(history[0], svd)
    assert np.all(tangents <= np.exp(power.log_rate_bound(ratio, tangents[0], k)) * (1 + 1e-9))
    for epsilon in 0.02, 0.3:
        outside = power.outside(history, svd, power.near_top(svd, epsilon))
        bound = np.exp(power.log_gap_free_bound(epsilon, delta, k))
        enough = power.gap_free_steps(epsilon, delta)
        assert np.all(outside <= bound)
        assert bound[enough] <= epsilon < bound[enough - 1]


def test_the_rate_is_exact_in_the_plane():
    matrix, k = np.diag([1, 0.7]), np.arange(20)
    tangents = power.tangent(power.iterates(matrix, np.array([0.6, 0.8]), 19), decompose(matrix))
    assert np.exp(power.log_rate_bound(0.7, 4 / 3, k)) == pytest.approx(tangents)


def test_near_the_top_means_above_one_less_epsilon():
    assert power.near_top(decompose(np.diag([10, 9.1, 8.9, 1])), 0.1) == 2


def test_the_formula_agrees_with_the_iteration_and_outlasts_it():
    rng, k = np.random.default_rng(0), np.arange(15)
    matrix, start = rng.normal(size=(5, 5)), power.random_start(5, rng)
    svd, history = decompose(matrix), power.iterates(matrix, start, 14)
    assert np.exp(power.log_tangent(start, svd, k)) == pytest.approx(power.tangent(history, svd))
    outside = np.exp(power.log_outside(start, svd, k, 2))
    assert outside == pytest.approx(power.outside(history, svd, 2))
    far = power.log_tangent(np.array([0.6, 0.8]), decompose(np.diag([1, 0.01])), 1000)
    assert far == pytest.approx(np.log(4 / 3) + 2000 * np.log(0.01))


def test_a_tie_ends_at_the_projection_of_the_start():
    history = power.iterates(np.diag([2.0, 2.0, 1.0]), np.array([3.0, 4.0, 5.0]), 40)
    assert history[-1] == pytest.approx([0.6, 0.8, 0])


def test_it_finds_singular_values_and_not_eigenvalues():
    found = power.deflation(np.array([[0.0, 2.0], [0.0, 0.0]]), 2, 3, np.random.default_rng(0))
    assert found[:, -1] == pytest.approx([2, 0])


def test_deflation_finds_every_singular_value():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(7, 4))
    found = power.deflation(matrix, 4, 300, rng)
    assert found[:, -1] == pytest.approx(decompose(matrix).values)


def test_random_start_bounds():
    d = np.arange(3, 5000)
    t = power.poor_start_threshold(d)
    assert np.all(
        power.small_overlap_chance(t, d) <= np.minimum(power.small_overlap_bound(t, d), 0.04)
    )
    assert power.small_overlap_chance(power.median_overlap(d), d) == pytest.approx(0.5)
    assert power.small_overlap_bound(t[-1], d[-1]) == pytest.approx(
        power.small_overlap_chance(t[-1], d[-1]), rel=1e-3
    )
    assert power.poor_start_bound(115) > 1 > power.poor_start_bound(116)


@pytest.mark.parametrize("d", [2, 50])
def test_random_overlaps_are_those_of_random_starts(d):
    rng, t = np.random.default_rng(d), np.array([0.001, 0.05, 0.3, 1])
    overlaps = power.random_overlaps(d, 20_000, rng)
    direct = [abs(power.random_start(d, rng)[0]) for _ in range(3000)]
    assert stats.ks_2samp(overlaps, direct).pvalue > 1e-3
    low, high = power.share_below(overlaps, t).interval(0.9999)
    assert np.all(
        (low <= power.small_overlap_chance(t, d)) & (power.small_overlap_chance(t, d) <= high)
    )
    low, high = power.shares_between(overlaps, t).interval(0.9999)
    between = np.diff(power.small_overlap_chance(t, d))
    assert np.all((low <= between) & (between <= high))
