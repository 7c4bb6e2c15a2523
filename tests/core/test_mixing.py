import json

import numpy as np
import pytest
from scipy import stats

from core import families
from core.chains import Chain
from core.errors import InputError
from core.evolution import evolve, worst_distances
from core.graph_walks import lazy_walk, simple_walk
from core.mixing import average_mixing_time, l1_distance, mixing_time, total_variation
from core.readers.transitions import read_transitions
from tests.chain_examples import completed, one_way_cycle, random_chain, two_states
from tests.reference import check_reference, public_file


def distances_by_hand(chain, steps):
    laws, total, P, found = np.eye(chain.n), 0, chain.P.toarray(), []
    for t in range(1, steps + 1):
        total, laws = total + laws, laws @ P
        found.append([np.abs(x - chain.stationary).sum(axis=1).max() for x in (laws, total / t)])
    return np.array(found).T * [[0.5], [1]]


def test_reference_values():
    def from_vertex(chain, t):
        return evolve(chain, 0, t).distances(chain.stationary).law[t]

    def by_hamming_weight(d):
        steps = np.arange(1, d + 1) / (2 * d)
        return completed(np.diag(steps[::-1], 1) + np.diag(steps, -1))

    check_reference("periodic-tv", lambda n, t: from_vertex(simple_walk(families.cycle(n)), t))
    check_reference("hypercube-tv", lambda d, t: from_vertex(by_hamming_weight(d), t))
    check_reference("two-state-slow-mixing-time", lambda a: mixing_time(two_states(a)).steps)


@pytest.mark.parametrize(
    ("name", "time", "make"),
    [
        ("periodic-cesaro-time", average_mixing_time, lambda n: simple_walk(families.cycle(n))),
        ("clique-cesaro-time", average_mixing_time, lambda n: simple_walk(families.clique(n))),
        ("two-state-cesaro-time", average_mixing_time, two_states),
        ("lazy-cycle-mixing-time", mixing_time, lambda n: lazy_walk(families.cycle(n))),
        ("barbell-lazy-mixing-time", mixing_time, lambda k: lazy_walk(families.barbell(k))),
        ("two-state-mixing-time", mixing_time, two_states),
    ],
)
def test_reference_times(name, time, make):
    check_reference(name, lambda epsilon, **size: time(make(**size), epsilon).steps)


def test_known_times():
    graphs = [families.named(family, 20) for family in ("clique", "cycle", "barbell")]
    assert [mixing_time(lazy_walk(graph)).steps for graph in graphs] == [2, 38, 76]
    assert mixing_time(Chain([[0.999, 0.001], [0.003, 0.997]])).steps == 275
    assert mixing_time(Chain([[1]])).steps == 0
    assert mixing_time(two_states(0.25), 0.125).steps == 2  # d(2) is exactly ε.
    nearly_split = Chain([[1, 1e-17], [3e-17, 1]])
    assert mixing_time(nearly_split).steps == pytest.approx(np.log(3) / 4e-17, rel=1e-9)
    # The average's distance is (1 − e⁻ˣ)/x, for x = 2at.
    x = 2e-12 * average_mixing_time(two_states(1e-12)).steps
    assert -np.expm1(-x) / x == pytest.approx(0.25, rel=1e-9)


def test_credit_ratings():
    chain = Chain(read_transitions(public_file("files/JLT.csv").read_bytes()).content.matrix)
    assert chain.stationary.tolist() == [0] * 7 + [1]
    times = [80.09502, 72.85285, 64.53547, 53.22534, 36.70755, 23.94245, 14.01525, 0]
    assert chain.absorption_times == pytest.approx(times, rel=1e-6)
    assert [mixing_time(chain, eps).steps for eps in (0.25, 0.01)] == [103, 274]


def test_published_chains():
    cases = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["inline_cases"]
    cases = [case for case in cases if case["kind"] == "transition matrix"]
    assert len(cases) >= 5
    for case in cases:
        chain = Chain(case["matrix"])
        published, computed = case["expected"]["published"], case["expected"]["computed"]
        laws = published.get("stationary_distributions") or [published["stationary"]]
        assert np.array(sorted(chain.stationary_laws.tolist())) == pytest.approx(
            np.array(sorted(laws))
        )
        assert [states.tolist() for states in chain.closed_classes] == computed["closed_classes"]
        assert (chain.irreducible, chain.period) == (computed["irreducible"], published["period"])
        # Whether a reducible chain counts as reversible is a matter of convention.
        if chain.irreducible and "is_reversible" in published:
            assert chain.reversible == published["is_reversible"]
        if (times := computed.get("mixing_time", "never")) == "never":
            assert mixing_time(chain).never
        else:
            assert {eps: mixing_time(chain, float(eps)).steps for eps in times} == times


