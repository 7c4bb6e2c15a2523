import itertools

import networkx as nx
import numpy as np
import pytest

from core import triangles
from core.estimates import Proportion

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
    growing = triangles.growing_graph(40, 0.15, np.random.default_rng(3))
    sparse, dense = growing.at(0.1), growing.at(0.15)
    assert (dense.adjacency - sparse.adjacency).min() == 0
    twin = nx.from_scipy_sparse_array(dense.adjacency)
    assert triangles.count(dense) == sum(nx.triangles(twin).values()) / 3 > 0
    closed = {(u, v) for u, v in twin.edges if set(twin[u]) & set(twin[v])}
    assert set(nx.from_scipy_sparse_array(triangles.in_triangles(dense).adjacency).edges) == closed


def test_the_simulation_agrees_with_whole_graphs_and_lies_between_the_bounds():
    rng, n = np.random.default_rng(4), 30
    p = triangles.edge_chance(n, np.array([1, 2, 3]))
    graphs = [triangles.growing_graph(n, p[-1], rng) for _ in range(300)]
    hits = np.sum([[triangles.count(each.at(x)) > 0 for x in p] for each in graphs], axis=0)
    low, high = Proportion(hits, 300).interval(1 - 1e-4)
    found = triangles.estimate(p, triangles.first_triangles(n, 50_000, rng)).value
    assert np.all((low <= found) & (found <= high))
    assert np.all(triangles.second_moment_bound(n, p).value <= found)
    assert np.all(triangles.union_bound(n, p).value >= found)


def test_large_graphs_get_as_many_trials_as_were_asked_for():
    assert len(triangles.first_triangles(2000, 300, np.random.default_rng(1))) == 300
