import itertools
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from core import block_model, communities, eigen, example_networks, mixtures, partitions, planted
from core.clustering import k_means
from core.errors import InputError
from core.estimates import Mean, Proportion
from core.graphs import Graph
from tests.reference import check_reference


def rng(seed=0):
    return np.random.default_rng(seed)


def test_reference_values():
    def karate(n, edges, side=None):
        club = example_networks.karate_club()
        assert club.edges.tolist() == edges
        assert side is None or np.flatnonzero(club.labels == "Mr. Hi").tolist() == side
        return club

    def sign_errors(**inputs):
        club = karate(**inputs)
        return partitions.misplaced(
            club.labels, planted.sign_split(planted.adjacency_vector(club))
        ).sum()

    def normalised_gap(**inputs):
        club = karate(**inputs)
        scale = np.diag(club.degrees**-0.5)
        return 1 - eigen.largest(scale @ club.adjacency @ scale, 2).values[1]

    check_reference("chance-accuracy", partitions.chance_accuracy)
    check_reference("adjusted-rand", partitions.adjusted_rand)
    check_reference("karate-sign-errors", sign_errors)
    check_reference("karate-normalised-gap", normalised_gap)
    check_reference(
        "karate-lambda-2", lambda **x: eigen.largest(karate(**x).adjacency, 2).values[1]
    )
    check_reference(
        "karate-modularity", lambda **x: partitions.modularity(karate(**x), karate(**x).labels)
    )
    check_reference(
        "karate-bethe-hessian",
        lambda **x: eigen.smallest(planted.bethe_hessian(karate(**x)), 2).values[1],
    )


def test_scores_agree_with_brute_force_and_other_libraries():
    random, club = rng(), example_networks.karate_club()
    for true_groups, guessed_groups in itertools.product([1, 2, 4], repeat=2):
        truth, guess = (
            random.integers(true_groups, size=34),
            random.integers(guessed_groups, size=34),
        )
        best = max(
            np.mean(np.take(names, guess) == truth) for names in itertools.permutations(range(4))
        )
        assert partitions.accuracy(truth, guess) == pytest.approx(best)
        assert partitions.adjusted_rand(truth, guess) == pytest.approx(
            adjusted_rand_score(truth, guess)
        )
        groups = [np.flatnonzero(guess == group) for group in np.unique(guess)]
        theirs = nx.community.modularity(nx.Graph(club.adjacency), groups)
        assert partitions.modularity(club, guess) == pytest.approx(theirs)


@pytest.mark.parametrize("n", [7, 30])
def test_guessing_scores_more_than_a_half(n):
    low, high = partitions.guessing_accuracy(np.arange(n) % 2, 2, 1000, rng()).interval(0.9999)
    assert 0.5 < low < partitions.chance_accuracy(n) < high


def test_the_picture_sorts_and_averages():
    graph, order = Graph.from_edges(4, [(0, 2), (1, 3)]), np.array([2, 0, 3, 1])
    dense = graph.adjacency.toarray()
    assert np.array_equal(partitions.adjacency_picture(graph, order), dense[order][:, order])
    assert np.array_equal(partitions.adjacency_picture(graph, order, pixels=2), np.eye(2) / 2)


def test_two_means_on_a_line_is_optimal():
    def cost(points, groups):
        return sum(points[groups == g].var() * np.sum(groups == g) for g in np.unique(groups))

    points = rng().exponential(size=(9, 1))
    best = min(cost(points, np.array(groups)) for groups in itertools.product([0, 1], repeat=9))
    assert cost(points, k_means(points, 2, rng())) == pytest.approx(best)


def test_k_means_ends_with_each_point_nearest_its_own_mean():
    points = rng().random((60, 2))
    groups = k_means(points, 5, rng())
    means = np.array([points[groups == group].mean(axis=0) for group in range(5)])
    assert np.array_equal(cdist(points, means).argmin(axis=1), groups)


def test_too_few_distinct_points_give_fewer_groups():
    assert k_means(np.array([[1.0, 2.0], [0.0, 0.0], [1.0, 2.0]]), 3, rng()).tolist() == [0, 1, 0]


@pytest.mark.parametrize("method", communities.METHODS)
def test_a_disconnected_graph_is_split_in_its_largest_component(method):
    cliques = [*itertools.combinations(range(5), 2), *itertools.combinations(range(5, 10), 2)]
    graph = Graph.from_edges(13, [*cliques, (4, 5), (10, 11)])
    labels = np.array([*"aaaab", "", *"bbbb", *"ccc"])
    component = communities.splittable(replace(graph, labels=labels))
    found = communities.find(component, 2, method, rng())
    assert found.groups.tolist() == 5 * [0] + 5 * [1]
    agreement = communities.agreement(component, found.groups, rng())
    assert (agreement.scored, np.flatnonzero(agreement.misplaced).tolist()) == (9, [4])
    assert (agreement.accuracy, agreement.one_group_accuracy) == pytest.approx((8 / 9, 5 / 9))
    assert agreement.guessing_accuracy == pytest.approx(partitions.chance_accuracy(9), abs=0.05)
    swapped = communities.labels_as_groups(component, 1 - found.groups, agreement)
    assert swapped.tolist() == [1, 1, 1, 1, 0, -1, 0, 0, 0, 0]
    assert communities.agreement(graph, np.zeros(13, int), rng()) is None


