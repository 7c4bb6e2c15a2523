import numpy as np
import pytest
from scipy import sparse

from core import families, graph_walks
from core.chains import Chain
from core.errors import InputError
from core.graph_walks import WALKS, lazy_walk, max_degree_walk, simple_walk, uniform_walk
from core.graphs import Graph
from core.visits import visit_matrix
from tests.chain_examples import completed, one_way_cycle, random_chain
from tests.reference import check_reference


def test_reference_values():
    check_reference("stationary-nonreversible", lambda P: Chain(P).stationary[0])
    check_reference(
        "stationary-nearly-decomposable", lambda off_diagonal: completed(off_diagonal).stationary[0]
    )
    check_reference("reducible-absorption", lambda P, start: Chain(P).limit(start)[4])


@pytest.mark.parametrize("P", [[[1, 1e-17], [3e-17, 1]], [[0.9, 0.1], [0.3, 0.7]]])
def test_two_states(P):
    assert Chain(P).stationary == pytest.approx([0.75, 0.25], rel=1e-13)


def test_several_closed_classes():
    chain = Chain([[1, 0, 0], [0.2, 0.5, 0.3], [0, 0, 1]])
    assert chain.stationary_laws.tolist() == [[1, 0, 0], [0, 0, 1]]
    assert chain.limit(1) == pytest.approx([0.4, 0, 0.6])
    assert chain.absorption_times == pytest.approx([0, 2, 0])
    with pytest.raises(InputError, match="2 closed classes"):
        chain.flows()
    with pytest.raises(InputError, match="never leaves"):
        chain.exit_times(np.array([True, True, False]))


def test_a_reducible_chain_can_have_one_stationary_law():
    chain = Chain([[0.5, 0.5], [0, 1]])
    assert not chain.irreducible
    assert chain.stationary.tolist() == [0, 1]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_rounded_rows_are_accepted(dtype):
    P = np.array([[0.7, 0.2, 0.1], [0.1, 0.7, 0.2], [0.2, 0.1, 0.7]], dtype)
    assert Chain(P).stationary == pytest.approx(1 / 3, rel=1e-12)


@pytest.mark.parametrize(
    "P",
    [[], [[1, 0]], [[1], [1, 0]], [["a"]], [[np.nan]], [[np.inf]], [[0]], [[2, -1], [0, 1]], 1],
)
def test_bad_matrices_are_refused(P):
    with pytest.raises(InputError):
        Chain(P)


def test_a_stored_zero_is_no_step_and_the_input_is_untouched():
    P = sparse.csr_array(([1.0, 0.0, 0.0, 1.0], [0, 1, 0, 1], [0, 2, 4]))
    assert len(Chain(P).closed_classes) == 2
    assert P.nnz == 4


@pytest.mark.parametrize("seed", range(40))
def test_structure_against_matrix_powers(seed):
    chain = random_chain(seed, n=7, density=0.13)
    P, n = chain.P.toarray(), chain.n
    possible = np.array([np.linalg.matrix_power(P, t) > 0 for t in range(3 * n)])
    reaches = possible.any(axis=0)
    assert np.array_equal(chain.class_of[:, None] == chain.class_of, reaches & reaches.T)
    assert np.array_equal(chain.transient, (reaches & ~reaches.T).any(axis=1))
    for x in range(n):
        assert chain.periods[chain.class_of[x]] == np.gcd.reduce(np.flatnonzero(possible[:, x, x]))
    limits = (np.eye(n) + P) / 2
    for _ in range(40):
        limits = limits @ limits
        limits /= limits.sum(axis=1, keepdims=True)
    assert np.array([chain.limit(x) for x in range(n)]) == pytest.approx(limits, abs=1e-9)
    assert chain.absorption_times == pytest.approx(
        np.where(chain.transient, 1 + P @ chain.absorption_times, 0)
    )
    assert chain.balance_rank == np.linalg.matrix_rank(np.column_stack([P - np.eye(n), np.ones(n)]))


def test_the_rank_lemma_gives_pi():
    chain = random_chain(1, n=6)
    B = np.column_stack([chain.P.toarray() - np.eye(6), np.ones(6)])[:, 1:]
    assert chain.stationary == pytest.approx(np.linalg.inv(B)[-1])


