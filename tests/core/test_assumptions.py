import itertools

import numpy as np
import pytest

from core.assumptions import ChebyshevTight, Coins, MarkovTight, log_binned, unequal_coins
from core.errors import InputError
from core.logspace import Exp
from tests.reference import check_reference


def test_reference():
    check_reference(
        "poisson-binomial-upper",
        lambda n, means, k: Exp(unequal_coins(n, 0.5, spread=1).log_tail(k)),
    )


def test_the_law_matches_every_outcome_listed():
    biases, ranges = np.array([0.1, 0.5, 0.7, 0.25]), np.array([3, 1, 4, 3])
    expected = np.zeros(12)
    for heads in itertools.product([0, 1], repeat=4):
        expected[ranges @ heads] += np.prod(np.where(heads, biases, 1 - biases))
    np.testing.assert_allclose(np.exp(Coins(biases, ranges).log_masses), expected)


def test_tails_go_beyond_a_double():
    assert unequal_coins(3000, 0.5).log_tail(2900) == pytest.approx(-1644.177645, abs=1e-6)


@pytest.mark.parametrize(
    "law",
    [
        *(unequal_coins(30, 0.3, spread=0.8, widest=4, dependence=d) for d in (0, 0.2, 1)),
        MarkovTight(1, 4),
        MarkovTight(2, 2),
        ChebyshevTight(1, 3),
    ],
)
@pytest.mark.parametrize("tail", ["upper", "lower", "both"])
def test_samples_follow_the_law(law, tail):
    draws = law.sample(20_000, np.random.default_rng(1))
    low, high = law.tail_estimate(law.values, tail, draws).interval(1 - 1e-7)
    exact = np.exp(law.log_tail(law.values, tail))
    assert np.all((low <= exact) & (exact <= high))
    assert law.mean == pytest.approx(law.values @ np.exp(law.log_masses))


def test_bounds_hold_wherever_they_apply():
    rng = np.random.default_rng(2)
    for dependence in [0, 0, 0.01, 1] * 15:
        n, p, widest = rng.integers(1, 80), rng.uniform(0.01, 0.99), rng.integers(1, 10)
        coins = unequal_coins(n, p, spread=rng.random(), widest=widest, dependence=dependence)
        exact = coins.log_tail(coins.values)
        for bound in coins.bounds(coins.values).values():
            assert np.all((bound.log >= exact - 1e-12)[bound.applies])


def test_dependence_breaks_hoeffding_but_not_chebyshev():
    copies = unequal_coins(100, 0.5, dependence=1)
    found = copies.bounds(100)
    assert copies.log_tail(100, "both") == pytest.approx(0)
    assert found["hoeffding"].log == pytest.approx(-50)
    assert not found["hoeffding"].applies
    assert "independence" in found["hoeffding"].reason
    assert found["chebyshev"].applies
    assert copies.variance == pytest.approx(2500)


@pytest.mark.parametrize("a", [1, 1.1, 7 / 3, 1000])
def test_the_tight_laws_meet_their_bounds(a):
    markov, chebyshev = MarkovTight(1, a), ChebyshevTight(1, a)
    assert markov.log_tail(a) == pytest.approx(markov.bounds(a)["markov"].log)
    assert chebyshev.log_tail(a, "both") == pytest.approx(chebyshev.bounds(a)["chebyshev"].log)
    assert chebyshev.variance == pytest.approx(1)


def test_impossible_laws_are_refused():
    with pytest.raises(InputError, match="μ ≤ a"):
        MarkovTight(2, 1)
    with pytest.raises(InputError, match="whole"):
        Coins([0.5], [1.5])


def test_bins_gather_neighbouring_masses():
    centres, logs, width = log_binned(np.log([0.1, 0.2, 0.3, 0.15, 0.25]), most=3)
    assert (centres.tolist(), width) == ([0.5, 2.5, 4.5], 2)
    assert np.exp(logs) == pytest.approx([0.3, 0.45, 0.25])
