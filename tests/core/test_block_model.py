import numpy as np
import pytest
from scipy import optimize, sparse, stats

from core import block_model as model
from core import eigen, planted
from core.errors import InputError
from core.estimates import Mean, Proportion
from core.graphs import Graph
from core.partitions import accuracy, chance_accuracy
from tests.reference import check_reference


def rng(seed=0):
    return np.random.default_rng(seed)


@pytest.mark.parametrize(
    "name", ["sbm-lambda-2-loops", "sbm-lambda-2-loopless", "sbm-disassortative"]
)
def test_reference_eigenvalues(name):
    check_reference(
        name,
        lambda sizes, p, q, loops: model.expected_eigenvalues(sum(sizes), p, q, loops=loops)[1],
    )


def test_reference_values():
    def unequal(sizes, p, q, loops):
        expected = model.expected_adjacency(np.repeat([1, -1], sizes), p, q, loops=loops)
        return eigen.largest(expected, 2).values[1]

    def boundary(signal):
        return lambda b: optimize.brentq(lambda a: signal(a, b) - 1, b, 99, xtol=1e-13)

    def majority(block_size, p, q):
        return np.exp(model.log_majority_error(2 * block_size, p, q))

    check_reference("sbm-unequal", unequal)
    check_reference("kesten-stigum-boundary", boundary(model.kesten_stigum_signal))
    check_reference("exact-recovery-boundary", boundary(model.exact_recovery_signal))
    check_reference("dense-overlap", model.limit_overlap)
    check_reference("dense-accuracy", model.limit_accuracy)
    check_reference("majority-error", majority)
    check_reference("majority-error-1e-300", majority)
    check_reference(
        "expected-isolated", lambda sizes, p, q: model.expected_isolated(sum(sizes), p, q)
    )


def test_each_pair_is_an_edge_with_its_own_chance():
    random, trials = rng(), 1500
    surplus = np.zeros((6, 6))
    for _ in range(trials):
        draw = model.draw(6, random, ceiling=0.6)
        surplus += draw.graph(0.5, 0.1).adjacency - model.expected_adjacency(draw.signs, 0.5, 0.1)
    assert np.abs(surplus).max() < 4.5 * np.sqrt(trials / 4)


def test_a_sparse_draw_is_a_simple_graph_of_the_right_size():
    draw = model.draw(4000, rng(), ceiling=0.005)
    adjacency = draw.graph(0.005, 0.001).adjacency
    assert abs(adjacency.nnz / 2 - 23990) < 4 * 154.6
    assert len(draw.marks) < 2 * 23990
    assert (adjacency.max(), adjacency.diagonal().sum(), (adjacency != adjacency.T).nnz) == (
        1,
        0,
        0,
    )
    assert (draw.graph(0.005, 0.002).adjacency - adjacency).min() == 0


def test_a_seed_keeps_its_graph_so_that_links_keep_their_pictures():
    edges = model.draw(8, rng(), ceiling=0.7).graph(0.6, 0.2).edges
    assert edges.tolist() == [
        [0, 4],
        [0, 5],
        [1, 2],
        [2, 6],
        [2, 7],
        [3, 6],
        [3, 7],
        [4, 5],
        [5, 6],
        [6, 7],
    ]


@pytest.mark.parametrize("sizes", [[3, 3], [1, 3, 2], [5], [1, 1, 1]], ids=str)
@pytest.mark.parametrize(("p", "q"), [(0.5, 0.1), (0.2, 1), (0, 0.6)])
def test_a_sample_gives_each_pair_its_own_chance(sizes, p, q):
    random, trials = rng(), 300
    graphs = [model.sample(sizes, p, q, random) for _ in range(trials)]
    blocks = graphs[0].labels.astype(int)
    assert np.bincount(blocks).tolist() == sizes
    chance = np.where(blocks[:, None] == blocks, p, q) * (1 - np.eye(len(blocks)))
    share = np.mean([graph.adjacency.toarray() for graph in graphs], axis=0)
    assert np.all(np.abs(share - chance) <= 4.5 * np.sqrt(chance * (1 - chance) / trials))
    assert np.array_equal(share, share.T)


