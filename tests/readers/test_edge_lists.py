import io

import networkx as nx
import numpy as np
import pytest

from core.errors import InputError
from core.readers.graph import read_graph
from tests.readers.samples import SAVED_AS, as_npy, edges_of, lines

WEIGHTED = {
    ("Ana María", "北京"): 1.5,
    ("北京", "C#"): 2,
    ("C#", "Ольга"): 1250.25,
    ("Ольга", "Ana María"): 4,
    ("Ольга", "NA"): 0.5,
    ("北京", "Ana María"): 3,
}
NAMES = ["Ana María", "北京", "C#", "Ольга", "NA"]
MATRIX = [[WEIGHTED.get((u, v), 0) for v in NAMES] for u in NAMES]
LAYOUTS = {
    "bare": [[u, v, w] for (u, v), w in WEIGHTED.items()],
    "gephi": [
        ["Source", "Target", "Type", "Id", "Weight"],
        *([u, v, "Directed", i, w] for i, ((u, v), w) in enumerate(WEIGHTED.items())),
    ],
    "reordered": [["count", "TO", "From"], *([w, v, u] for (u, v), w in WEIGHTED.items())],
    "matrix": [["", *NAMES], *([u, *row] for u, row in zip(NAMES, MATRIX, strict=True))],
}


def ranked(text, **options):
    return read_graph(lines(text), purpose="ranking", **options)


