"""Whatever the bytes, a reader gives sound data or a refusal; and random data comes back whole."""

import random
import re

import numpy as np
import pytest

from core.errors import InputError
from core.readers.graph import read_graph
from core.readers.image import read_image
from core.readers.table import read_table
from core.readers.transitions import parse_transitions, read_transitions
from tests.readers.samples import as_csv, as_npy, as_picture, as_xlsx, edges_of, lines

TRIALS = 60
PIECES = [
    *'\n\n\n\t ,;"#%*[]<>/:-.0019é',
    *("", "NA", "1e999", "1e308", "-1", "1,234", "1/0", "99999999999999999999", "²", "٣", "\0"),
    *("source", "weight", "*Arcs", "*Matrix", "node [", "&#0;", "&#xD800;", "{'weight': 2}"),
]
PIXELS = np.arange(24, dtype=np.uint8).reshape(4, 6)
GRAPHS = [
    "# Directed graph / # Nodes: 4 Edges: 4 / 0 1 / 1 2 / 2 0 / 2 3",
    "% sym weighted / % 3 4 4 / 1 2 3 / 2 3 1.5 / 3 1 2",
    "% bip unweighted / 1 1 / 2 1",
    'Title / Source,Target,Type,Weight / a,"b c",Directed,2 / d,a,Undirected,0.5',
    "1 2 3 4 / 2 3 / 3 / 4 1",
    ",a,b,c / a,0,1,2 / b,1,0,0 / c,0,3,0",
    'graph [ node [ id 1 label "a" value 0 ] / node [ id 2 ] / edge [ source 1 target 2 w 3 ] ]',
    '<graphml><key id="k" attr.name="weight"><default>1</default></key> / <graph> / <node id="a"/>'
    ' / <node id="b"/> / <edge source="a" target="b"><data key="k">2</data></edge> / '
    "</graph></graphml>",
    "%%MatrixMarket matrix coordinate real symmetric / % 3 3 2 / 3 3 2 / 2 1 0.5 / 3 2 4",
    "%%MatrixMarket matrix array real general / 2 2 / 0 / 1 / 2 / 0",
    '*Vertices 2 / 1 "a b" / *Arcs / 1 2 3 / *Edgeslist / 2 1 / *Matrix / 0 1 / 1 0',
]
TABLES = [
    *map(lines, ["Title / id;x;y;kind / 1;0,5;2;a / 2;NA;3;b / 3;1,5;4;a", "1 2 / 3 4 / 5 6"]),
    *map(lines, [",a,b / a,1/2,* / b,0.25,0.75", "0,1 / 0.5,0.5 / 1,0"]),
    as_npy(np.eye(2)),
    as_xlsx(Data=[["a", "b"], [0.5, 0.5], [1, 0]]),
]
SETTINGS = {
    "header": ["yes", "no"],
    "separator": ["comma", "semicolon", "tab", "space"],
    "decimal": ["point", "comma"],
}


def damaged(data, rng):
    """The file with a few of its words or lines dropped, doubled or replaced, or cut short."""
    for _ in range(rng.randint(1, 3)):
        parts = rng.choice([re.split(rb"(\W)", data), data.splitlines(keepends=True)]) or [b""]
        at = rng.randrange(len(parts))
        piece = rng.choice(PIECES).encode()
        parts[at] = rng.choice([b"", piece, piece, parts[at] + piece, 2 * parts[at]])
        data = b"".join(parts[: at + 1] if rng.random() < 0.1 else parts)
    return data


def results(read, data, **settings):
    """What is read from damaged copies of the file, under settings that now and then change."""
    rng = random.Random(0)
    for _ in range(TRIALS):
        chosen = {name: rng.choice(among) for name, among in settings.items() if rng.random() < 0.2}
        try:
            yield read(damaged(data, rng), **chosen)
        except InputError as error:
            assert re.fullmatch(r"[A-Z].{10,500}\.", str(error))