def test_a_large_sample_has_binomial_degrees_and_splits_as_a_draw_does():
    n, p, q = 30_000, 18 / 30_000, 2 / 30_000
    graph = model.sample([n // 2] * 2, p, q, rng())
    assert graph.degrees.mean() == pytest.approx(10, abs=0.11)
    assert graph.degrees.var() == pytest.approx(10, abs=0.4)
    found = planted.sign_split(planted.adjacency_vector(graph))
    drawn = planted.recover(model.draw(n, rng(), ceiling=p), p, q)
    assert accuracy(graph.labels, found) == pytest.approx(drawn.accuracy, abs=0.003)


@pytest.mark.parametrize("n", [200, 12_000])
def test_twin_components_are_told_apart(n):
    twin = model.sample([n], 25 / n, 0, rng()).adjacency
    vector = planted.adjacency_vector(Graph(sparse.block_diag([twin, twin], format="csr")))
    assert accuracy(np.arange(2 * n) // n, planted.sign_split(vector)) == 1


def test_impossible_models_are_refused():
    for sizes in [], [3, 0]:
        with pytest.raises(InputError, match="block"):
            model.sample(sizes, 0.5, 0.1, rng())
    for q in -0.1, 1.1, np.nan:
        with pytest.raises(InputError, match="between"):
            model.sample([2, 2], 0.5, q, rng())
    with pytest.raises(InputError, match="even"):
        model.draw(7, rng())
    with pytest.raises(InputError, match="between"):
        model.draw(8, rng(), ceiling=0.1).graph(0.2, 0.1)
    with pytest.raises(InputError, match="signal"):
        model.rates(3, 4, logarithmic=False)


@pytest.mark.parametrize(("p", "q"), [(0.5, 0.1), (0.1, 0.5)])
def test_the_sign_split_is_exact_on_the_expected_matrix(p, q):
    signs = model.draw(20, rng()).signs
    expected = model.expected_adjacency(signs, p, q)
    ones, blocks, rest = model.expected_eigenvalues(20, p, q)
    assert np.linalg.eigvalsh(expected) == pytest.approx(sorted([ones, blocks] + 18 * [rest]))
    vector = planted.adjacency_vector(Graph(sparse.csr_array(expected)), q > p)
    assert accuracy(signs, planted.sign_split(vector)) == 1


@pytest.mark.parametrize("n", [20, 300, 600])
@pytest.mark.parametrize(("p", "q"), [(1, 0), (0.7, 0), (0, 0.7), (0, 1)])
@pytest.mark.parametrize("method", [planted.adjacency_vector, planted.bethe_vector])
def test_perfect_blocks_are_found(n, p, q, method):
    assert planted.recover(model.draw(n, rng()), p, q, method).errors == 0


@pytest.mark.parametrize("p", [0.0, 1.0])
@pytest.mark.parametrize("q", [0.0, 1.0])
def test_formulas_at_the_corners(p, q):
    assert model.limit_accuracy(300, p, q) == (0.5 if p == q else 1)
    assert np.isfinite(
        [model.limit_eigenvalue(300, p, q), model.limit_bulk_share(5, 300, p, q)]
    ).all()
    assert planted.simulate(300, p, q, 2, rng()).accuracy.value[0] == pytest.approx(
        0.5 if p == q else 1, abs=0.1
    )


def test_accuracy_follows_its_limit_law_on_both_sides():
    n, p, q = 600, 0.5, np.array([0.3, 0.42, 0.5, 0.58])
    found = planted.simulate(n, p, q, 8, rng())
    expected = np.maximum(model.limit_accuracy(n, p, q), chance_accuracy(n))
    low, high = found.accuracy.interval(0.999)
    assert np.all((low <= expected) & (expected <= high) & (low < high))
    assert found.all_right.hits.tolist() == [8, 0, 0, 0]
    assert found.accuracy[0].interval()[1] == 1


@pytest.mark.parametrize("s", [0.5, 1, 4])
def test_two_q_have_each_signal(s):
    below, above = model.q_at_signal(600, 0.3, s)
    assert below < 0.3 < above
    assert model.signal(600, 0.3, np.array([below, above])) == pytest.approx(s)


@pytest.mark.parametrize("q", [0.2, 0.42, 0.49, 0.6])
def test_the_spectrum_follows_its_limit_laws(q):
    n, p = 800, 0.5
    draw = model.draw(n, rng())
    found = planted.spectrum(draw, p, q)
    assert found.largest + found.splitting + found.bulk.sum() == pytest.approx(0, abs=1e-8)
    # An outlier's standard deviation is at most √(2·p(1−p)) = 0.71.
    assert found.splitting == pytest.approx(model.limit_eigenvalue(n, p, q), abs=2.5)
    assert planted.noise_norm(draw, p, q) == pytest.approx(model.bulk_edge(n, p, q), rel=0.03)
    fit = stats.kstest(found.bulk, lambda x: model.limit_bulk_share(x, n, p, q))
    assert fit.statistic < 0.01


def test_davis_kahan():
    random = rng()
    for _ in range(30):
        n, (q, p) = 2 * random.integers(2, 120), np.sort(random.random(2))
        draw = model.draw(n, random)
        found = planted.recover(draw, p, q)
        assert found.sine <= model.davis_kahan(n, p, q, planted.noise_norm(draw, p, q))
        assert found.errors / n <= found.sine**2 + 1e-12
        assert found.sine**2 + found.overlap == pytest.approx(1)
    gap = np.diff(np.linalg.eigvalsh(model.expected_adjacency(np.repeat([1, -1], 10), 0.5, 0.2)))
    assert model.davis_kahan(20, 0.5, 0.2, 1.5) == pytest.approx(2 * 1.5 / gap[-2:].min())
    assert model.davis_kahan(10, 0.5, 0, 1) is model.davis_kahan(10, 0.2, 0.5, 1) is None


def test_rates_have_the_signal_asked_for():
    strengths = np.linspace(0, 3, 7)
    sparse, dense = (model.rates(3, strengths, logarithmic=flag) for flag in (False, True))
    assert model.kesten_stigum_signal(*sparse) == pytest.approx(strengths)
    assert model.exact_recovery_signal(*dense) == pytest.approx(strengths)
    assert np.add(*sparse) == pytest.approx(6) and np.add(*dense) == pytest.approx(6)


def test_chances_are_rates_over_n_or_times_ln_n_over_n():
    assert model.chances(100, 4, 1, logarithmic=False) == pytest.approx((0.06, 0.02))
    assert model.chances(100, 5, 2, logarithmic=True) == pytest.approx(
        np.array([9, 1]) * np.log(100) / 100
    )


def test_the_limit_laws_are_centred_on_minus_p():
    assert model.limit_bulk_share(-0.5, 100, 0.5, 0.3) == 0.5
    assert model.limit_eigenvalue(100, 0.5, 0.5) == pytest.approx(10 - 0.5)
    assert model.limit_eigenvalue(100, 1.0, 0.0) == model.expected_eigenvalues(100, 1, 0)[1]


def test_what_a_recovery_reports():
    found = planted.recover(model.draw(200, rng()), 1, 0)
    assert found.entries == pytest.approx(found.signs)
    assert found.signs[found.order].tolist() == 100 * [1] + 100 * [-1]
    assert found.concentration == pytest.approx(0.01)
    weak = planted.recover(model.draw(200, rng()), 0.5, 0.4)
    assert weak.accuracy == pytest.approx(accuracy(weak.signs, weak.vector > 0))
    assert weak.accuracy < 1


def test_the_bethe_hessian_works_where_the_adjacency_matrix_fails():
    n = 10_000
    p, q = 5.3 / n, 0.7 / n
    plain = planted.simulate(n, p, q, 4, rng()).accuracy
    bethe = planted.simulate(n, p, q, 4, rng(), planted.bethe_vector).accuracy
    assert plain.value < 0.7 < bethe.interval()[0]


def test_the_informed_vote_against_simulation():
    n, random, trials = 500, rng(), 200
    p, q = model.chances(n, 3, 0.7, logarithmic=True)
    right = np.empty((trials, n), bool)
    for trial in range(trials):
        draw = model.draw(n, random, ceiling=p)
        votes = draw.graph(p, q).adjacency @ draw.signs + random.uniform(-0.5, 0.5, n)
        right[trial] = votes * draw.signs > 0
    low, high = Mean.of(right.mean(axis=1)).interval(0.999)
    assert low < model.majority_accuracy(n, p, q) < high
    low, high = Proportion(right.all(axis=1).sum(), trials).interval(0.999)
    assert 0.2 < low < model.all_votes_right(n, p, q) < high < 0.8


def test_near_the_transition_the_second_singular_vector_can_be_noise():
    n, p = 400, 0.5
    q, random, from_the_negative_end = model.q_at_signal(n, p, 1.1)[0], rng(), 0
    for _ in range(10):
        values = planted.spectrum(model.draw(n, random), p, q)
        from_the_negative_end += -values.bulk.min() > values.splitting
    assert from_the_negative_end >= 3


def test_the_adjacency_vector_gathers_on_few_vertices_of_a_sparse_graph():
    n = 10_000
    p, q = model.chances(n, 3, 1.4, logarithmic=False)
    draw = model.draw(n, rng(), ceiling=p)
    plain, bethe = planted.recover(draw, p, q), planted.recover(draw, p, q, planted.bethe_vector)
    assert plain.concentration > 2 * bethe.concentration > 0.02


def test_exact_recovery_sets_in_at_its_threshold():
    n = 1000
    p, q = model.chances(n, 4, np.array([0.4, 2.0]), logarithmic=True)
    assert planted.simulate(n, p, q, 10, rng()).all_right.hits.tolist() == [0, 10]


@pytest.mark.parametrize("method", [planted.adjacency_vector, planted.bethe_vector])
def test_unlinked_sparse_blocks_lose_only_their_stray_vertices(method):
    found = planted.recover(model.draw(2000, rng(), ceiling=0.003), 0.003, 0, method)
    assert found.errors <= np.sum(found.graph.components() > 1)


@pytest.mark.parametrize("method", [planted.adjacency_vector, planted.bethe_vector])
def test_stray_components_get_exact_zeros_and_not_the_solvers_noise(method):
    p, q = model.chances(2000, 3, 1.6, logarithmic=False)
    found = planted.recover(model.draw(2000, rng(), ceiling=p), p, q, method)
    assert np.array_equal(found.vector == 0, found.graph.components() > 0)


def test_only_the_components_that_a_vector_misses_are_zeroed():
    draw = model.draw(40, rng())
    first = draw.signs > 0

    def recovered(faint):
        vector = np.where(first, -1, faint) / np.sqrt(20)
        return np.abs(planted.recover(draw, 1, 0, lambda graph, across: vector).entries)

    assert recovered(1e-3) == pytest.approx(first * np.sqrt(2))
    assert recovered(0.02)[~first] == pytest.approx(0.02 * np.sqrt(2))
