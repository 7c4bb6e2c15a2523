"""Pajek: `*Vertices`, then any mixture of `*Arcs`, `*Edges`, their lists, and `*Matrix`."""

import re

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from .cells import Cells, cells_of, joined, matching, numbers, replaced
from .limits import check_limit
from .listing import Listing, ids_from_one, places_from_one
from .phrases import quoted, refusal
from .rows import Rows, split_rows

_START = re.compile(r"(?im)^[ \t]*+\*vertices\b")
_SECTIONS = ("*network", "*vertices", "*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_MAX_SECTIONS = 1000


def is_pajek(text: str) -> bool:
    return bool(_START.search(text, 0, 10_000))


def read_pajek(text: str) -> Listing:
    sections = _sections(text)
    vertices = [(heading, rows) for kind, heading, rows in sections if kind == "*vertices"]
    if len(vertices) != 1:
        raise InputError("A Pajek file must hold one network, with one *Vertices line.")
    heading, named = vertices[0]
    if not re.fullmatch("[0-9]{1,18}", count := str(heading.column(1)[0])):
        raise refusal(heading.lines[0], "*Vertices must be followed by their number")
    ids = ids_from_one(int(count))
    names = np.array(ids, object)
    labelled = named[named.widths > 1]
    places_from_one(named.column(0), named.lines, len(ids))
    places = places_from_one(labelled.column(0), labelled.lines, len(ids))
    names[places] = labelled.column(1).to_pylist()

    parts = [_pairs(named[:0], len(ids))]
    two_way = [np.zeros(0, bool)]
    for kind, _, rows in sections:
        if kind not in ("*network", "*vertices"):
            read = _matrix if kind == "*matrix" else _lists if kind.endswith("list") else _pairs
            parts.append(read(rows, len(ids)))
            two_way.append(np.full(len(parts[-1][0]), kind.startswith("*edges")))
    sources, targets, lines, weights = zip(*parts, strict=True)
    listing = Listing(ids, np.concatenate(sources), np.concatenate(targets), np.concatenate(lines))
    listing.state_direction(np.concatenate(two_way))
    listing.node_attributes["name"] = names.tolist()
    listing.edge_attributes["weight"] = joined(*weights)
    return listing


def _sections(text: str) -> list[tuple[str, Rows, Rows]]:
    """Each section's keyword, its heading row, and the rows under it."""
    rows = split_rows(text, "space")
    starts = np.flatnonzero(matching(rows.column(0), r"\*.*")).tolist()
    check_limit(len(starts), _MAX_SECTIONS, "sections")
    if starts[:1] != [0]:
        raise refusal(rows.lines[0] if len(rows) else 1, "a Pajek file starts with *Vertices")
    sections = []
    for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
        kind = rows.row(start)[0].lower()
        if kind not in _SECTIONS or (kind == "*network" and stop > start + 1):
            raise refusal(rows.lines[start], f"the section {quoted(kind)} cannot be read here")
        sections.append((kind, rows[start : start + 1], rows[start + 1 : stop]))
    return sections


def _pairs(rows: Rows, n: int) -> tuple[Ints, Ints, Ints, Cells]:
    sources, targets = (places_from_one(rows.column(end), rows.lines, n) for end in (0, 1))
    # A drawing instruction, such as "c Blue", may stand where the weight would.
    weights = replaced(rows.column(2), r"^[A-Za-z]\w?$", "")
    return sources, targets, rows.lines, weights


def _lists(rows: Rows, n: int) -> tuple[Ints, Ints, Ints, Cells]:
    cells, row, column = rows.flat()
    nodes = places_from_one(cells, rows.lines[row], n)
    row = row[column > 0]
    return nodes[column == 0][row], nodes[column > 0], rows.lines[row], cells_of(["1"] * len(row))


def _matrix(rows: Rows, n: int) -> tuple[Ints, Ints, Ints, Cells]:
    if len(rows) != n or (rows.widths != n).any():
        raise InputError(f"The *Matrix must have {n:,} rows of {n:,} numbers.")
    cells, row, column = rows.flat()
    values = numbers(cells)
    for cell in np.flatnonzero(np.isnan(values))[:1]:
        raise refusal(rows.lines[row[cell]], f"{quoted(str(cells[cell]))} is not a number")
    kept = values != 0
    return row[kept], column[kept], rows.lines[row[kept]], cells.filter(kept)
