import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import eigsh, svds

from core import eigen, lanczos
from core.graphs import Graph


def path(n):
    return Graph.from_edges(n, np.column_stack([np.arange(n - 1), np.arange(1, n)]))


@pytest.mark.parametrize("n", [3, 300, 5000])
def test_the_tiny_gaps_of_a_path(n):
    graph = path(n)
    laplacian = sparse.diags_array(graph.degrees) - graph.adjacency
    gap = eigen.smallest(laplacian, 2).values[1]
    assert gap == pytest.approx(2 - 2 * np.cos(np.pi / n), rel=1e-7)

    scale = sparse.diags_array(graph.degrees**-0.5)
    pairs = eigen.largest(scale @ graph.adjacency @ scale, 2, bound=1)
    assert 1 - pairs.values[1] == pytest.approx(1 - np.cos(np.pi / (n - 1)), rel=1e-7)
    assert np.array_equal(pairs.vectors[:, 1] > 1e-12, np.arange(n) < n // 2)


@pytest.mark.parametrize("n", [1, 2, 30, 400])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_agrees_with_a_full_decomposition(n, form):
    matrix = np.random.default_rng(n).normal(size=(n, n))
    matrix += matrix.T
    values, vectors = np.linalg.eigh(matrix)
    vectors *= eigen.fixed_signs(vectors)
    low, high = eigen.smallest(form(matrix), 3), eigen.largest(form(matrix), 3)
    assert low.values == pytest.approx(values[:3])
    assert high.values == pytest.approx(values[::-1][:3])
    assert low.vectors == pytest.approx(vectors[:, :3], abs=1e-7)
    assert high.vectors == pytest.approx(vectors[:, ::-1][:, :3], abs=1e-7)


@pytest.mark.parametrize("n", [5, 500])
def test_zero_and_tied_matrices(n):
    assert eigen.largest(sparse.csr_array((n, n)), 2).values.tolist() == [0, 0]
    clique = sparse.csr_array(1 - np.eye(n))
    pairs = eigen.largest(clique, 3)
    assert pairs.values == pytest.approx([n - 1, -1, -1])
    assert pairs.vectors.T @ pairs.vectors == pytest.approx(np.eye(3), abs=1e-9)
    assert np.array_equal(pairs.vectors, eigen.largest(clique, 3).vectors)


@pytest.mark.parametrize("n", [300, 1000])
def test_an_extreme_eigenvalue_of_zero_is_not_missed(n):
    ends = np.random.default_rng(0).integers(n, size=(10 * n, 2))
    graph = Graph.from_edges(n, ends)
    laplacian = sparse.diags_array(graph.degrees) - graph.adjacency
    expected = np.linalg.eigvalsh(laplacian.toarray())[:2]
    assert eigen.smallest(laplacian, 2).values == pytest.approx(expected, abs=1e-8)


def symmetric_with(values, rng):
    turn = np.linalg.qr(rng.normal(size=(len(values),) * 2)).Q
    return (turn * values) @ turn.T


@pytest.mark.parametrize(
    "top", [(3, 2), (2, 2), (1000, 1.2), (1.001, 1), (2 + 1e-7, 2), (1.5, 1.5, 1.5)], ids=str
)
@pytest.mark.parametrize("bottom", [-1, -1000])
def test_bare_lanczos_finds_ties_and_lists_no_pair_twice(top, bottom):
    rng = np.random.default_rng(1)
    matrix = symmetric_with([*top, *rng.uniform(-1, 0.99, 300), bottom], rng)
    values, vectors = lanczos.top_pairs(matrix.dot, len(matrix), 2, 1e-6)
    assert values == pytest.approx(top[:2], rel=1e-6)
    assert vectors.T @ vectors == pytest.approx(np.eye(2), abs=1e-12)
    assert np.linalg.norm(matrix @ vectors - vectors * values, axis=0).max() <= 2e-6 * top[0]


def test_bare_lanczos_gives_up_on_crowded_eigenvalues():
    adjacency = path(20_000).adjacency
    assert lanczos.top_pairs(adjacency.dot, 20_000, 1, 1e-10) is None


def test_a_large_matrix_of_short_rows_agrees_with_scipy():
    ends = np.random.default_rng(0).integers(12_000, size=(30_000, 2))
    adjacency = Graph.from_edges(12_000, ends).adjacency
    expected = eigsh(adjacency, 2, which="LA", rng=1)[0][::-1]
    assert eigen.largest(adjacency, 2, tolerance=1e-6).values == pytest.approx(expected, rel=1e-9)
    links = Graph.from_edges(12_000, ends, directed=True).adjacency
    stretch = np.linalg.norm(links @ eigen.top_singular_vector(links))
    assert stretch == pytest.approx(svds(links, 1, rng=1)[1][0], rel=1e-9)


@pytest.mark.parametrize("scale", [1e-40, 1, 1e40])
@pytest.mark.parametrize("pair", [(3, 0), (1e5, 2.5), (3, -1e5)], ids=str)
def test_a_rough_answer_on_a_large_matrix_keeps_its_tolerance(scale, pair):
    """Single precision cannot hold these scales, nor see an eigenvalue beside a far larger one."""
    rest = np.random.default_rng(0).uniform((0.5, -0.2), (1, 0.2), (10_000, 2))
    values = np.append([*pair, 2, 0], rest)
    turn = sparse.kron(sparse.eye_array(len(values) // 2), [[0.6, -0.8], [0.8, 0.6]])
    matrix = sparse.csr_array(turn @ sparse.diags_array(scale * values) @ turn.T)
    found = eigen.largest(matrix, 2, tolerance=1e-4)
    assert found.values / scale == pytest.approx(np.sort(values)[:-3:-1], rel=1e-5)
    assert np.linalg.norm(found.vectors, axis=0) == pytest.approx(1, abs=1e-12)
    residuals = np.linalg.norm(matrix @ found.vectors - found.vectors * found.values, axis=0)
    assert np.all(residuals <= 2e-4 * found.values)
