"""Matrix Market, including the irregular headers of Network Repository."""

import re

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .cells import numbers
from .limits import MAX_CELLS, MAX_EDGES, check_limit
from .listing import Listing, ids_from_one, places_from_one
from .phrases import counted, quoted, refusal
from .rows import Rows, split_rows

_BANNER = re.compile(r"(?i)\s*%+ ?MatrixMarket\b(.*)")
_COMMENTED_SIZE = re.compile(r"(?m)^%+ *([0-9]{1,18} +[0-9]{1,18} +[0-9]{1,18}) *\n(?!%)")


def is_matrix_market(text: str) -> bool:
    return bool(_BANNER.match(text[:1000]))


def read_matrix_market(text: str) -> Listing:
    banner = text[:1000].lower().strip().partition("\n")[0].split()
    if {"complex", "hermitian", "skew-symmetric"} & {*banner}:
        raise refusal(1, "a complex or skew-symmetric matrix is not a graph")
    is_symmetric = "symmetric" in banner
    rows = split_rows(re.sub(r"(?m)^%.*", "", text[:100_000]) + text[100_000:], "space")
    size, entries = _split_size(text, rows, "pattern" in banner)
    if len(size) != (2 if "array" in banner else 3):
        raise InputError("The size line, “rows columns entries”, is missing from the matrix.")
    n = size[0]
    if size[1] != n:
        raise InputError(f"A graph's matrix must be square, but this one is {n:,} × {size[1]:,}.")
    if "array" in banner:
        return _dense(entries, n, is_symmetric)
    check_limit(size[2], MAX_EDGES, "edges")
    _check_count(entries, size[2])
    ends = [places_from_one(entries.column(end), entries.lines, n) for end in (0, 1)]
    listing = Listing(ids_from_one(n), ends[0], ends[1], entries.lines, not is_symmetric)
    listing.two_way = np.full(len(entries), is_symmetric)
    if (entries.widths > 2).any():
        listing.entries = _values(entries, 2)
    return listing


def _split_size(text: str, rows: Rows, is_pattern: bool) -> tuple[list[int], Rows]:
    """The declared sizes and the entries. The size line may have been commented out."""
    first = rows.row(0) if len(rows) else []
    is_whole = all(re.fullmatch("[0-9]{1,18}", cell) for cell in first)
    if commented := _COMMENTED_SIZE.search(text, 0, 100_000):
        size = [int(word) for word in commented[1].split()]
        if size[2] == len(rows) or (is_pattern and len(first) == 2):
            return size, rows
    return ([int(cell) for cell in first] if is_whole else []), rows[1:]


def _check_count(entries: Rows, declared: int) -> None:
    if len(entries) != declared:
        found = counted(len(entries), "line")
        raise InputError(f"The matrix declares {declared:,} entries but has {found} of them.")


def _values(entries: Rows, column: int) -> Floats:
    cells = entries.column(column)
    values = numbers(cells)
    for row in np.flatnonzero(np.isnan(values))[:1]:
        raise refusal(entries.lines[row], f"the value {quoted(str(cells[row]))} is not a number")
    return values


def _dense(entries: Rows, n: int, is_symmetric: bool) -> Listing:
    """The array form runs down the columns, from the diagonal if it is symmetric."""
    check_limit(n * n, MAX_CELLS, "cells")
    _check_count(entries, n * (n + 1) // 2 if is_symmetric else n * n)
    columns, rows = np.triu_indices(n) if is_symmetric else np.divmod(np.arange(n * n), n or 1)
    values = _values(entries, 0)
    kept = values != 0
    listing = Listing(ids_from_one(n), rows[kept], columns[kept], entries.lines[kept])
    listing.directed, listing.entries = not is_symmetric, values[kept]
    listing.two_way = np.full(len(listing.entries), is_symmetric)
    return listing