def test_two_states_close_in_geometrically():
    chain, t = Chain([[0.9, 0.1], [0.3, 0.7]]), np.arange(20)
    assert worst_distances(chain, t).law == pytest.approx(0.75 * 0.6**t)
    assert [mixing_time(chain, eps).steps for eps in (0.25, 0.01)] == [3, 9]
    assert mixing_time(Chain([[1, 0, 0], [0.2, 0.5, 0.3], [0, 0, 1]])).never


def test_reasons_instead_of_numbers():
    even_cycle = simple_walk(families.cycle(8))
    assert mixing_time(even_cycle).never
    assert mixing_time(even_cycle, 0.55).steps == 3
    assert average_mixing_time(even_cycle, 0.5).steps == 9
    for time in mixing_time, average_mixing_time:
        assert time(Chain(np.eye(2))).never
        for chain in two_states(1e-100), lazy_walk(families.cycle(3000)):
            found = time(chain)
            assert found.steps is None and found.reason and not found.never
        with pytest.raises(InputError):
            time(even_cycle, 0)


@pytest.mark.parametrize(
    "chain",
    [
        *(random_chain(seed, 6, density=0.2) for seed in range(25)),
        *(simple_walk(families.named(family, 9)) for family in families.FAMILIES),
        one_way_cycle(7),
        completed(0.98 * one_way_cycle(5).P.toarray()),
        random_chain(0, 300, density=0.01),
    ],
)
def test_both_times_against_stepping(chain):
    if len(chain.closed_classes) > 1:
        assert mixing_time(chain).never
        return
    steps = 1500 if chain.n < 100 else 120
    law, average = distances_by_hand(chain, steps)
    assert np.diff(law).max() < 1e-12
    for eps in 0.031, 0.11, 0.26, 0.49:
        for time, distances in (mixing_time, law), (average_mixing_time, average):
            found, close = time(chain, eps).steps, np.flatnonzero(distances <= eps) + 1
            assert found == close[0] if len(close) else found is None or found > steps
    times = np.array([100, 1, 2, 37, 37])
    worst = worst_distances(chain, times)
    assert worst.law == pytest.approx(law[times - 1], abs=1e-11)
    assert worst.average == pytest.approx(average[times - 1], abs=1e-11)


@pytest.mark.parametrize("n", [12, 41])
def test_the_search_skips_no_dip_of_the_running_average(n):
    # A walk that nearly keeps time brings the average close once a lap, and then away again.
    chain = completed(0.999 * one_way_cycle(n).P.toarray())
    average = distances_by_hand(chain, 4 * n)[1]
    for eps in np.geomspace(1.01 * average.min(), 1.45, 20):
        assert average_mixing_time(chain, eps).steps == np.argmax(average <= eps) + 1


def test_sparse_steps_reach_past_the_dense_limit():
    weight = np.arange(1, 13) / 24
    by_weight = completed(np.diag(weight[::-1], 1) + np.diag(weight, -1))
    distances = total_variation(evolve(by_weight, 0, 40).laws, stats.binom.pmf(range(13), 12, 0.5))
    found = mixing_time(lazy_walk(families.hypercube(12)), 0.9)
    assert found.steps == np.argmax(distances <= 0.9)


def test_the_running_average_is_nearly_stationary_whatever_the_period():
    chain, t = one_way_cycle(5), np.arange(1, 201)
    run = evolve(chain, 0, 200)
    change = run.averages[1:] @ chain.P - run.averages[1:]
    assert change == pytest.approx((run.laws[1:] - run.laws[0]) / t[:, None])
    assert np.all(np.abs(change).sum(axis=1) <= 2 / t + 1e-12)
    assert run.averages[200] == pytest.approx(chain.stationary)
    flip = evolve(one_way_cycle(2), 0, 3).distances(np.full(2, 0.5))
    assert flip.average[2:] == pytest.approx([0, 1 / 3])


def test_every_start_tends_to_pi_and_l1_is_twice_the_excess():
    chain = random_chain(3, 6)
    for start in range(6):
        laws = evolve(chain, start, 200).laws
        assert laws[-1] == pytest.approx(chain.stationary)
        excess = np.maximum(laws - chain.stationary, 0).sum(axis=1)
        assert l1_distance(laws, chain.stationary) == pytest.approx(2 * excess)


@pytest.mark.parametrize("reversible", [True, False])
def test_paths_look_the_same_backwards_under_detailed_balance(reversible):
    chain, path = random_chain(0, 5, reversible=reversible), np.array([0, 3, 3, 1, 4, 2])
    there, back = (
        chain.stationary[x[0]] * chain.P[x[:-1], x[1:]].prod() for x in (path, path[::-1])
    )
    assert chain.reversible == np.isclose(there, back, atol=0) == reversible


@pytest.mark.parametrize("start", [-1, 2, 0.5, [0.5, 0.6], [1.0], [np.nan, 1]])
def test_bad_starts_are_refused(start):
    with pytest.raises(InputError):
        evolve(two_states(0.5), start, 1)
