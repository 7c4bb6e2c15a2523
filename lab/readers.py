"""The kinds of file that an experiment can take, with the options that correct a reading."""

from .data import Reader, SecondFile
from .parameters import Choice, Text

_AUTO = {"auto": "Work it out"}


def _choice(name: str, label: str, **options: str) -> Choice:
    return Choice(name, label, _AUTO | options, default="auto")


_GRID = (
    _choice("header", "First row", yes="Holds headings", no="Holds data"),
    _choice(
        "separator", "Separator", comma="Comma", semicolon="Semicolon", tab="Tab", space="Space"
    ),
    _choice("decimal", "Decimal mark", point="Point", comma="Comma"),
    Text("sheet", "Sheet of a workbook", default="auto"),
)
_GRAPH = (
    _choice("direction", "Direction", directed="Directed", undirected="Undirected"),
    _choice("weights", "Weights", use="Use them", ignore="Ignore them"),
    Text("weight_attribute", "Weights from the attribute", default="auto"),
    Text("label_attribute", "Labels from the attribute", default="auto"),
    SecondFile("labels", "File of labels", {"none": "None"}, default="none", hint="node,label"),
    _choice("layout", "Layout", edges="Edge list", lists="Adjacency lists", matrix="Matrix"),
    *_GRID,
)
_GRAPH_HINT = "An edge list, adjacency list or matrix, GML, GraphML, Matrix Market or Pajek"

GRAPH = Reader("graph", _GRAPH_HINT, _GRAPH, {"purpose": "cuts"})
RANKED_GRAPH = Reader("graph", _GRAPH_HINT, _GRAPH, {"purpose": "ranking"})
IMAGE = Reader("image", "PNG, JPEG, WebP, TIFF or npy")
FORMULA = Reader("formula", "A DIMACS DNF file, or a formula such as x1 & !x2 | x3")
TABLE = Reader(
    "table",
    "CSV, TSV, xlsx or npy, one row a point",
    (
        Text("label", "Column of labels, or none", default="auto"),
        Text("leave_out", "Columns to leave out", default="auto"),
        *_GRID,
    ),
)
TRANSITIONS = Reader(
    "transitions",
    "A transition matrix as CSV, TSV, xlsx or npy",
    (
        _choice("sums", "What sums to 1", rows="Rows", columns="Columns", counts="Nothing: counts"),
        *_GRID,
    ),
)
