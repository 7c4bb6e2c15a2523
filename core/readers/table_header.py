"""Tells a table's header, and the notes around its data, from the data."""

import numpy as np

from ..arrays import Bools
from ..errors import InputError
from .cells import matching
from .grid import Grid, counts_up
from .phrases import counted, quoted, refusal
from .rows import TOP, Header

_TOTAL = r"(?i)(?:grand )?totals?:?|sum|mean|average|合计|总计|平均值?"


def split_header(grid: Grid, header: Header) -> tuple[list[str], Grid, list[str]]:
    """The columns' names (blank where there is none), the data, and remarks on both."""
    has_header = header == "yes" or (header == "auto" and _has_header(grid))
    remarks = list(grid.rows.remarks)
    remarks.append(f"header on line {grid.rows.lines[0]}" if has_header else "no header")
    names = grid.rows.row(0) if has_header else []
    body = grid[int(has_header) :]
    if not len(body.rows):
        raise InputError("The table has a header but no rows.")
    is_note = _notes(body, has_header)
    if is_note.any() and not is_note.all():
        notes = counted(int(is_note.sum()), "line")
        first = body.rows.lines[is_note.argmax()]
        remarks.append(f"{notes} of units, totals or notes skipped, first on line {first}")
        body = body[~is_note]
    # R leaves the cell above the row labels out altogether.
    if has_header and (body.rows.widths == len(names) + 1).all() and _opens_with_labels(body):
        names = ["", *names]
    _check_widths(body, len(names))
    width = max(len(names), int(body.rows.widths.max()))
    body = Grid(body.rows, body.values[:, :width], body.is_text[:, :width])
    return names + [""] * (width - len(names)), body, remarks


def _opens_with_labels(body: Grid) -> bool:
    labels = body.rows.column(0)
    is_distinct = len(labels.unique()) == len(labels)
    return is_distinct and bool(body.is_text[:, 0].all() or counts_up(body.values[:, 0]))


def _has_header(grid: Grid) -> bool:
    first, below = grid.values[0], grid[1:]
    if not len(below.rows):
        return not grid.is_number.any()
    is_numeric = below.is_number.sum(axis=0) >= np.maximum(below.is_text.sum(axis=0), 1)
    has_words = (grid.is_text[0] & is_numeric).any()
    found = first[~np.isnan(first)]
    if not len(found):
        return bool(grid.is_text[0].any())
    # Numbers name columns when they are whole and rising, as years and positions are.
    could_name = not (found % 1).any() and (np.diff(found) > 0).all()
    if has_words and not could_name:
        word = quoted(grid.cell(0, int((grid.is_text[0] & is_numeric).argmax())))
        raise refusal(grid.rows.lines[0], f"{word} stands among numbers; set header to yes or no")
    if has_words or not could_name or len(found) < 2:
        return bool(has_words)
    sample = below.values[:TOP, ~np.isnan(first)]
    has_corner = grid.cell(0, 0) == "" and _opens_with_labels(below)
    are_years = found[0] >= 1800 and found[-1] <= 2100 and not (abs(sample - 1950) <= 150).all()
    stands_out = len(found) >= 3 and len(sample) >= 3 and (sample % 1 > 0).any(axis=1).all()
    are_positions = len(found) >= 4 and found[0] == 0 and counts_up(found)
    return bool(has_corner or are_years or stands_out or are_positions)


def _notes(body: Grid, has_header: bool) -> Bools:
    """Which rows are units under the header, or totals and notes under the data."""
    has_number = body.is_number.sum(axis=1) > 0
    is_note = np.zeros(len(has_number), bool)
    if has_header and has_number[1:].any():
        is_numeric = body.is_number[1:].any(axis=0)
        is_note[0] = not has_number[0] and body.is_text[0, is_numeric].any()
    is_total = matching(body.rows[-TOP:].column(0), _TOTAL)
    for back in range(1, min(TOP, len(is_note))):
        is_words = body.rows.spaced or body.rows.widths[-back] == 1 < body.width
        if not (is_total[-back] or (is_words and not has_number[-back] and body.is_text[-back, 0])):
            break
        is_note[-back] = True
    return is_note


def _check_widths(body: Grid, named: int) -> None:
    """Refuses a row whose cells cannot be matched with the columns."""
    widths = body.rows.widths
    usual = int(np.bincount(widths).argmax())
    if body.rows.spaced:
        is_odd = widths != (named or usual)
    elif named:
        is_odd = widths > named
    else:
        is_odd = (widths > usual) & (np.count_nonzero(widths > usual) * 2 < len(widths))
    for row in np.flatnonzero(is_odd)[:1]:
        cause = f"{counted(widths[row], 'cell')} where {named or usual:,} are expected"
        raise refusal(body.rows.lines[row], f"{cause}; check the line, or set separator")
