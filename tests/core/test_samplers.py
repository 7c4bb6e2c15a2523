import numpy as np
import pytest

from core import families, sampler_runs
from core.covers import complete_bipartite
from core.errors import InputError
from core.estimates import Proportion
from core.graphs import Graph
from core.samplers import Gibbs, Metropolis, on_taller_peak, two_peaks
from tests.reference import check_reference

TRIANGLE = Graph.from_edges(3, [(0, 1), (1, 2), (0, 2)])
GRID = families.grid(4, 4)
TARGET = two_peaks(4, 0.2)
SAMPLERS = [Metropolis(GRID, TARGET, 4), Metropolis(GRID, TARGET, 6.5), Gibbs(TARGET)]
UPSIDE_DOWN = Metropolis(GRID, TARGET, 4, upside_down=True)


def within(estimate, exact):
    low, high = estimate.interval(1 - 1e-6)
    return np.all((low <= exact) & (exact <= high))


def test_the_upside_down_ratio_samples_the_reciprocal():
    check_reference(
        "metropolis-inverted",
        lambda pi: sampler_runs.histogram_limit(Metropolis(TRIANGLE, pi, 2, upside_down=True))[0],
    )
    reciprocal = 1 / TARGET.ravel()
    assert sampler_runs.histogram_limit(UPSIDE_DOWN) == pytest.approx(reciprocal / reciprocal.sum())


@pytest.mark.parametrize("sampler", [*SAMPLERS, Gibbs(np.arange(1, 28).reshape(3, 3, 3))])
def test_the_target_is_in_detailed_balance(sampler):
    flows = sampler.target[:, None] * sampler.chain.P.toarray()
    assert flows == pytest.approx(flows.T, abs=1e-15)
    assert sampler.chain.irreducible


def test_r_must_reach_the_largest_degree_and_more_removes_the_period():
    with pytest.raises(InputError, match="largest degree, 3"):
        Metropolis(Graph.from_edges(4, [(0, 1), (0, 2), (0, 3)]), np.ones(4), 2)
    bipartite = complete_bipartite(7, 7)
    assert [Metropolis(bipartite, np.ones(14), r).chain.period for r in (7, 8)] == [2, 1]


@pytest.mark.parametrize("target", [[1, 0, 1], [1, np.nan, 1], [1, 1], []])
def test_bad_targets_are_refused(target):
    with pytest.raises(InputError):
        Metropolis(TRIANGLE, target, 2)


@pytest.mark.parametrize("sampler", [*SAMPLERS, UPSIDE_DOWN])
def test_the_crowd_follows_the_exact_chain(sampler):
    run = sampler_runs.run(sampler, 1, 30, np.random.default_rng(1), walkers=4000)
    for t in (1, 30):
        law = np.linalg.matrix_power(sampler.chain.P.toarray(), t)[1]
        assert within(Proportion(np.bincount(run.states[t], minlength=16), 4000), law)
    f, times = np.arange(16.0) // 4, [0, 1, 5, 30]
    expected = sampler_runs.expected_running_mean(sampler, 1, f, 30)[times]
    assert within(run.crowd_mean(f, times), expected)


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_the_recorded_step_is_the_one_taken(sampler):
    run = sampler_runs.run(sampler, 0, 300, np.random.default_rng(2), walkers=3)
    steps = [run.step(t) for t in range(1, 301)]
    assert [step.after for step in steps] == run.states[1:, 0].tolist()
    assert run.moves(300) == sum(step.before != step.after for step in steps)
    assert sampler.step(15, 1 - 2**-53, 1 - 2**-53).after == 15


@pytest.mark.parametrize("drop", [False, True])
def test_time_averages_reach_their_limit_which_dropping_moves(drop):
    sampler, f = Metropolis(TRIANGLE, [1, 2, 7], 2), np.array([0.0, 0, 1])
    run = sampler_runs.run(sampler, 0, 5000, np.random.default_rng(3), walkers=400)
    limit = sampler_runs.histogram_limit(sampler, drop_rejected=drop)
    # The flows out of the three states are 0.1, 0.15 and 0.15.
    assert limit == pytest.approx([0.25, 0.375, 0.375] if drop else [0.1, 0.2, 0.7])
    assert within(run.crowd_mean(f, 5000, drop_rejected=drop), sampler_runs.expectation(limit, f))
    mean = run.running_mean(f, drop_rejected=drop)[77]
    assert run.histogram(77, drop_rejected=drop) @ f == pytest.approx(mean)


def test_the_block_surrounds_the_summit_that_is_twice_as_tall():
    target, block = two_peaks(10), on_taller_peak(10).reshape(10, 10)
    lowlands = target[0, -1]
    assert target[7, 7] - lowlands == pytest.approx(2 * (target[2, 2] - lowlands))
    assert block[6:9, 6:9].all() and block.sum() == 9


def test_the_peaks_stand_a_quarter_of_the_way_from_each_corner():
    target = two_peaks(10)
    floor = target[0, -1]
    assert (target[2, 2] - floor) / floor == pytest.approx(1 / 0.03)
    assert (target[7, 7] - floor) / floor == pytest.approx(2 / 0.03)