@pytest.mark.parametrize("text", GRAPHS, ids=range(len(GRAPHS)))
@pytest.mark.parametrize("purpose", ["ranking", "cuts"])
def test_damaged_graphs(text, purpose):
    def read(data, **settings):
        return read_graph(data, purpose=purpose, **settings).content

    assert read(lines(text)).n > 1
    layout, direction = ["edges", "lists", "matrix"], ["directed", "undirected"]
    for graph in results(read, lines(text), **SETTINGS, layout=layout, direction=direction):
        weights = graph.adjacency.data
        assert len(weights) and np.isfinite(weights).all() and (weights > 0).all()
        assert graph.directed or (graph.adjacency != graph.adjacency.T).nnz == 0
        assert len(graph.names) == graph.n


@pytest.mark.parametrize("text", ["node,group / 1,x / 2,y / 3,x", "*Vertices 3 / 1 / 2 / 1"])
def test_damaged_labels(text):
    for reading in results(lambda data: read_graph(b"1 2\n2 3", labels=data), lines(text)):
        assert reading.content.labels.shape == (3,)


@pytest.mark.parametrize("data", TABLES, ids=range(len(TABLES)))
def test_damaged_tables(data):
    for reading in results(read_table, data, **SETTINGS, label=["1", "none"], leave_out=["2"]):
        table = reading.content
        assert table.values.size and np.isfinite(table.values).all()
        assert table.values.shape[1] == len(table.columns)
        assert table.labels is None or len(table.labels) == len(table.values)


def check_chain(chain):
    assert chain.matrix.shape == (len(chain.names),) * 2
    assert (chain.matrix >= 0).all()
    np.testing.assert_allclose(chain.matrix.sum(axis=1), 1)


@pytest.mark.parametrize("data", TABLES[2:], ids=range(len(TABLES) - 2))
def test_damaged_transitions(data):
    for reading in results(read_transitions, data, **SETTINGS, sums=["columns", "counts"]):
        check_chain(reading.content)


@pytest.mark.parametrize("text", [b"1/2 *; 0.25 0.75", b"[[0, 1], [1, 0]]", b"a b; 1 0; * 0"])
def test_mistyped_transitions(text):
    for chain in results(lambda data: parse_transitions(data.decode(errors="replace")), text):
        check_chain(chain)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF", "npy"])
def test_damaged_images(kind):
    data = as_npy(PIXELS / 2) if kind == "npy" else as_picture(PIXELS, kind)
    for reading in results(read_image, data):
        assert reading.content.ndim == 2
        assert 0 <= reading.content.min() <= reading.content.max() <= 1


def test_random_edge_lists_come_back_whole():
    rng, refused = random.Random(0), 0
    for _ in range(3 * TRIALS):
        nodes = rng.choice([[*"012345"], [*"1234"], ["a", "b c", "C#", 'd"', "e,f", "北", "NA"]])
        pairs = [tuple(rng.sample(nodes, 2)) for _ in range(rng.randint(1, 9))]
        is_weighted = rng.random() < 0.5
        weights = {pair: rng.choice([1, 2, 3, 0.5]) if is_weighted else 1 for pair in pairs}
        rows = [[*pair, weight][: 2 + is_weighted] for pair, weight in weights.items()]
        mark = rng.choice(",;\t ")
        # Between spaces, a bare "e,f" would make the line a valid CSV of other names.
        text = as_csv(rows, mark).replace("e,f", '"e,f"' if mark == " " else "e,f")
        try:
            assert edges_of(read_graph(text.encode(), purpose="ranking").content) == weights, text
        except InputError as error:
            assert re.search(r"\bset (layout|header)", str(error)), text
            refused += 1
    assert refused < TRIALS / 5


def test_random_tables_come_back_whole():
    rng = np.random.default_rng(0)
    for _ in range(TRIALS):
        values = rng.normal(size=rng.integers(2, 8, 2)) * 10.0 ** rng.integers(-20, 20)
        header = [[f"x{column}" for column in range(values.shape[1])]] * rng.integers(2)
        text = as_csv(header + values.tolist(), str(rng.choice([*",;\t "])))
        np.testing.assert_array_equal(read_table(text.encode()).content.values, values)
