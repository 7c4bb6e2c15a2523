import numpy as np
import pytest

from core import families
from core.chains import Chain
from core.conductance import conditioned_law, mean_exit_time
from core.cuts import cut
from core.errors import InputError
from core.evolution import evolve
from core.graph_walks import simple_walk
from core.randomness import stream
from core.walkers import Stepper, simulate_exit_time, walk
from tests.chain_examples import completed, random_chain, two_states


def covers(estimate, truth, level=1 - 1e-9):
    low, high = estimate.interval(level)
    return np.all((low - 1e-12 <= truth) & (truth <= high + 1e-12))


@pytest.mark.parametrize("seed", range(8))
def test_a_crowd_follows_the_exact_law(seed):
    chain, inside = random_chain(seed, 7, density=0.3), np.arange(7) < 3
    crowd, run = walk(chain, 0, 40, 20_000, stream(seed, "walk")), evolve(chain, 0, 40)
    assert covers(crowd.share_in(inside), run.chance_in(inside))
    for t in 0, 1, 5, 39:
        assert covers(crowd.shares(t), run.laws[t])
        assert covers(crowd.mean_frequencies(t), run.averages[t])
        flows = chain.flows(run.laws[t]).toarray()
        assert covers(crowd.share_stepping(*np.indices((7, 7)), t), flows)


def test_frequencies_allow_for_a_state_never_seen():
    chain = two_states(1e-7)
    frequencies = walk(chain, 0, 50, 200, stream(1, "walk")).mean_frequencies(50)
    assert frequencies.value[1] == 0
    assert covers(frequencies, evolve(chain, 0, 50).averages[50], 0.95)


def test_a_longer_run_extends_a_shorter_one():
    short, long = (walk(random_chain(0, 5), 0, t, 9, stream(1, "walk")) for t in (100, 300))
    assert np.array_equal(short.paths, long.paths[:101])


@pytest.mark.parametrize("draw", [0, 0.999999999, np.nextafter(1, 0)])
def test_extreme_draws_take_possible_steps(draw):
    rounded = Chain(np.float32([[0.7, 0.2, 0.1], [0.1, 0.7, 0.2], [0.2, 0.1, 0.7]]))
    for chain in rounded, random_chain(0, 200, density=0.02):
        states = np.arange(chain.n)
        assert chain.P[states, Stepper(chain)(states, np.full(chain.n, draw))].min() > 0


@pytest.mark.parametrize(
    ("chain", "S"),
    [
        (simple_walk(families.barbell(10)), range(10)),
        (simple_walk(families.cycle(40)), range(20)),
        (simple_walk(families.star(6)), [0, 1]),
        (completed([[0, 0.9999], [0.5, 0]]), [0]),
    ],
)
def test_exit_times(chain, S):
    S = cut(chain, S)
    found = simulate_exit_time(chain, conditioned_law(chain, S), S.inside, 4000, stream(1, "exit"))
    assert covers(found, mean_exit_time(chain, S))
    assert not covers(found, 1.3 * mean_exit_time(chain, S), 0.95)


def test_an_endless_wait_is_refused():
    with pytest.raises(InputError, match="too many"):
        simulate_exit_time(two_states(1e-12), 0, np.array([True, False]), 10, stream(1, "exit"))
