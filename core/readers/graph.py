"""A graph, from any of the usual formats."""

from typing import Literal

import numpy as np
from scipy import sparse

from ..arrays import Floats, Sparse
from ..errors import InputError
from ..graphs import Graph
from .cells import Decimal
from .edge_dialects import read_graph_text
from .edge_lists import Layout, read_graph_rows
from .edge_weights import edge_weights, find_weight_attribute
from .gml import is_gml, read_gml
from .graphml import is_xml, read_graphml
from .listing import Listing
from .matrix_market import is_matrix_market, read_matrix_market
from .node_labels import attribute_labels, file_labels, node_names
from .pajek import is_pajek, read_pajek
from .phrases import PREVIEW_ROWS, counted, sentence
from .reading import Reading
from .rows import Header, Separator
from .sheets import is_binary, read_rows, settings_for
from .text import decode, unpack

type Purpose = Literal["ranking", "cuts"]
type Direction = Literal["auto", "directed", "undirected"]
type Weights = Literal["auto", "use", "ignore"]


def read_graph(
    data: bytes,
    *,
    purpose: Purpose = "cuts",
    direction: Direction = "auto",
    weights: Weights = "auto",
    weight_attribute: str = "auto",
    labels: bytes | None = None,
    label_attribute: str = "auto",
    layout: Layout = "auto",
    header: Header = "auto",
    separator: Separator = "auto",
    decimal: Decimal = "auto",
    sheet: str = "auto",
) -> Reading[Graph]:
    """The graph in an edge list, adjacency list or matrix, GML, GraphML, Matrix Market or Pajek.

    For "ranking" it keeps loops and weights, and is directed unless the file says otherwise.
    For "cuts" it is simple, unweighted and undirected. `labels` is a second file, of groups.

    >>> read_graph(b"a b\\nb a\\nb c").summary
    '3 nodes, 2 undirected edges; 1 repeat merged.'
    """
    data = unpack(data)
    header, decimal = settings_for(data, header, decimal)
    listing = _listing(data, layout, header, separator, decimal, sheet)
    if not len(listing.sources):
        raise InputError("The file holds no edges.")
    is_ranking = purpose == "ranking"
    remarks: list[str] = []
    directed = direction == "directed"
    if direction == "auto":
        directed = is_ranking and listing.directed is not False
    if listing.directed and not directed:
        remarks.append("direction ignored")

    attribute = find_weight_attribute(listing, weight_attribute)
    is_asked_for = weights == "use" or weight_attribute not in ("auto", "")
    values = None
    if weights != "ignore" and (is_ranking or is_asked_for):
        values = edge_weights(listing, attribute, decimal, remarks)
    elif attribute or (listing.entries is not None and (listing.entries != 1).any()):
        remarks.append("weights ignored")
    merging: list[str] = []
    adjacency = _adjacency(listing, values, directed, is_ranking, merging)

    names = node_names(listing)
    groups = _groups(listing, names, labels, label_attribute, remarks)
    graph = Graph(adjacency, directed, names, None if groups is None else np.array(groups, object))
    loops = np.count_nonzero(adjacency.diagonal())
    count = adjacency.nnz if directed else (adjacency.nnz + loops) // 2
    edges = counted(count, "directed edge" if directed else "undirected edge")
    size = f"{counted(graph.n, 'node')}, {edges}"
    summary = sentence([size, *merging, *remarks, *listing.remarks])
    return Reading(graph, summary, _preview(listing, names, values))


def _listing(
    data: bytes, layout: Layout, header: Header, separator: Separator, decimal: Decimal, sheet: str
) -> Listing:
    if is_binary(data):
        return read_graph_rows(read_rows(data, separator, sheet), layout, header, decimal)
    text = decode(data)
    for recognises, read in (
        (is_xml, read_graphml),
        (is_matrix_market, read_matrix_market),
        (is_pajek, read_pajek),
        (is_gml, read_gml),
    ):
        if recognises(text):
            return read(text)
    return read_graph_text(text, layout, header, separator, decimal)


def _adjacency(
    listing: Listing, weights: Floats | None, directed: bool, keeps_loops: bool, remarks: list[str]
) -> Sparse:
    """The matrix in which repeated edges count once, or add their weights if they have any."""
    sources, targets = listing.sources.astype(np.int32), listing.targets.astype(np.int32)
    values = np.ones(len(sources)) if weights is None else weights
    is_loop = sources == targets
    stated = listing.entries if weights is None else weights
    is_kept = np.ones(len(sources), bool) if stated is None else stated != 0
    if zeros := int((~is_kept).sum()):
        remarks.append(f"{counted(zeros, 'edge')} of weight 0 dropped")
    if loops := len(np.unique(sources[is_loop & is_kept])):
        remarks.append(f"{counted(loops, 'loop')} {'kept' if keeps_loops else 'dropped'}")
    is_kept &= keeps_loops | ~is_loop
    if not is_kept.any():
        raise InputError("No edge is left once loops and edges of weight 0 are dropped.")

    is_mirrored = np.zeros_like(is_kept)
    if directed and listing.two_way is not None:
        is_mirrored = is_kept & ~is_loop & listing.two_way
    if not directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    rows = np.concatenate([sources[is_kept], targets[is_mirrored]])
    columns = np.concatenate([targets[is_kept], sources[is_mirrored]])
    values = np.concatenate([values[is_kept], values[is_mirrored]])
    matrix = sparse.csr_array((values, (rows, columns)), shape=(len(listing.ids),) * 2)
    if repeats := len(rows) - matrix.nnz:
        added = "" if weights is None else ", adding weights"
        remarks.insert(0, f"{counted(repeats, 'repeat')} merged{added}")
    if weights is None:
        matrix.data[:] = 1
    return matrix if directed else matrix + sparse.triu(matrix, 1, format="csr").T


def _groups(
    listing: Listing, names: list[str], file: bytes | None, attribute: str, remarks: list[str]
) -> list[str] | None:
    if attribute == "none":
        return None
    if file is None:
        groups = attribute_labels(listing, attribute, remarks)
    else:
        groups = file_labels(file, listing, names, attribute, remarks)
    if groups and (unknown := groups.count("")):
        remarks.append(f"{counted(unknown, 'node')} without a label")
    return groups


def _preview(
    listing: Listing, names: list[str], weights: Floats | None
) -> tuple[tuple[str, ...], ...]:
    columns = [
        ["source", *(names[node] for node in listing.sources[:PREVIEW_ROWS])],
        ["target", *(names[node] for node in listing.targets[:PREVIEW_ROWS])],
    ]
    if weights is not None:
        columns.append(["weight", *(f"{weight:.8g}" for weight in weights[:PREVIEW_ROWS])])
    return tuple(zip(*columns, strict=True))
