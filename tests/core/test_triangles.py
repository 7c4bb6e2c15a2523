import itertools

import networkx as nx
import numpy as np
import pytest

from core import triangles

P = np.array([0, 0.05, 0.2, 0.5, 0.8, 0.99, 1])


def every_graph(n):
    """The triangles in each graph on n vertices, and its chance at each p."""
    pairs = list(itertools.combinations(range(n), 2))
    present = np.array(list(itertools.product([0, 1], repeat=len(pairs))))
    counts = sum(
        present[:, [pairs.index(pair) for pair in itertools.combinations(trio, 2)]].all(axis=1)
        for trio in itertools.combinations(range(n), 3)
    )
    edges = present.sum(axis=1)[:, None]
    return counts, P**edges * (1 - P) ** (len(pairs) - edges)


@pytest.mark.parametrize("n", [3, 4, 6])
def test_against_every_graph(n):
    counts, chances = every_graph(n)
    mean, exact = counts @ chances, (counts > 0) @ chances
    assert triangles.mean(n, P) == pytest.approx(mean)
    assert triangles.variance(n, P) == pytest.approx(counts**2 @ chances - mean**2)
    assert np.all(triangles.second_moment_bound(n, P).value.value <= exact)
    assert np.all(exact <= triangles.union_bound(n, P).value.value * (1 + 1e-12))
    firsts = triangles.first_triangles(n, 100_000, np.random.default_rng(1))
    low, high = triangles.estimate(P, firsts).interval(1 - 1e-6)
    assert np.all((low <= exact) & (exact <= high))


def test_large_graphs_approach_the_limit():
    p = triangles.edge_chance(2000, np.array([0.5, 1, 2, 3]))
    firsts = triangles.first_triangles(2000, 4000, np.random.default_rng(2))
    low, high = triangles.estimate(p, firsts).interval(1 - 1e-4)
    limit = triangles.limit_law(2000, p)
    assert np.all((low <= limit) & (limit <= high))


def test_the_drawn_graph_grows_and_its_triangles_are_found():
    sparse, dense = (triangles.random_graph(40, p, np.random.default_rng(3)) for p in (0.1, 0.15))
    assert (dense.adjacency - sparse.adjacency).min() == 0
    twin = nx.from_scipy_sparse_array(dense.adjacency)
    assert triangles.count(dense) == sum(nx.triangles(twin).values()) / 3 > 0
    closed = {(u, v) for u, v in twin.edges if set(twin[u]) & set(twin[v])}
    assert set(nx.from_scipy_sparse_array(triangles.in_triangles(dense).adjacency).edges) == closed
