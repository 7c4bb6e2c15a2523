import numpy as np
import pytest
from scipy import stats

from core import ball
from core.logspace import log
from tests.reference import check_reference


def test_reference_values():
    for name in ("ball-volume-5", "ball-volume-420"):
        check_reference(name, lambda d: np.exp(ball.log_ball_volume(d)))
    for name in ("ball-log-volume-10000", "ball-log-volume-1000000"):
        check_reference(name, ball.log_ball_volume)
    for name in ("shell-fraction", "shell-fraction-thin"):
        check_reference(name, lambda d, epsilon: ball.shell_share(d, epsilon))
    check_reference("sphere-area-7", lambda d: np.exp(ball.log_sphere_area(d)))
    check_reference("ball-in-cube-log", ball.log_share_of_cube)


def test_volumes_start_as_at_school_peak_and_follow_stirling():
    d = np.arange(1, 2000)
    volumes = ball.log_ball_volume(d)
    np.testing.assert_allclose(np.exp(volumes[:3]), [2, np.pi, 4 * np.pi / 3])
    assert (d[volumes.argmax()], d[ball.log_sphere_area(d).argmax()]) == (5, 7)
    np.testing.assert_allclose(ball.log_stirling_volume(d) - volumes, 1 / (6 * d), rtol=0.1)


def test_darts_follow_the_volume_then_find_nothing():
    d = np.array([*range(1, 25), 10**6])
    darts = ball.throw_darts(200_000, np.random.default_rng(0))
    for estimate, exact in [
        (darts.volume(d), ball.log_ball_volume),
        (darts.area(d), ball.log_sphere_area),
    ]:
        low, high = estimate.interval(1 - 1e-6)
        assert np.all((log(low) <= exact(d) + 1e-12) & (exact(d) <= log(high) + 1e-12))
    assert darts.share([1, 10**6]).hits.tolist() == [200_000, 0]


@pytest.mark.parametrize("d", [1, 100, 10**6])
def test_the_shell(d):
    eps = np.append(0, np.geomspace(1e-9, 1, 40))
    assert np.all(ball.log_inner_share(d, eps) <= ball.inner_share_bound(d, eps).log)
    exact = ball.shell_share(d, eps)
    assert np.all(exact >= ball.shell_share_floor(d, eps))
    assert ball.shell_share(d, ball.shell_width(d, 0.99)) == pytest.approx(0.99)
    radii = ball.BallRadius(d).sample(20_000, np.random.default_rng(d))
    low, high = ball.share_in_shell(radii, eps).interval(1 - 1e-6)
    assert np.all((low <= exact) & (exact <= high))


def test_samplers_against_rejection_from_the_cube():
    rng = np.random.default_rng(1)
    cube = rng.uniform(-1, 1, (40_000, 5))
    kept = cube[np.linalg.norm(cube, axis=1) <= 1][:6000]
    shadow = ball.ball_shadow(5, 6000, rng)
    assert stats.ks_2samp(shadow.lengths, np.linalg.norm(kept, axis=1)).pvalue > 1e-4
    assert stats.ks_2samp(shadow.along(1), kept.sum(axis=1) / np.sqrt(5)).pvalue > 1e-4
    products = [np.dot(*ball.ball_points(2, 5, rng)) for _ in range(3000)]
    assert stats.ks_2samp(products, np.sum(kept[::2] * kept[1::2], axis=1)).pvalue > 1e-4
