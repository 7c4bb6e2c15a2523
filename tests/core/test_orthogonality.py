import numpy as np
import pytest

from core import orthogonality as near
from core.ball import BallRadius, ball_points
from core.continuous import bin_heights
from core.equator import SphereCoordinate
from core.estimates import Proportion
from core.jl import pairs


def test_the_theorem_follows_from_the_exact_tails():
    n, d = np.array([2, 3, 10, 1000, 10**6])[:, None], np.array([3, 10, 100, 10**4, 10**6])
    short = np.log(n) + BallRadius(d).log_below(near.norm_floor(n, d))
    # Shrinking two unit vectors into the ball only shrinks their inner product.
    ceiling = near.inner_product_ceiling(n, d)
    aligned = np.log(pairs(n)) + SphereCoordinate(d).log_outside(-ceiling, ceiling)
    assert np.all(np.logaddexp(short, aligned) <= near.near_orthogonal_bound(n, d).log)
    assert not near.near_orthogonal_bound(10, 2).applies


def test_the_limits():
    assert near.norm_floor(100, 1000) == pytest.approx(0.99078966)
    assert near.inner_product_ceiling(100, 1000) == pytest.approx(0.16630899)
    assert near.extremes(np.array([[1.0, 0], [0, 0.5], [-0.9, 0.1]])) == (0.5, 0.9)


def test_simulated_extremes():
    d = np.array([3, 50, 10**6])
    found = near.sample_extremes(10, d, 800, np.random.default_rng(0))
    low, high = found.greatest_depth.interval(1 - 1e-6)
    exact = 1 - near.median_least_norm(10, d)
    assert np.all((low <= exact) & (exact <= high))
    assert np.all(found.largest_product.value < near.inner_product_ceiling(10, d))
    short = found.least_norms < near.norm_floor(10, d)
    aligned = found.largest_products > near.inner_product_ceiling(10, d)
    failures = Proportion(np.sum(short | aligned, axis=0), 800)
    assert np.all(failures.interval(1 - 1e-6)[0] <= near.near_orthogonal_bound(10, d).value)
    assert failures.hits[-1] > 0
    alone = near.sample_extremes(10, 50, 800, np.random.default_rng(0))
    assert alone.largest_product.value == found.largest_product[1].value


@pytest.mark.parametrize("d", [2, 3, 1000])
def test_all_angles_lie_on_the_exact_density(d):
    angles = near.all_angles(ball_points(300, d, np.random.default_rng(d)))
    edges = 90 + np.linspace(-80, 80, 9) / np.sqrt(d)
    exact = near.Angle(d).bin_heights(edges)
    # Any two of the angles are independent, so a bin's count has the binomial variance.
    error = np.sqrt(exact / (np.diff(edges) * len(angles)))
    assert np.all(np.abs(bin_heights(angles, edges) - exact) < 6 * error)
