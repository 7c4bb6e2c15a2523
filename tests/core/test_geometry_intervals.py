"""The 95% intervals of the geometry and JL simulations cover the exact value that often."""

import numpy as np
import pytest

from core import annulus, ball, equator, jl
from core.continuous import histogram, share_outside
from core.gaussian_vectors import GaussianLength
from core.logspace import log
from core.orthogonality import median_least_norm, sample_extremes

RUNS, TRIALS = 400, 500


def mass_outside(rng):
    beta, lengths = np.array([0.3, 1, 2, 3]), GaussianLength(50).sample(TRIALS, rng)
    return annulus.share_outside_annulus(lengths, 50, beta), annulus.log_outside_annulus(50, beta)


def bins(rng):
    law, edges = GaussianLength(2), np.linspace(0, 4, 6)
    return histogram(law.sample(TRIALS, rng), edges), log(law.bin_heights(edges))


def volumes(rng):
    d = np.array([2, 5, 9, 14])
    return ball.throw_darts(TRIALS, rng).volume(d), ball.log_ball_volume(d)


def shells(rng):
    eps, radii = np.array([0.001, 0.02, 0.1]), ball.BallRadius(40).sample(TRIALS, rng)
    return ball.share_in_shell(radii, eps), log(ball.shell_share(40, eps))


def slabs(rng):
    c, heights = np.array([0.5, 1.5, 2.5]), ball.ball_shadow(20, TRIALS, rng).along(1)
    reach = equator.slab_half_width(20, c)
    return share_outside(heights, -reach, reach), equator.log_outside_slab(20, c)


def least_norms(rng):
    return sample_extremes(4, 30, 15, rng).greatest_depth, log(1 - median_least_norm(4, 30))


def failures(rng):
    ks = np.array([1, 30, 300, 1000])
    return jl.failure_rate(jl.sample_ratios(ks, TRIALS, rng), 0.1), jl.log_failure(ks, 0.1)


@pytest.mark.parametrize(
    "simulate", [mass_outside, bins, volumes, shells, slabs, least_norms, failures]
)
def test_intervals_cover(simulate):
    rng, covered = np.random.default_rng(0), []
    for _ in range(RUNS):
        estimate, log_exact = simulate(rng)
        low, high = estimate.interval()
        covered.append((log(low) <= log_exact) & (log_exact <= log(high)))
    shares = np.mean(covered, axis=0)
    assert np.min(shares) > 0.95 - 3 * np.sqrt(0.05 * 0.95 / RUNS)
    assert np.min(shares) < 0.99, "intervals that never miss are too wide"
