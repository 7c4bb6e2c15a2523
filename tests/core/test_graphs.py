import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

from core import families
from core.errors import InputError
from core.graphs import Graph
from core.layouts import layout


def test_simple_drops_directions_weights_and_loops():
    graph = Graph(sparse.csr_array([[5.0, 2, 0], [3, 0, 0], [0, 7, 0]]), True, names="abc")
    assert graph.edges.tolist() == [[0, 0], [0, 1], [1, 0], [2, 1]]
    assert graph.degrees.tolist() == [7, 3, 7]
    assert Graph.from_edges(2, [(1, 1), (1, 0)]).edges.tolist() == [[0, 1], [1, 1]]
    assert graph.simple().adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert (graph.simple().directed, graph.simple().names) == (False, "abc")


def test_a_component_keeps_names_and_labels():
    plain = Graph.from_edges(5, [(0, 2), (1, 3), (4, 3)], directed=True)
    assert plain.largest_component().names == ["1", "3", "4"]
    part = Graph(plain.adjacency, True, list("abcde"), np.array(list("vwxyz"))).largest_component()
    assert (part.names, part.labels.tolist()) == (["b", "d", "e"], ["w", "y", "z"])
    assert part.edges.tolist() == [[0, 1], [2, 1]]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (families.cycle(7), nx.cycle_graph(7)),
        (families.path(5), nx.path_graph(5)),
        (families.star(6), nx.star_graph(5)),
        (families.grid(3, 4), nx.grid_2d_graph(3, 4)),
        (families.lattice(3, 3), nx.grid_graph([3, 3, 3])),
        (families.hypercube(5), nx.hypercube_graph(5)),
        (families.barbell(5), nx.barbell_graph(5, 0)),
        (families.barbell(4, 16), nx.complete_graph(8)),
        (families.twins(families.cycle(7), 7), nx.circular_ladder_graph(7)),
        (families.petersen(), nx.petersen_graph()),
    ],
)
def test_families_against_networkx(ours, theirs):
    assert nx.is_isomorphic(nx.from_scipy_sparse_array(ours.adjacency), theirs)
    assert pdist(layout(ours)).min() > 0.02


def test_bridges_are_added_one_at_a_time():
    for bridges in range(25):
        added = families.barbell(5, bridges + 1).adjacency - families.barbell(5, bridges).adjacency
        assert added.data.tolist() == [1, 1]


@pytest.mark.parametrize("seed", range(8))
def test_a_road_map_is_connected_and_planar_and_its_towns_stay_put(seed):
    largest = families.road_map(60, np.random.default_rng(seed))
    for n in 2, 4, 5, 16, 24, 60:
        roads = families.road_map(n, np.random.default_rng(seed))
        theirs = nx.from_scipy_sparse_array(roads.adjacency)
        assert len(theirs) == n and nx.is_connected(theirs) and nx.is_planar(theirs)
        assert np.array_equal(roads.positions, largest.positions[:n])
        # As drawn, too: two roads cross if each has the other's ends on opposite sides of it.
        start, end = (roads.positions @ (1, 1j))[roads.edges.T]
        sides = [((z - start[:, None]) / (end - start)[:, None]).imag for z in (start, end)]
        straddles = sides[0] * sides[1] < -1e-12
        assert not (straddles & straddles.T).any()


@pytest.mark.parametrize(("family", "n"), [("cycle", 2), ("star", 1), ("wheel", 5)])
def test_impossible_graphs_are_refused(family, n):
    with pytest.raises(InputError):
        families.named(family, n)


@pytest.mark.parametrize("side", [8, 25])
def test_a_layout_unfolds_a_grid(side):
    grid = families.grid(side, side)
    drawn = layout(Graph(grid.adjacency))
    assert np.corrcoef(pdist(drawn), pdist(grid.positions))[0, 1] > 0.98


@pytest.mark.parametrize(
    "graph",
    [
        Graph.from_edges(2, []),
        Graph.from_edges(3, [(0, 1)], directed=True),
        Graph.from_edges(300, np.random.default_rng(0).integers(300, size=(150, 2))),
        *(Graph(families.named(family, 20).adjacency) for family in families.FAMILIES),
    ],
)
def test_a_layout_is_repeatable_and_keeps_vertices_apart(graph):
    drawn = layout(graph)
    assert np.array_equal(drawn, layout(graph))
    assert np.abs(drawn).max() == pytest.approx(1)
    assert pdist(drawn).min() > 1e-3


def test_a_layout_keeps_components_apart():
    ring = [(i, (i + 1) % 8) for i in range(8)]
    drawn = layout(Graph.from_edges(16, np.r_[ring, np.add(ring, 8)]))
    first, second = drawn[:8], drawn[8:]
    assert np.any((first.max(0) < second.min(0)) | (second.max(0) < first.min(0)))
