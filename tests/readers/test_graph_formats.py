"""GML, GraphML, Matrix Market and Pajek."""

import gzip
import io

import networkx as nx
import numpy as np
import pytest
from scipy import io as scipy_io
from scipy import sparse

from core.errors import InputError
from core.readers.graph import read_graph
from tests.readers.samples import edges_of, lines

RESAVED = {
    "as written": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n").encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gb18030": lambda text: text.encode("gb18030"),
    "gzip": lambda text: gzip.compress(text.encode()),
}
GML_NODES = 'node [ id 7 label "p" ] node [ id 8 label "q" ] node [ id 9 label "r" ]'
XML_NODES = '<node id="a"/><node id="b"/><node id="c"/>'


def ranked(text, **options):
    return read_graph(lines(text), purpose="ranking", **options)


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_pajek])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_saved_again(kind, write, way):
    weights = {("Ana María", "北京"): 1.5, ("C# & <F>", "北京"): 2.0, ("北京", "北京"): 1e-3}
    network, file = kind(), io.BytesIO()
    network.add_weighted_edges_from((u, v, weight) for (u, v), weight in weights.items())
    network.add_node("alone")
    write(network, file)
    graph = read_graph(RESAVED[way](file.getvalue().decode()), purpose="ranking").content
    assert (graph.n, graph.directed, edges_of(graph)) == (4, network.is_directed(), weights)


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("form", [np.array, sparse.coo_array])
@pytest.mark.parametrize("corner", [0.5, 4])
def test_matrix_market_saved_again(corner, form, way):
    matrix, file = np.array([[1, 2, 0.5], [2, 0, 0], [corner, 0, 0]]), io.BytesIO()
    scipy_io.mmwrite(file, form(matrix))
    graph = read_graph(RESAVED[way](file.getvalue().decode()), purpose="ranking").content
    np.testing.assert_array_equal(graph.adjacency.toarray(), matrix)
    assert graph.directed == (corner != 0.5)


def test_gml_may_repeat_an_edge():
    edges = "edge [ source 7 target 8 ] edge [ source 8 target 7 ] edge [ source 9 target 8 ]"
    reading = ranked(f'Creator "me" graph [ {GML_NODES} {edges} ]')
    assert edges_of(reading.content) == {("p", "q"): 1, ("q", "r"): 1}
    assert reading.summary == "3 nodes, 2 undirected edges; 1 repeat merged."


def test_gml_nesting_and_text():
    graph = ranked(
        'graph [ directed 1 / # a comment / node [ id 1 label "A&M [x] &#38;" graphics [ id 5 ] ]'
        ' node [ id 2 label "b" source "web" ] edge [ source 2 target 1 value 3 ] ]'
    ).content
    assert edges_of(graph) == {("b", "A&M [x] &"): 3}


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml])
def test_labels_from_an_attribute(write):
    network, file = nx.path_graph("abcd"), io.BytesIO()
    nx.set_node_attributes(network, dict(zip("abcd", "xxyy", strict=True)), "club")
    nx.set_node_attributes(network, {"a": 1, "b": 2, "c": 1}, "floor")
    write(network, file)
    data = file.getvalue()
    assert list(read_graph(data).content.labels) == ["x", "x", "y", "y"]
    assert list(read_graph(data, label_attribute="floor").content.labels) == ["1", "2", "1", ""]
    assert read_graph(data, label_attribute="none").content.labels is None
    with pytest.raises(InputError, match=r"no node attribute “age”; found: .*“club”"):
        read_graph(data, label_attribute="age")


def test_graphml_defaults_and_mixed_directions():
    graph = ranked(
        '<graphml><key id="k" for="edge" attr.name="weight"><default>2</default></key>'
        f'<graph edgedefault="undirected">{XML_NODES}<edge source="a" target="b"/>'
        '<edge source="b" target="c" directed="true"><data key="k">5</data></edge>'
        "</graph></graphml>"
    ).content
    assert edges_of(graph) == {("a", "b"): 2, ("b", "a"): 2, ("b", "c"): 5}


@pytest.mark.parametrize(
    "head",
    [
        "%MatrixMarket matrix coordinate pattern symmetric / 5 5 2",
        "%%MatrixMarket matrix coordinate pattern symmetric / % 5 5 2",
    ],
)
def test_irregular_matrix_market_headers(head):
    graph = ranked(f"{head} / 3 1 / 4 3").content
    assert (graph.n, edges_of(graph)) == (5, {("1", "3"): 1, ("3", "4"): 1})


@pytest.mark.parametrize(
    ("text", "directed", "expected"),
    [
        ("*Vertices 3 / *Edges / 3 1 / 2 3", False, ["13", "23"]),
        ("*vertices 3 / *Arcs / *EDGES / 3 1", False, ["13"]),
        (
            '*Vertices 3 / 1 "p" / 2 "q" / *Arcs :1 "owes" / 2 1 / *Arcs :2 "pays" / 1 3',
            True,
            ["p3", "qp"],
        ),
        ("*Vertices 3 / *Arcs / 1 2 / *Edges / 2 3", True, ["12", "23", "32"]),
        ("*Network n / *Vertices 3 / *Arcslist / 1 2 3 / 3 2", True, ["12", "13", "32"]),
        ("*Vertices 3 / *Matrix / 0 1 0 / 0 0 0 / 1 0 0", True, ["12", "31"]),
    ],
)
def test_pajek_layouts(text, directed, expected):
    graph = ranked(text).content
    assert (graph.n, graph.directed) == (3, directed)
    assert sorted(u + v for u, v in edges_of(graph)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"graph [ {GML_NODES} / edge [ source 7 target 1 ] ]", "Line 2: the edge's target"),
        (f"graph [ {GML_NODES} / node [ id 7 ] ]", "Line 2: the id “7” is used twice"),
        (f"graph [ {GML_NODES} / edge [ source 7", "Line 2: .* cut short"),
        (f"<graphml><graph>{XML_NODES} / <edge></graph>", "Line 2: the XML is broken"),
        ('<!DOCTYPE g [<!ENTITY a "aa">]><graphml/>', "entities"),
        ("<gexf></gexf>", "not GraphML"),
        ("%%MatrixMarket matrix coordinate pattern general / 3 3 2 / 1 2", "declares 2 entries"),
        ("%%MatrixMarket matrix coordinate pattern general / 3 3 1 / 0 2", "Line 3: “0” is not"),
        ("%%MatrixMarket matrix coordinate real general / 3 4 1 / 1 2 1", "square"),
        ("*Vertices 2 / *Edges / 1 3", "Line 3: “3” is not a node from 1 to 2"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        ranked(text)