def test_stationary_without_detailed_balance():
    chain = one_way_cycle(3)
    assert (chain.period, chain.reversible) == (3, False)
    assert chain.flows().toarray() == pytest.approx(np.roll(np.eye(3), 1, axis=1) / 3)
    assert not Chain([[0, 0.6, 0.4], [0.4, 0, 0.6], [0.6, 0.4, 0]]).reversible


def test_closed_classes_repeat_together_after_the_lcm_of_their_periods():
    assert Chain(sparse.block_diag([one_way_cycle(4).P, one_way_cycle(6).P])).period == 12


def test_visit_matrix_is_the_inverse():
    Q = np.random.default_rng(0).random((11, 11)) / 12
    assert visit_matrix(Q, 1 - Q.sum(axis=1)) == pytest.approx(np.linalg.inv(np.eye(11) - Q))


@pytest.mark.parametrize("link", [0.1, 1e-8, 1e-18])
def test_large_nearly_decomposable_chain_without_balance(link):
    moves = np.kron(np.eye(2), one_way_cycle(150).P.toarray() / 2)
    moves[0, 150], moves[150, 0] = link, 3 * link
    assert completed(moves).stationary == pytest.approx(np.repeat([0.75, 0.25], 150) / 150, 1e-9)


@pytest.mark.parametrize("jumps", [[1, 77, 1234, 2999], [1, -2]])
def test_large_sparse_chain_without_balance(jumps):
    # Every state has as many steps in as out, so π is in proportion to the time held there.
    n, states = 6000, np.arange(6000)
    edges = np.vstack([np.column_stack([states, (states + jump) % n]) for jump in jumps])
    leaving = np.random.default_rng(0).uniform(0.2, 1, n)
    steps = simple_walk(Graph.from_edges(n, edges, directed=True)).P
    chain = Chain(sparse.diags_array(leaving) @ steps + sparse.diags_array(1 - leaving))
    assert chain.stationary == pytest.approx(1 / leaving / np.sum(1 / leaving), rel=1e-7)


def test_a_drift_beyond_the_range_of_a_double():
    chain = completed(0.1 * np.eye(500, k=-1) + 0.9 * np.eye(500, k=1))
    assert chain.reversible
    assert chain.stationary[-2:] == pytest.approx([8 / 81, 8 / 9])


@pytest.mark.parametrize("family", families.FAMILIES)
def test_graph_walks(family):
    graph = families.named(family, 12)
    m, simple = len(graph.edges), simple_walk(graph)
    assert simple.stationary == pytest.approx(graph.degrees / (2 * m))
    assert simple.flows().data == pytest.approx(1 / (2 * m))
    assert simple.period == (1 if family in ("clique", "barbell") else 2)
    assert lazy_walk(graph).stationary == pytest.approx(simple.stationary)
    assert max_degree_walk(graph).stationary == pytest.approx(1 / graph.n)
    assert max_degree_walk(graph).moves.data == pytest.approx(1 / (2 * graph.degrees.max()))
    for chain in lazy_walk(graph), max_degree_walk(graph):
        assert chain.is_lazy and chain.period == 1
        assert chain.reversible
        assert chain.flows().toarray() == pytest.approx(chain.flows().toarray().T)


def test_odd_cycles_have_no_period_and_isolated_vertices_hold():
    assert simple_walk(families.cycle(5)).period == 1
    assert uniform_walk(families.cycle(8), 2).period == 2
    for make in WALKS.values():
        assert make(Graph.from_edges(3, [(0, 1)])).P[2, 2] == 1
        assert len(make(Graph.from_edges(2, [])).classes) == 2
    with pytest.raises(InputError, match="largest degree"):
        uniform_walk(families.star(4), 2)


def test_a_walk_on_the_roamable_part_is_irreducible():
    edges = [(0, 1), (2, 3), (3, 4), (4, 2), (4, 5)]
    for directed, names in (False, ["2", "3", "4", "5"]), (True, ["2", "3", "4"]):
        part = graph_walks.roamable_part(Graph.from_edges(6, edges, directed=directed))
        assert part.names == names
        assert simple_walk(part).irreducible
    with pytest.raises(InputError, match="No two vertices"):
        graph_walks.roamable_part(Graph.from_edges(3, [(0, 1), (1, 2)], directed=True))


def test_groups_run_outwards_from_the_start():
    assert graph_walks.outward_groups(families.path(6), 5, 3).tolist() == [2, 2, 1, 1, 0, 0]
    assert graph_walks.outward_groups(families.path(5), 2, 5).tolist() == [3, 1, 0, 2, 4]