def arcs(text, **options):
    return " ".join(sorted(f"{u}>{v}" for u, v in edges_of(ranked(text, **options).content)))


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_saved_again(layout, way):
    graph = read_graph(SAVED_AS[way](LAYOUTS[layout]), purpose="ranking").content
    assert (graph.n, edges_of(graph)) == (5, WEIGHTED)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C# Java / Java F# / F# Go", "C#>Java F#>Go Java>F#"),
        ("#ai #ml / #ml data", "#ai>#ml #ml>data"),
        ("#FromNodeId ToNodeId / 5 70 / 70 9", "5>70 70>9"),
        ("1 2 # first / 2 3", "1>2 2>3"),
        ('"New York" Boston / Boston "San José"', "Boston>San José New York>Boston"),
        ("Doe, J.\tRoe, R. / Roe, R.\tPoe", "Doe, J.>Roe, R. Roe, R.>Poe"),
        ('"Doe, J.",Roe / Roe,"5"" disk"', 'Doe, J.>Roe Roe>5" disk'),
        ("Jose\u0301 A,b / b,Jos\u00e9\u00a0A", "José A>b b>José A"),
        ("1.0 2 / 2E+00 3 / 3.000000e+00 １", "1>2 2>3 3>1"),
        ("007 7 / 7 1.10 / 1.10 1.1", "007>7 1.10>1.1 7>1.10"),
        ("1.000,1 / 1,2", "1.000>1 1>2"),
        ("1 2\t5 / 2  3\t6", "1>2 2>3"),
        ("a -> b / b -> c", "a>b b>c"),
        ("start end / end middle", "end>middle start>end"),
        ('"from","to" / "1","a","b" / "2","b","c"', "a>b b>c"),
        (",u,v / 0,7,8 / 1,8,9 / 2,9,7", "7>8 8>9 9>7"),
        (",source,target / 0,7,8 / 1,8,9", "7>8 8>9"),
        (",source,target / source,0,2 / target,0,0", "source>target"),
        ("4 3 / 1 2 9 / 2 3 9 / 3 4 9", "1>2 2>3 3>4"),
        ("1 2 3 4 / 2 3 / 3 / 4 1", "1>2 1>3 1>4 2>3 4>1"),
        ("a: b, c / b: c / c:", "a>b a>c b>c"),
        ("0 1 0 / 0 0 1 / 1 0 0", "0>1 1>2 2>0"),
    ],
)
def test_ordinary_files(text, expected):
    assert arcs(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("source,target", "no edges"),
        ("1 2 / 1 3 / 4 / 2 3", "Line 3: “4” is not a pair"),
        ("a,b / b c / c,d", "Line 2: “b c” is not a pair"),
        ("a,b / ,c / b,c", "Line 2: the edge lacks"),
        ("1,2 / 2,3 / NA,3 / 3,4", "Line 3: the edge lacks"),
        ("Oslo Rome / Oslo New York / Rome Oslo", "Line 2: 3 cells are too many"),
        ('a,b / "c,d / e,f', "Line 2: a quotation mark"),
        ("from,to,weight / a,b,1 / b,c,heavy", "Line 3: the weight “heavy”"),
        ("a b 1 / b c -2", "Line 2: the weight -2 is negative"),
        ("from;to;count / a;b;3 / b;c;1.200", "Line 3: .* set decimal"),
        ("from,to / a,b / from,to / b,c", "Line 3: the header is repeated"),
        ("4 3 / 1 2 / 2 3 / 3 4", "Line 1: .* set header"),
        ("1 2 3 / 2 3 1 / 3 1 2", "Line 1: .* set layout"),
        ("0 1 2 3 4 5 5 / 1 2 3 4 5 0 2", "Line 1: .* set layout"),
        ("node,a,b,c / a,0,x,2 / b,1,0,1 / c,0,3,0", "Line 2: “x” is not a number"),
        ("node,a,b,c / a,0,1,2 / b,1,0,1", "square"),
        ("0 1 1 0 / 1 0 1 0 / 1 1 0 1", "square"),
        ("t / u / v / w / d,a,x,y,z,0.5", "Line 5: .* set layout"),
        ('{"nodes": []}', "JSON"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        ranked(text)


def test_settings_resolve_doubt():
    assert arcs("4 3 / 1 2 / 2 3 / 3 4", header="yes") == "1>2 2>3 3>4"
    assert arcs("4 3 / 1 2 / 2 3 / 3 4", header="no") == "1>2 2>3 3>4 4>3"
    assert arcs("1 2 3 / 2 3 1 / 3 1 2", layout="edges") == "1>2 2>3 3>1"
    assert arcs("1 2 3 / 2 3 1 / 3 1 2", layout="lists") == "1>2 1>3 2>1 2>3 3>1 3>2"
    assert arcs("a,1 b,2 / b,2 c,3", separator="space") == "a,1>b,2 b,2>c,3"
    assert arcs("a b 1 / b c -2", weights="ignore") == "a>b b>c"
    assert ranked("x / a b / b a", layout="lists").content.n == 3
    thousands = ranked("from;to;count / a;b;3 / b;c;1.200", decimal="comma").content
    assert edges_of(thousands) == {("a", "b"): 3, ("b", "c"): 1200}


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Quelle,Ziel / a,b / b,c", "line 1 taken as an edge, not a header"),
        ("1,2 / 2,3 / 3,l / 3,4", "“l” is the only node that is not a number"),
        ("# Nodes: 3 Edges: 9 / 1 2 / 2 3", "declares 9 edges"),
        ("from,to,weight / a,b,2 / b,c,", "1 missing weight taken as 1"),
        ("a b 2 / b c 0", "1 edge of weight 0 dropped"),
        ("from,to,km,fare / a,b,2,3", "weight_attribute names one of “km”, “fare”"),
    ],
)
def test_doubtful_readings_are_said(text, remark):
    assert remark in ranked(text).summary


def test_defaults_follow_the_purpose():
    data = lines("a b 2 / b a 3 / a b 1 / c c 4")
    ranking, cuts = read_graph(data, purpose="ranking"), read_graph(data)
    assert edges_of(ranking.content) == {("a", "b"): 3, ("b", "a"): 3, ("c", "c"): 4}
    assert ranking.preview[:2] == (("source", "target", "weight"), ("a", "b", "2"))
    assert (cuts.content.n, edges_of(cuts.content)) == (3, {("a", "b"): 1})
    assert cuts.summary == (
        "3 nodes, 1 undirected edge; 2 repeats merged; 1 loop dropped; weights ignored."
    )


def test_direction_and_weights_can_be_switched():
    text = "from,to,km,fare / b,a,2,30 / a,b,3,40"
    assert edges_of(ranked(text, direction="undirected").content) == {("a", "b"): 1}
    assert edges_of(ranked(text, weight_attribute="Fare").content)["b", "a"] == 30
    assert edges_of(read_graph(b"b a 2", direction="directed", weights="use").content) == {
        ("b", "a"): 2
    }


def test_stated_direction_is_kept():
    assert not ranked("# Undirected graph: roads / 1 2").content.directed
    assert not ranked("Source,Target,Type / a,b,Undirected").content.directed
    assert arcs("Source,Target,Type / a,b,Undirected / b,c,Directed") == "a>b b>a b>c"


