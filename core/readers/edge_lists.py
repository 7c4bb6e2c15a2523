"""Graphs written as rows: one edge a row, a node and its neighbours, or an adjacency matrix."""

from typing import Literal

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from .cells import Cells, Decimal, cells_of, joined, matching, missing, numbered, numbers
from .edge_header import named_ends, split_edge_header
from .grid import Grid
from .limits import MAX_EDGES, MAX_NODES, check_limit
from .listing import Listing
from .phrases import counted, quoted, refusal
from .rows import TOP, Header, Rows, check_points
from .square import read_square

type Layout = Literal["auto", "edges", "lists", "matrix"]

_MAX_ATTRIBUTES = 50
# Programs that hold ids as floats write 1 as 1.0 or 1.000e+00, but 1.000 may be a thousand.
_WHOLE = r"0|[1-9][\d０-９]{0,14}|[０-９]{1,15}|\d{1,15}\.(?:00?|0{4,})|\d(?:\.\d+)?[eE]\+\d\d?"


def read_graph_rows(rows: Rows, layout: Layout, header: Header, decimal: Decimal) -> Listing:
    if layout == "matrix" or (layout == "auto" and _is_matrix(rows)):
        square = read_square(Grid.of(rows, decimal), header)
        listing = Listing.of_matrix(square.matrix, square.names, square.lines)
        listing.remarks += ["an adjacency matrix", *square.remarks]
        return listing
    names, ends, body = split_edge_header(rows, header, has_lone_nodes=layout == "lists")
    if layout == "lists" or (layout == "auto" and _is_lists(body, len(names))):
        return _of_lists(body)
    if layout == "auto" and not names and len(body) and body.widths.min() > max(len(body), 5):
        cause = "the rows are too long for edges; write one edge a row, or set layout"
        raise refusal(body.lines[0], cause)
    check_points(body, decimal)
    listing = _of_edges(body, names, ends)
    if header == "auto" and not names and _opens_apart(listing):
        listing.remarks.append(f"line {body.lines[0]} taken as an edge, not a header")
    return listing


def _opens_apart(listing: Listing) -> bool:
    """Whether the first edge is two words that no other edge uses, as a header would be."""
    if len(listing.sources) < 2:
        return False
    first = [listing.sources[0], listing.targets[0]]
    if any(listing.ids[node].isdigit() for node in first):
        return False
    return not any(np.isin(ends[1:], first).any() for ends in (listing.sources, listing.targets))


def _is_matrix(rows: Rows) -> bool:
    """Whether the rows are a square of numbers, perhaps with names, and not a few edges."""
    width = int(rows.widths.max())
    # Adjacency lists with one busy node fill little of their rectangle.
    if width < 2 or 8 * rows.widths.sum() < len(rows) * width:
        return False
    if _has_names_twice(rows[:TOP]) or _is_zeros_and_ones(rows[:1000]):
        return True
    if not width - 1 <= len(rows) <= width + TOP:
        return False
    grid = Grid.of(rows, "point")
    if named_ends(grid.rows.row(0)):
        return False
    try:
        square = read_square(grid, "auto")
    except InputError:
        # Past a few columns, even rows of numbers are a faulty matrix sooner than edges.
        return width > 5 and bool(4 * (grid.values[1:] == 0).sum() > grid.values[1:].size)
    matrix, n = square.matrix, len(square.matrix)
    has_gaps = np.isnan(grid.values[-n:, -n:]).any()
    if square.names:
        is_named_twice = grid.values.shape == (n + 1, n + 1)
        if is_named_twice and (rows.row(len(rows) - n - 1)[-n:] == [*square.names]):
            return n > 1
    if n < 3:
        return bool(n == 2 and (matrix % 1).any() and not square.names)
    if not np.diagonal(matrix).any() or (not has_gaps and np.isin(matrix, (0, 1)).all()):
        return True
    if has_gaps or _could_be_lists(rows[-n:]):
        return False
    if n > 4 or (matrix[:, :2] % 1).any():
        return True
    if np.array_equal(matrix, matrix.T) or not matrix[:, 2].all():
        raise refusal(rows.lines[-n], "this may be an edge or a row of a matrix; set layout")
    return False


def _has_names_twice(rows: Rows) -> bool:
    """Whether a row of names heads rows of numbers that hold the same names."""
    cells, row, _ = rows.flat()
    counts = np.bincount(row[~np.isnan(numbers(cells))], minlength=len(rows))
    first = int((counts > 1).argmax())
    if not first or counts[first - 1] or 2 * counts[first:].sum() <= rows.widths[first:].sum():
        return False
    below = {*rows.row(index) for index in range(first, len(rows))} - {""}
    return rows.widths[first - 1] > 2 and len(below & {*rows.row(first - 1)}) > 1


def _is_zeros_and_ones(rows: Rows) -> bool:
    """Whether the rows, taken as edges, would only ever join nodes 0 and 1."""
    is_wide = len(rows) > 2 and rows.widths.min() > 2
    return bool(is_wide and matching(rows[1:].block([0, 1, 2]), r"[01](?:\.0*)?").all())


def _could_be_lists(rows: Rows) -> bool:
    """Whether each node starts one row, and no row names a neighbour twice."""
    cells, row, column = rows.flat()
    distinct, nodes = numbered(cells)
    if not len(distinct) == len(rows) == len(np.unique(nodes[column == 0])):
        return False
    return len(np.unique((row * len(rows) + nodes)[column > 0])) == len(nodes) - len(rows)