@pytest.mark.parametrize("method", communities.METHODS)
@pytest.mark.parametrize(
    "shape", [nx.path_graph(2), nx.star_graph(6), nx.complete_graph(6), nx.lollipop_graph(20, 300)]
)
def test_awkward_graphs_split_without_warnings(method, shape):
    graph = Graph.from_edges(len(shape), list(shape.edges))
    for k in 2, min(graph.n, 6):
        found = communities.find(graph, k, method, rng())
        assert np.isfinite(found.points).all() and 2 <= len(found.sizes) <= k


def test_what_cannot_be_split_is_refused():
    with pytest.raises(InputError, match="no edge"):
        communities.find(communities.splittable(Graph.from_edges(3, [(0, 0)])), 2, "plain", rng())
    with pytest.raises(InputError, match="from 2 to 34"):
        communities.find(example_networks.karate_club(), 35, "plain", rng())


@pytest.mark.parametrize("d", [2, 4, 30])
def test_a_mixture_has_the_distances_of_gaussians_in_d_dimensions(d):
    random = rng(d)
    samples = [mixtures.draw(5, d, 2, random) for _ in range(1500)]
    for i, j in (0, 1), (1, 4):
        gaps = np.array([np.sum((m.points(3)[i] - m.points(3)[j]) ** 2) / 2 for m in samples])
        together = np.array([m.labels[i] == m.labels[j] for m in samples])
        assert stats.kstest(gaps[together], stats.chi2(d).cdf).pvalue > 1e-3
        assert stats.kstest(gaps[~together], stats.ncx2(d, 3**2 / 2).cdf).pvalue > 1e-3


def test_the_gap_between_squared_distances():
    d, random = 50, rng()
    samples = [mixtures.draw(2, d, 2, random) for _ in range(4000)]
    within, across = (
        np.array([np.sum(np.diff(each.points(separation), axis=0) ** 2) for each in samples])
        for separation in (0, 6)
    )
    measured = (across.mean() - within.mean()) / within.std()
    assert measured == pytest.approx(mixtures.distance_gap(d, 6), rel=0.05)


def test_a_random_plane_keeps_the_noise_and_shrinks_the_separation():
    d, separation, random = 100, 30, rng()
    gaps = [
        np.diff(mixtures.random_plane(mixtures.draw(2, d, 2, random), separation, random), axis=0)
        for _ in range(2000)
    ]
    low, high = Mean.of(np.sum(np.square(gaps), axis=(1, 2))).interval(0.999)
    assert low < 2 * 2 + separation**2 * 2 / d < high


def test_knowing_the_centres_gives_the_stated_accuracy():
    mixture = mixtures.draw(20_000, 3, 2, rng())
    nearest = np.argmax(mixture.points(2)[:, :2], axis=1)
    low, high = Proportion(np.sum(nearest == mixture.labels), 20_000).interval(0.999)
    assert low < mixtures.known_centres_accuracy(2) < high


def test_uneven_degrees_fool_only_the_plain_method():
    activity = np.geomspace(1, 0.03, 300)
    graph = communities.splittable(block_model.uneven_blocks(activity, 2, 1, 0.1, rng()))
    right = {
        method: partitions.accuracy(graph.labels, communities.find(graph, 2, method, rng()).groups)
        for method in communities.METHODS
    }
    assert right["plain"] < 0.8 < 0.93 < min(right["regularised"], right["score"])


def test_the_regularised_points_are_as_stated():
    club = example_networks.karate_club()
    scale = np.diag((club.degrees + 2 * 78 / 34) ** -0.5)
    top = np.linalg.eigh(scale @ club.adjacency @ scale).eigenvectors[:, :-4:-1]
    expected = top / np.linalg.norm(top, axis=1, keepdims=True)
    assert np.abs(communities.regularised(club, 3)) == pytest.approx(np.abs(expected))


def test_score_cancels_the_activities_of_the_expected_matrix():
    activity, blocks = rng().uniform(0.1, 1, 12), np.arange(12) % 2
    expected = np.where(blocks[:, None] == blocks, 0.9, 0.2) * np.outer(activity, activity)
    ratios = communities.score(Graph(sparse.csr_array(expected)), 2).ravel()
    assert ratios == pytest.approx(ratios[:2][blocks]) and ratios[0] * ratios[1] < 0


def test_projection_rescues_k_means_and_follows_its_limit_law():
    n, d, separations = 400, 2000, np.array([2.0, 4.0, 5.0, 12.0])
    raw, projected = mixtures.simulate(n, d, 2, separations, 6, rng())
    assert raw.value[2] < 0.7 < 0.93 < projected.value[2]
    assert separations[0] < mixtures.critical_separation(n, d) < separations[1]
    law = np.maximum(mixtures.limit_accuracy(n, d, separations), partitions.chance_accuracy(n))
    low, high = projected.interval(0.999)
    assert np.all((low <= law) & (law <= high))
    assert np.all(law <= mixtures.known_centres_accuracy(separations))


def test_the_limit_law_leaves_a_half_at_the_critical_separation():
    separations = mixtures.critical_separation(400, 2000) * np.array([0.999, 1.001])
    below, above = mixtures.limit_accuracy(400, 2000, separations)
    assert below == 0.5 < above
