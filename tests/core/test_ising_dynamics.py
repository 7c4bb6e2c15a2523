import numpy as np
import pytest
from scipy import stats

from core import ising, ising_dynamics
from core.estimates import Proportion


def within(estimate, exact):
    low, high = estimate.interval(1 - 1e-6)
    return np.all((low <= exact) & (exact <= high))


def test_the_law_after_a_few_updates_is_that_of_random_site_dynamics():
    beta, h, updates, runs = 0.2, -0.3, 7, 6000
    codes = np.arange(512)
    states = 1 - 2 * (codes[:, None] >> np.arange(9) & 1).reshape(-1, 3, 3)
    edge_sums = sum((states * np.roll(states, 1, axis)).sum(axis=(1, 2)) for axis in (1, 2))
    weights = np.exp(beta * edge_sums + h * states.sum(axis=(1, 2)))
    P = np.zeros((512, 512))
    for flipped in codes ^ (1 << np.arange(9))[:, None]:
        P[codes, flipped] = weights[flipped] / (weights + weights[flipped]) / 9
    P += np.diag(1 - P.sum(axis=1))
    expected = runs * np.linalg.matrix_power(P, updates)[0]

    rng = np.random.default_rng(1)
    ends = [ising_dynamics.glauber(states[:1], beta, h, [updates / 9], rng) for _ in range(runs)]
    seen = np.bincount((np.reshape(ends, (runs, 9)) < 0) @ (1 << np.arange(9)), minlength=512)
    common = expected >= 5
    pooled = [[*counts[common], counts[~common].sum()] for counts in (seen, expected)]
    assert stats.chisquare(*pooled).pvalue > 1e-4


def test_a_sweep_misses_the_sites_that_random_choice_misses():
    # The field turns every visited site down. A scan would leave none up.
    run = ising_dynamics.from_both_extremes(250, 0, -50, 1, np.random.default_rng(2))
    assert within(Proportion(run.are_up(1)[0].sum(), 250**2), np.exp(-1))


def test_the_film_of_both_extremes_is_one_unbroken_run():
    starts = np.stack([np.ones((21, 21)), -np.ones((21, 21))])
    spins = ising_dynamics.glauber(starts, 0.42, 0.01, [0, 7, 120], np.random.default_rng(3))
    run = ising_dynamics.from_both_extremes(21, 0.42, 0.01, 120, np.random.default_rng(3))
    for sweep, pair in zip([0, 7, 120], spins, strict=True):
        assert np.array_equal(run.are_up(sweep), pair > 0)
        assert np.all(pair[0] >= pair[1])
        assert run.mean_spin[sweep] == pytest.approx(pair.mean(axis=(1, 2)))
        assert run.disagreement[sweep] == pytest.approx(np.mean(pair[0] != pair[1]))


def test_both_extremes_settle_on_the_enumerated_mean():
    found = ising_dynamics.mean_from_extremes(4, 0.3, 0.1, [0, 300], 2000, np.random.default_rng(6))
    assert found.value[0].tolist() == [1, -1]
    assert within(found[1], ising.exact_mean_spin(4, 0.3, 0.1))


def test_cold_lattices_look_calm_and_disagree():
    run = ising_dynamics.from_both_extremes(32, 0.7, 0, 100, np.random.default_rng(4))
    assert run.met_by is None
    assert np.all(run.mean_spin * [1, -1] > 0.9)


def test_hot_lattices_meet_by_the_fast_mixing_time():
    rng, sweeps = np.random.default_rng(5), ising.fast_mixing_sweeps(8, 0.1, 0.05)
    starts = np.stack([np.ones((8, 8)), -np.ones((8, 8))])
    ends = [ising_dynamics.glauber(starts, 0.1, 0, [sweeps], rng)[0] for _ in range(300)]
    assert Proportion(sum((up != down).any() for up, down in ends), 300).interval()[1] < 0.05
    assert ising.fast_mixing_sweeps(8, np.arctanh(1 / 4) + 1e-9, 0.05) is None


@pytest.mark.parametrize("side", [3, 4, 16, 32])
def test_the_transition_lies_on_the_exact_curves(side):
    betas = np.array([0, 0.2, 0.4, ising.CRITICAL_BETA, 0.5, 0.8, 1.5])
    found = ising_dynamics.transition(side, betas, np.random.default_rng(side), runs=32)
    assert within(found.energy, ising.kaufman_energy(side, betas))
    if side <= ising.LARGEST_ENUMERATED_SIDE:
        assert within(found.absolute_spin, ising.enumerated(side, betas).absolute_spin)
    else:
        assert within(found.absolute_spin[-2:], ising.yang_magnetisation(betas[-2:]))


def test_a_frozen_lattices_interval_allows_for_one_unseen_flip_of_all_its_spins():
    rng = np.random.default_rng(1)
    low, _ = ising_dynamics.mean_from_extremes(4, 20, 0, [1], 50, rng).interval()
    assert low[0, 0] == pytest.approx(1 - 2 * np.log(40) / 50)