def test_times_are_not_weights():
    assert {*edges_of(ranked("1 2 1082040961 / 2 3 1082155839").content).values()} == {1}


def test_konect():
    graph = ranked("% sym posweighted / % 2 4 4 / 1 2 5\t1082040961 / 2 3 7\t1082155839").content
    assert (graph.n, graph.directed) == (4, False)
    assert edges_of(graph) == {("1", "2"): 5, ("2", "3"): 7}
    assert arcs("% bip unweighted / 1 1 / 2 1") == "left 1>right 1 left 2>right 1"


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_adjlist])
@pytest.mark.parametrize("prefix", ["", "v"])
def test_what_networkx_writes(write, prefix):
    network, file = nx.karate_club_graph(), io.BytesIO()
    network = nx.relabel_nodes(network, lambda node: f"{prefix}{node}")
    write(network, file)
    graph = read_graph(file.getvalue(), weights="use").content
    weight = None if write is nx.write_adjlist else "weight"
    expected = nx.to_numpy_array(network, graph.names, weight=weight)
    assert graph.n == 34
    np.testing.assert_array_equal(graph.adjacency.toarray(), expected)


def test_adjacency_lists_with_one_busy_node():
    others = [str(node) for node in range(1, 4000)]
    graph = ranked(" / ".join([" ".join(["0", *others]), *others])).content
    assert (graph.n, graph.degrees[0], graph.adjacency.nnz) == (4000, 3999, 3999)


def test_arrays():
    graph = read_graph(as_npy(np.array(MATRIX)), purpose="ranking").content
    np.testing.assert_array_equal(graph.adjacency.toarray(), MATRIX)
    pairs = np.array([[0, 1], [1, 2], [2, 30]])
    assert {*edges_of(read_graph(as_npy(pairs)).content)} == {("0", "1"), ("1", "2"), ("2", "30")}


@pytest.mark.parametrize("way", SAVED_AS)
def test_labels_saved_again(way):
    groups = dict(zip(NAMES, "xyxyz", strict=True))
    labels = SAVED_AS[way]([["node", "group"], *reversed(groups.items())])
    graph = read_graph(SAVED_AS["csv"](LAYOUTS["bare"]), labels=labels).content
    assert dict(zip(graph.names, graph.labels, strict=True)) == groups


@pytest.mark.parametrize(
    "labels",
    [
        "3 y / 1 x / 2 x",
        "x / x / y",
        "group / x / x / y",
        "*Vertices 3 / x / x / y",
        "group,node / x,1 / x,2 / y,3",
        "Id,Label,modularity_class / 1,Ann,x / 2,Bo,x / 3,Cy,y",
    ],
)
def test_layouts_of_labels(labels):
    assert list(ranked("2 3 / 1 2", labels=lines(labels)).content.labels) == ["x", "x", "y"]


def test_labels_that_do_not_fit():
    reading = ranked("1 2 / 2 3", labels=lines("0 x / 1 x / 2 y"))
    assert list(reading.content.labels) == ["x", "y", ""]
    assert "ignored: “0”; 1 node without a label" in reading.summary
    for labels, message in [
        ("x / y", "2 labels for 3 nodes"),
        ("1 x / 1 y", "line 2: “1” is given a second label"),
        ("7 x / 8 y", "no label belongs"),
    ]:
        with pytest.raises(InputError, match=message):
            ranked("1 2 / 2 3", labels=lines(labels))


@pytest.mark.parametrize("text", ["Müller,Schröder\nJürgen,Müller\n", "José,Ana\nAna,Zoë\n"])
def test_windows_1252_is_refused_and_not_taken_for_chinese(text):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_graph(text.encode("cp1252"))
    assert read_graph(text.encode("gb18030")).content.names[0] == text.partition(",")[0]


@pytest.mark.parametrize(
    "labels",
    ["x a / x b / y c", "age,node,group / 1,a,x / 2,b,x / 3,c,y", "group,node / x,a / x,b / y,c"],
)
def test_the_node_need_not_come_first_in_a_file_of_labels(labels):
    assert list(ranked("a b / b c", labels=lines(labels)).content.labels) == ["x", "x", "y"]
