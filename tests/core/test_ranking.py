"""PageRank and HITS."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from core import example_networks, hits, pagerank, rankings
from core.errors import InputError
from core.graphs import Graph
from tests.reference import check_reference


def web(n, edges):
    return Graph.from_edges(n, edges, directed=True)


def random_web(n, seed):
    """Weighted, with loops and dead ends."""
    rng = np.random.default_rng(seed)
    graph = web(n, rng.integers(n, size=(2 * n, 2)))
    graph.adjacency.data *= rng.uniform(0.1, 5, graph.adjacency.nnz)
    return graph


@pytest.mark.parametrize("name", ["pagerank-node-2", "pagerank-node-5", "pagerank-two-traps"])
def test_reference_pageranks(name):
    check_reference(
        name, lambda n, edges, alpha, node: pagerank.pagerank(web(n, edges), alpha)[node]
    )


def test_other_reference_values():
    def error(n, edges, alpha, t):
        graph = web(n, edges)
        return pagerank.iterate(graph, alpha, pagerank.pagerank(graph, alpha), t).errors[t]

    check_reference("pagerank-l1-error", error)
    check_reference(
        "hits-authority", lambda n, edges, node: hits.hits(web(n, edges)).authorities[node]
    )
    check_reference("hits-hub", lambda n, edges, node: hits.hits(web(n, edges)).hubs[node])


@pytest.mark.parametrize("n", [1, 30, 600])
@pytest.mark.parametrize("damping", [0, 0.5, 0.95])
def test_pagerank_its_iteration_and_its_surfer_agree_with_networkx(n, damping):
    graph = random_web(n, seed=n)
    theirs = nx.pagerank(nx.DiGraph(graph.adjacency), damping, tol=1e-15, max_iter=2000)
    scores = pagerank.pagerank(graph, damping)
    assert pagerank.l1_distance(scores, list(theirs.values())) < 1e-10

    history = pagerank.iterate(graph, damping, scores, 300)
    assert np.all(history.errors <= np.exp(pagerank.log_error_bound(damping, np.arange(301))))
    assert history.scores[0] == pytest.approx(1 / n)

    surf = pagerank.surf(graph, damping, 20_000, np.random.default_rng(0))
    for page in range(min(n, 30)):
        low, high = surf.endings(page, 20_000).interval(1 - 1e-6)
        assert low <= scores[page] <= high
    assert surf.share_of(0, 77) == surf.visit_shares(77)[0]
    assert len(surf.tour(1)) + len(surf.tour(2)) == surf.visits(2)
    assert pagerank.l1_distance(surf.visit_shares(20_000), scores) <= np.sqrt(2 * n / 20_000)


def test_the_stopping_test_does_not_loosen_with_size():
    n = 20_000
    graph = web(n, [(0, 1), (1, 2), (2, 3), (3, 2)] + [(i, i) for i in range(4, n)])
    expected = np.append([0.15, 0.2775, 1.85, 1.7225], np.ones(n - 4)) / n
    for tolerance in 1e-6, 1e-12:
        assert (
            pagerank.l1_distance(pagerank.pagerank(graph, tolerance=tolerance), expected)
            <= tolerance
        )


def test_the_error_bound_is_nearly_met_when_all_links_lead_to_one_page():
    n, damping = 1000, 0.9
    graph = web(n, [(page, 0) for page in range(n)])
    error = pagerank.l1_distance(pagerank.pagerank(graph, damping), np.full(n, 1 / n))
    assert error == pytest.approx(2 * damping * (1 - 1 / n))
    assert np.exp(pagerank.log_error_bound(damping, 1)) == pytest.approx(error, rel=2 / n)


def test_no_links_and_no_teleports():
    empty = web(3, [])
    assert pagerank.pagerank(empty) == pytest.approx(1 / 3)
    surf = pagerank.surf(empty, 0.85, 10, np.random.default_rng(0))
    assert sum(surf.endings(page, 10).hits for page in range(3)) == 10
    assert not hits.hits(empty).unique and not hits.hits(empty).hubs.any()
    with pytest.raises(InputError, match="below 1"):
        pagerank.pagerank(empty, 1)


def test_the_small_web_has_its_trap_and_dead_end():
    plain, odd = example_networks.small_web(), example_networks.small_web(trap=True, dead_end=True)
    names = np.array(odd.names)
    assert names[pagerank.trapped(odd)].tolist() == ["Forum", "Chat"]
    assert names[pagerank.dead_ends(odd)].tolist() == ["Slides"]
    assert not pagerank.trapped(plain).any()
    assert pagerank.dead_ends(example_networks.to_rank("dead-end")).sum() == 1
    assert rankings.count_links(plain) == len(plain.edges)
    assert pagerank.pagerank(odd, 0.9999)[pagerank.trapped(odd)].sum() > 0.99
    by_pagerank = pagerank.leaders(pagerank.pagerank(plain), 1)
    assert by_pagerank != pagerank.leaders(hits.hits(plain).authorities, 1)


def test_python_imports():
    graph = example_networks.python_imports()
    links = {(graph.names[u], graph.names[v]) for u, v in graph.edges}
    assert {("os", "sys"), ("json", "re"), ("random", "math")} <= links
    assert not any(source in ("sys", target) for source, target in links)
    assert "sys" in [graph.names[page] for page in pagerank.leaders(pagerank.pagerank(graph))]


@pytest.mark.parametrize("n", [30, 600])
def test_hits_is_the_top_singular_pair(n):
    graph = random_web(n, seed=1)
    left, values, right = np.linalg.svd(graph.adjacency.toarray())
    scores = hits.hits(graph)
    assert scores.unique and scores.singular_value == pytest.approx(values[0])
    assert scores.hubs == pytest.approx(abs(left[:, 0]), abs=1e-8)
    assert scores.authorities == pytest.approx(abs(right[0]), abs=1e-8)
    history = hits.iterate(graph, scores, 1000)
    assert history.authorities[1] / history.authorities[1].sum() == pytest.approx(
        pagerank.in_degrees(graph) / graph.adjacency.sum()
    )
    assert max(history.hub_errors[-1], history.authority_errors[-1]) < 1e-8


@pytest.mark.parametrize("pairs", [3, 5000])
def test_tied_hits_scores_are_equal_and_not_unique(pairs):
    scores = hits.hits(web(2 * pairs, np.arange(2 * pairs)))
    assert not scores.unique
    assert scores.hubs / scores.hubs.sum() == pytest.approx(np.tile([1 / pairs, 0], pairs))
    assert scores.authorities == pytest.approx(np.roll(scores.hubs, 1))


@pytest.mark.parametrize("n", [10, 1000])
def test_a_tie_between_unlike_blocks_follows_the_iteration(n):
    graph = web(n, [(0, 1), (0, 2), (3, 5), (4, 5), (6, 7)])
    scores = hits.hits(graph)
    assert not scores.unique
    assert hits.iterate(graph, scores, 60).authority_errors[-1] < 1e-9


@pytest.mark.parametrize("n", [600, 2000])
def test_a_long_path_ties_its_odd_and_even_vertices(n):
    path = replace(web(n, [(i, i + 1) for i in range(n - 1)]).simple(), directed=True)
    scores, wave = hits.hits(path), np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
    assert not scores.unique
    assert scores.authorities == pytest.approx(wave / np.linalg.norm(wave), abs=1e-7)


@pytest.mark.parametrize("name", ["web", "trap", "dead-end"])
def test_every_other_eigenvalue_is_within_the_damping(name):
    graph = example_networks.to_rank(name)
    G = nx.google_matrix(nx.DiGraph(graph.adjacency), 0.85)
    first, second = np.sort(np.abs(np.linalg.eigvals(G)))[::-1][:2]
    assert first == pytest.approx(1)
    assert second == pytest.approx(0.85) if name == "trap" else second < 0.8
    assert pagerank.pagerank(graph) @ G == pytest.approx(pagerank.pagerank(graph))


def test_under_a_tie_the_limit_depends_on_the_start():
    graph, start = example_networks.to_rank("tie"), np.arange(1.0, 10)
    even, uneven = hits.hits(graph), hits.hits(graph, start)
    assert np.linalg.norm(even.authorities - uneven.authorities) > 0.1
    assert hits.iterate(graph, uneven, 5, start=start).authority_errors[-1] < 1e-12
    assert hits.singular_ratio(graph, even) == 1


@pytest.mark.parametrize("n", [30, 600])
def test_hits_converges_at_the_power_methods_rate(n):
    graph, t = random_web(n, seed=2), np.arange(1, 21)
    scores, values = hits.hits(graph), np.linalg.svdvals(graph.adjacency.toarray())
    ratio, history = hits.singular_ratio(graph, scores), hits.iterate(graph, scores, 20)
    assert ratio == pytest.approx(values[1] / values[0])
    assert np.all(history.authority_errors[1:] <= hits.error_bound(history, ratio, t))


def test_the_star_loses_to_the_denser_camp():
    graph, t = example_networks.to_rank("camps"), np.arange(1.0, 15)
    star = hits.iterate(graph, hits.hits(graph), 14).authorities[1:, graph.names.index("Star")]
    assert star == pytest.approx(6**t / np.sqrt(3 * (9**t / 3) ** 2 + 6 ** (2 * t)))
    assert t[star < 0.01][0] == 13


def test_with_two_singular_values_the_rate_is_the_tangent_itself():
    graph, t = example_networks.to_rank("camps"), np.arange(1, 15)
    limit = hits.hits(graph)
    history = hits.iterate(graph, limit, 14)
    tangents = np.tan(np.arccos(history.authorities[1:] @ limit.authorities))
    bound = hits.error_bound(history, hits.singular_ratio(graph, limit), t)
    assert bound == pytest.approx(tangents)


def test_a_ranking_keeps_namesakes_apart_and_admits_a_tie():
    graph = replace(web(3, []), names=["a", "b", "a"])
    ranking = rankings.rank(graph, np.array([0.2, 0.4, 0.4]))
    assert ranking.named == {"b": 0.4, "a": 0.4, "a (page 0)": 0.2}
    assert ranking.winner == "b (tied)"
    assert [ranking.is_led_by(page) for page in range(3)] == [False, True, True]
    assert rankings.rank(graph, np.array([0.2, 0.4, 0.399999])).winner == "b"


def test_a_large_graph_is_drawn_by_the_leaders_of_each_ranking():
    graph, scores = random_web(3000, seed=0), np.arange(3000.0)
    rising, falling = rankings.rank(graph, scores), rankings.rank(graph, scores[::-1])
    part = rankings.excerpt(graph, rising, falling)
    assert part.pages.tolist() == [*range(5), *range(2995, 3000)]
    assert len(rising.named) == rankings.MOST_NAMED


def test_a_slow_iteration_still_ends_within_its_tolerance():
    n, damping = 500, 0.99
    graph = web(n, [(i, (i + 1) % n) for i in range(n)] + [(7, 0)])
    links = graph.adjacency.toarray() / graph.degrees[:, None]
    expected = np.linalg.solve(np.eye(n) - damping * links.T, np.full(n, (1 - damping) / n))
    found = pagerank.pagerank(graph, damping, tolerance=1e-10)
    assert pagerank.l1_distance(found, expected) <= 1e-10


@pytest.mark.parametrize("seed", range(12))
def test_hits_on_a_scattered_web_and_on_two_copies_of_it(seed):
    rng, n = np.random.default_rng(seed), 150 + 30 * seed
    links = web(n, rng.integers(n, size=(n + n * seed // 6, 2))).adjacency
    left, values, right = np.linalg.svd(links.toarray())
    one = hits.hits(Graph(links, directed=True))
    assert one.unique and values[1] < values[0]
    assert one.authorities == pytest.approx(abs(right[0]), abs=1e-7)
    assert one.hubs == pytest.approx(abs(left[:, 0]), abs=1e-7)
    two = hits.hits(Graph(sparse.block_diag([links, links], "csr"), directed=True))
    assert not two.unique
    assert two.authorities == pytest.approx(np.tile(one.authorities, 2) / 2**0.5, abs=1e-7)
