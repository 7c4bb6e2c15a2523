import numpy as np
import pytest
from scipy import integrate

from core.ball import BallRadius, ball_shadow
from core.continuous import bin_heights, histogram
from core.equator import SphereCoordinate, ball_coordinate
from core.gaussian_vectors import GaussianCoordinate, GaussianLength, gaussian_shadow
from core.jl import Ratio, sample_ratios
from core.orthogonality import Angle

TRIALS = 20_000


def laws_and_samples(d, rng):
    gaussian = gaussian_shadow(d, TRIALS, rng)
    ball = ball_shadow(d, TRIALS, rng)
    return [
        (GaussianLength(d), GaussianLength(d).sample(TRIALS, rng)),
        (GaussianLength(d), gaussian.lengths),
        (GaussianCoordinate(), gaussian.along(0.7)),
        (SphereCoordinate(d), gaussian.along(2) / gaussian.lengths),
        (BallRadius(d), ball.lengths),
        (ball_coordinate(d), ball.along(1)),
        (Angle(d), np.degrees(np.arccos(gaussian.along(0) / gaussian.lengths))),
        (Ratio(d), sample_ratios([1, d], TRIALS, rng)[:, 1]),
        (Ratio(d, squared=True), sample_ratios([d], TRIALS, rng, squared=True)[:, 0]),
    ]


@pytest.mark.parametrize("d", [2, 3, 40, 10**6])
def test_samples_tails_and_densities_agree(d):
    for law, samples in laws_and_samples(d, np.random.default_rng(d)):
        edges = samples.mean() + samples.std() * np.linspace(-6, 6, 25)
        low, high = histogram(samples, edges).interval(1 - 1e-6)
        exact = law.bin_heights(edges)
        assert np.all((low <= exact) & (exact <= high)), law
        assert np.all(law.density(edges) >= 0), law
        np.testing.assert_allclose(
            np.logaddexp(law.log_below(edges), law.log_above(edges)), 0, atol=1e-12
        )
        area, _ = integrate.quad(law.density, edges[11], edges[12])
        assert area == pytest.approx(exact[11] * (edges[12] - edges[11]), rel=1e-6), law


def test_far_bins_keep_their_digits_on_both_sides():
    heights = GaussianCoordinate().bin_heights(np.array([-21.0, -20, 20, 21]))
    np.testing.assert_allclose(heights[[0, 2]], 2.7536241e-89, rtol=1e-7)


def test_values_beyond_the_edges_count_in_the_total():
    assert bin_heights(np.array([0.1, 0.2, 1, 9]), np.array([0, 0.5, 2.5])).tolist() == [1, 0.125]
