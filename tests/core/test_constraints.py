import itertools

import networkx as nx
import numpy as np
import pytest

from core import constraints
from core.constraint_chains import solution_chain
from core.constraint_dynamics import coupled_pair, crowd, meetings
from core.constraints import colourings, independent_sets, vertex_covers
from core.errors import InputError
from core.estimates import Proportion
from core.graphs import Graph
from core.mixing import mixing_time
from tests.reference import check_reference


def graph_of(network):
    return Graph(nx.to_scipy_sparse_array(network, dtype=float))


def within(estimate, exact):
    low, high = estimate.interval(1 - 1e-7)
    return np.all((low <= exact) & (exact <= high))


PAW = Graph.from_edges(4, [(0, 1), (1, 2), (0, 2), (2, 3)])
PROBLEMS = [colourings(PAW, 4), independent_sets(PAW), vertex_covers(PAW, 1.3)]
both_dynamics = pytest.mark.parametrize("dynamics", ["metropolis", "glauber"])


def test_reference_value():
    def steps(graph, n, q, epsilon):
        exact = solution_chain(colourings(graph_of(nx.path_graph(n)), q), "glauber")
        return mixing_time(exact.chain, epsilon).steps

    check_reference("colouring-glauber-mixing-time", steps)


@both_dynamics
@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_chain_against_its_definition(problem, dynamics):
    weight = {
        x: problem.weights[list(x)].prod()
        for x in itertools.product(range(problem.q), repeat=4)
        if all(problem.allowed[x[u], x[v]] for u, v in PAW.edges)
    }
    states = list(weight)
    P = np.zeros((len(states), len(states)))
    for (i, x), v in itertools.product(enumerate(states), range(4)):
        options = [y for c in range(problem.q) if (y := (*x[:v], c, *x[v + 1 :])) in weight]
        for y in options:
            redraw = weight[y] / sum(weight[z] for z in options)
            accept = min(1, weight[y] / weight[x]) / problem.q
            P[i, states.index(y)] += (redraw if dynamics == "glauber" else accept) / 4
    P += np.diag(1 - P.sum(axis=1))

    exact = solution_chain(problem, dynamics)
    assert list(map(tuple, exact.solutions)) == states
    assert exact.chain.P.toarray() == pytest.approx(P, abs=1e-14)
    assert exact.target == pytest.approx(exact.chain.stationary)


@both_dynamics
@pytest.mark.parametrize("problem", PROBLEMS)
def test_walkers_follow_the_exact_law_alone_and_coupled(problem, dynamics):
    exact, rng, times = solution_chain(problem, dynamics), np.random.default_rng(1), [2, 9]
    starts = exact.solutions[[0, -1]]

    def follow(rows, law):
        hits = (rows[:, None] == exact.solutions).all(axis=2).sum(axis=0)
        return hits.sum() == len(rows) and within(Proportion(hits, len(rows)), law)

    for t in times:
        assert follow(crowd(problem, dynamics, starts[0], t, 20000, rng), exact.law(starts[0], t))
    pairs = [coupled_pair(problem, dynamics, starts, 4, rng) for _ in range(1200)]
    for rows, start in zip(np.swapaxes(pairs, 0, 1), starts, strict=True):
        assert follow(rows, exact.law(start, 4))
    to_target, between = exact.distances(starts, 9)
    first, second = (exact.law(start, 9) for start in starts)
    assert to_target[9] == pytest.approx(np.abs(first - exact.target).sum() / 2)
    assert between[9] == pytest.approx(np.abs(first - second).sum() / 2)
    apart = meetings(problem, dynamics, starts, 9, 5000, rng).apart(np.arange(10))
    assert np.all(apart.interval(1 - 1e-7)[1] >= between)


@both_dynamics
def test_with_no_edges_pairs_meet_when_every_vertex_has_been_picked(dynamics):
    problem, t = colourings(Graph.from_edges(2, []), 3), np.arange(1, 12)
    starts = constraints.distant_colourings(problem)
    found = meetings(problem, dynamics, starts, 11, 5000, np.random.default_rng(2))
    assert within(found.apart(t), 2.0 ** (1 - t))


@both_dynamics
def test_too_few_colours_freeze_the_chain(dynamics):
    triangle = graph_of(nx.complete_graph(3))
    problem = colourings(triangle, 3)
    exact, starts = solution_chain(problem, dynamics), constraints.distant_colourings(problem)
    assert exact.reachable(starts[0]) == 1
    assert exact.distances(starts, 50)[0] == pytest.approx(5 / 6)
    assert mixing_time(exact.chain).never
    assert meetings(problem, dynamics, starts, 50, 9, np.random.default_rng(3)).apart(50).value == 1
    enough = colourings(triangle, 4)
    assert solution_chain(enough, dynamics).reachable(starts[0]) == 24
    assert solution_chain(colourings(triangle, 2), dynamics) is None
    assert constraints.distant_colourings(colourings(triangle, 2)) is None


@both_dynamics
def test_jerrums_time_bounds_mixing_and_meeting(dynamics):
    small = solution_chain(colourings(graph_of(nx.cycle_graph(4)), 5), dynamics)
    assert mixing_time(small.chain, 0.05).steps <= constraints.jerrum_time(4, 2, 5, 0.05, dynamics)
    problem = colourings(graph_of(nx.random_regular_graph(4, 40, seed=1)), 9)
    time = constraints.jerrum_time(40, problem.max_degree, 9, 0.05, dynamics)
    starts = constraints.distant_colourings(problem)
    found = meetings(problem, dynamics, starts, time, 300, np.random.default_rng(4))
    assert found.apart(time).interval()[1] < 0.05
    assert constraints.jerrum_time(40, 4, 8, 0.05, dynamics) is None


def test_starts_are_solutions_and_far_apart():
    grid = graph_of(nx.grid_2d_graph(9, 9))
    for problem, find in [
        (colourings(grid, 2), constraints.distant_colourings),
        (independent_sets(grid), constraints.distant_independent_sets),
    ]:
        starts = find(problem)
        assert problem.are_solutions(starts)
        assert np.all(starts[0] != starts[1])
    assert constraints.solutions(colourings(grid, 5)) is None


@pytest.mark.parametrize("start", [[0, 0, 1, 2], [0, 1, 2], [0, 1, 2, 4], [0, 1, 2, -1]])
def test_a_start_that_is_no_solution_is_refused(start):
    with pytest.raises(InputError):
        crowd(PROBLEMS[0], "glauber", np.array(start), 1, 1, np.random.default_rng(5))
