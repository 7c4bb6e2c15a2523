"""Real files, against the answers that were worked out for them independently."""

import json
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csgraph

from core.readers.formula import read_formula
from core.readers.graph import read_graph
from core.readers.image import read_image
from core.readers.table import read_table
from core.readers.transitions import read_transitions
from tests.readers.samples import as_csv
from tests.reference import public_file

GRAPHS = [
    *("football.gml", "polblogs.gml", "email-Eu-core.txt", "asoiaf-book1-edges.csv"),
    *("flights-airport.csv", "ca-netscience.mtx", "soc-dolphins.mtx", "lesmis.graphml"),
    *("USAir97.net", "ldbc-pr-dir-input.txt"),
]
TABLES = ["iris.csv", "winequality-red.csv", "penguins.csv"]


def manifest():
    return json.loads(public_file("MANIFEST.json").read_text("utf-8"))


def load(name):
    entry = next(entry for entry in manifest()["files"] if entry["name"] == name)
    return public_file(f"files/{name}").read_bytes(), entry["expected"]["computed"]


def pagerank(graph):
    network = nx.from_scipy_sparse_array(graph.adjacency, create_using=nx.DiGraph)
    scores = nx.pagerank(network, tol=1e-14, max_iter=1000)
    return {graph.name(node): score for node, score in scores.items()}


def test_every_graph_and_table_is_covered():
    names = [entry["name"] for entry in manifest()["files"] if entry["kind"] in ("graph", "table")]
    assert sorted(names) == sorted(GRAPHS + TABLES)


@pytest.mark.parametrize("name", GRAPHS)
def test_graph_for_ranking(name):
    data, expected = load(name)
    graph = read_graph(data, purpose="ranking").content
    assert (graph.n, graph.directed) == (expected["nodes"], expected["directed"])
    assert len(graph.edges) == expected["distinct_edges"]
    assert np.count_nonzero(graph.adjacency.diagonal()) == expected["self_loops"]
    total = graph.adjacency[*graph.edges.T].sum()
    assert total == pytest.approx(expected.get("total_weight", expected["distinct_edges"]))
    if graph.directed:
        strong, _ = csgraph.connected_components(graph.adjacency, connection="strong")
        assert strong == expected["strong_components"]
        assert (graph.degrees == 0).sum() == expected["dangling_nodes"]
    # The scores tie the names to the right nodes, and the weights to the right edges.
    top = dict(expected.get("pagerank_top5_weighted", expected["pagerank_top5"]))
    scores = pagerank(graph)
    assert {node: scores[node] for node in top} == pytest.approx(top, rel=1e-6)


@pytest.mark.parametrize("name", GRAPHS)
def test_graph_for_cuts(name):
    data, expected = load(name)
    graph = read_graph(data).content
    assert (graph.n, graph.directed) == (expected["nodes"], False)
    assert graph.adjacency.nnz == graph.adjacency.sum() == 2 * expected["simple_undirected_edges"]
    assert graph.components().max() + 1 == expected["components"]
    assert (graph.degrees == 0).sum() == expected["isolated_nodes"]


def test_labels_from_an_attribute():
    data, expected = load("polblogs.gml")
    reading = read_graph(data, purpose="ranking")
    assert Counter(reading.content.labels) == expected["label_counts"]
    assert reading.summary == (
        "1,490 nodes, 19,025 directed edges; 65 repeats merged; 3 loops kept; labels from “value”."
    )
    data, expected = load("football.gml")
    assert len({*read_graph(data).content.labels}) == expected["label_classes"]


def test_labels_from_a_second_file():
    labels, expected = load("email-Eu-core-department-labels.txt")
    graph = read_graph(load("email-Eu-core.txt")[0], labels=labels).content
    assert len({*graph.labels}) == expected["departments"]
    pairs = dict(line.split() for line in labels.decode().splitlines())
    assert dict(zip(graph.names, graph.labels, strict=True)) == pairs


def test_adjacency_lists_give_the_published_pagerank():
    graph = read_graph(load("ldbc-pr-dir-input.txt")[0], purpose="ranking").content
    rows = map(str.split, load("ldbc-pr-dir-output.txt")[0].decode().splitlines())
    assert pagerank(graph) == pytest.approx({node: float(score) for node, score in rows})


@pytest.mark.parametrize("name", TABLES)
def test_table(name):
    data, expected = load(name)
    values = read_table(data).content.values
    assert list(values.shape) == expected["numeric_shape"]
    assert np.linalg.svdvals(values)[:4] == pytest.approx(expected["singular_values_raw"], 1e-6)


def test_tables_labels():
    def counts(name):
        return Counter(read_table(load(name)[0]).content.labels)

    assert list(counts("iris.csv").values()) == [50, 50, 50]
    assert counts("winequality-red.csv") == load("winequality-red.csv")[1]["quality_counts"]
    unmeasured = Counter(Adelie=1, Gentoo=1)
    assert counts("penguins.csv") + unmeasured == load("penguins.csv")[1]["species"]


def test_rounded_matrix_with_a_numeric_header():
    data, expected = load("JLT.csv")
    reading = read_transitions(data)
    moduli = np.sort(abs(np.linalg.eigvals(reading.content.matrix)))
    assert len(moduli) == expected["states"]
    assert moduli[-2:] == pytest.approx([expected["second_eigenvalue_modulus"], 1])
    assert "rescaled" in reading.summary


def test_image():
    data, expected = load("camera.png")
    grey = read_image(data).content
    assert list(grey.shape) == expected["shape"]
    assert np.linalg.svdvals(255 * grey)[:5] == pytest.approx(expected["singular_values"])


def test_formula():
    data, expected = load("dnf-model-counting-test.dnf")
    formula = read_formula(data).content
    assert (formula.n, formula.m) == (expected["variables"], expected["terms"])
    assert len(formula.used_variables) == expected["variables_used"]


def test_inline_cases():
    for case in manifest()["inline_cases"]:
        if case["kind"] == "dnf":
            formula = read_formula(case["text"].encode()).content
            expected = case["expected"]["computed"]
            assert (formula.n, formula.m) == (expected["variables"], expected["terms"])
        else:
            matrix = read_transitions(as_csv(case["matrix"]).encode()).content.matrix
            np.testing.assert_allclose(matrix, case["matrix"])