def _is_lists(rows: Rows, headings: int) -> bool:
    if not len(rows) or (rows.widths == 2).all():
        return False
    narrowest, widest = int(rows.widths.min()), int(rows.widths.max())
    if widest <= headings or len(rows.column(0).unique()) < len(rows):
        return False
    if narrowest == widest > 2:
        if not _could_be_lists(rows):
            return False
        if widest > 3:
            return True
    elif widest <= 2:
        # A lone cell such as "b c" is sooner a mistyped edge than a node without neighbours.
        return not matching(rows[rows.widths == 1].column(0), r".*[\s,;].*").any()
    elif _could_be_lists(rows):
        return True
    else:
        cells = rows.flat()[0]
        if not rows.spaced and widest > 3 and np.isnan(numbers(cells)).all():
            return True
        if widest > 3 and matching(cells, r"\d*").all():
            return True
    cause = "this may be one edge, or a node and its neighbours; set layout to edges or lists"
    raise refusal(rows.lines[rows.widths.argmax()], cause)


def _of_lists(rows: Rows) -> Listing:
    cells, row, column = rows.flat()
    is_kept = ~matching(cells, "")
    for blank in row[~is_kept & (column == 0)][:1]:
        raise refusal(rows.lines[blank], "the list does not start with a node")
    ids, nodes = _nodes(cells.filter(is_kept))
    row, is_first = row[is_kept], column[is_kept] == 0
    row = row[~is_first]
    listing = Listing(ids, nodes[is_first][row], nodes[~is_first], rows.lines[row])
    listing.remarks += ["adjacency lists", *rows.remarks]
    return listing


def _of_edges(rows: Rows, names: list[str], ends: tuple[int, int]) -> Listing:
    check_limit(len(rows), MAX_EDGES, "edges")
    width = int(rows.widths.max(initial=0))
    remarks = list(rows.remarks)
    if not names and width >= 3 and _has_relation_between(rows):
        ends = (0, 2)
    _check_widths(rows, names, ends)
    ids, nodes = _nodes(joined(rows.column(ends[0]), rows.column(ends[1])))
    listing = Listing(ids, nodes[: len(rows)], nodes[len(rows) :], rows.lines, remarks=remarks)
    _check_ids(listing)
    if names and names[ends[0]] in ids and names[ends[1]] in ids:
        is_header = listing.sources == ids.index(names[ends[0]])
        for row in np.flatnonzero(is_header & (listing.targets == ids.index(names[ends[1]])))[:1]:
            raise refusal(rows.lines[row], "the header is repeated")
    for column in range(0 if names else ends[1], min(width, _MAX_ATTRIBUTES)):
        if column in ends:
            continue
        cells = rows.column(column)
        name = names[column] if column < len(names) else f"column {column + 1}"
        is_type = matching(cells[:1], "(?i)(un)?directed")[0]
        if is_type and matching(cells, "(?i)(un)?directed|mutual|").all():
            listing.state_direction(matching(cells, "(?i)undirected|mutual"))
        elif name:
            listing.edge_attributes[name] = cells
    return listing


def _check_ids(listing: Listing) -> None:
    """Refuses a blank node, and "NA" among numbers. Among names, NA is one more name."""
    ids = cells_of(listing.ids)
    is_word = ~matching(ids, r"[\d\s.,+-]*\d")
    is_stray = is_word & (is_word.sum() == 1) & (len(ids) > 3)
    is_gap = matching(ids, "") | (is_stray & missing(ids))
    if is_gap.any():
        edge = (is_gap[listing.sources] | is_gap[listing.targets]).argmax()
        raise refusal(listing.lines[edge], "the edge lacks one of its two nodes")
    for node in np.flatnonzero(is_stray):
        listing.remarks.append(f"{quoted(listing.ids[node])} is the only node that is not a number")


def _has_relation_between(rows: Rows) -> bool:
    """Whether the rows read "a -> b", or "a pp b" as in Cytoscape's SIF."""
    return bool(matching(rows[:1000].column(1), "-+>?|→|pp|pd").all())


def _check_widths(rows: Rows, names: list[str], ends: tuple[int, int]) -> None:
    for row in np.flatnonzero(rows.widths <= max(ends))[:1]:
        cause = f"{quoted(' '.join(rows.row(row)[:9]))} is not a pair of nodes"
        raise refusal(rows.lines[row], f"{cause}; check separator, or set layout to lists")
    # Without a header, a weight may follow the two nodes, or whatever most rows have.
    usual = max(3, int(np.bincount(rows.widths, minlength=1).argmax()))
    is_odd = rows.widths > (len(names) or usual)
    if rows.spaced and not names and len(rows) and rows.widths.max() > max(ends) + 1:
        # Words after the second: names with spaces in them cannot be told apart.
        after = rows.column(max(ends) + 1)
        is_word = np.isnan(numbers(after)) & ~missing(after)
        is_odd |= is_word & ~matching(after, "(?i)(un)?directed")
    for row in np.flatnonzero(is_odd)[:1]:
        cause = f"{counted(rows.widths[row], 'cell')} are too many for an edge"
        advice = "put names with spaces or commas in quotes, or set layout"
        raise refusal(rows.lines[row], f"{cause}; {advice}")


def _nodes(cells: Cells) -> tuple[list[str], Ints]:
    """The nodes' ids, in order of size if they are whole numbers, and each cell's node."""
    distinct, nodes = numbered(cells)
    check_limit(len(distinct), MAX_NODES, "nodes")
    if not matching(distinct, _WHOLE).all():
        return distinct.to_pylist(), nodes
    values = numbers(distinct)
    if (values % 1 != 0).any() or (values > 2**53).any():
        return distinct.to_pylist(), nodes
    ids, places = np.unique(values.astype(np.int64), return_inverse=True)
    return list(map(str, ids.tolist())), places.astype(np.int32)[nodes]
