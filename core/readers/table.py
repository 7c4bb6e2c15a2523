"""A table whose rows are points."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from ..errors import InputError
from .cells import Decimal, missing, numbered
from .grid import Grid, counts_up
from .npy import is_npy
from .phrases import (
    PREVIEW_COLUMNS,
    PREVIEW_ROWS,
    counted,
    find_name,
    listed,
    quoted,
    refusal,
    sentence,
)
from .reading import Reading
from .rows import Header, Separator
from .sheets import read_rows, settings_for
from .table_header import split_header
from .text import unpack

_ID_NAME = re.compile(
    r"(?i:id|index|idx|no\.?|nr\.?|#|row|year|unnamed: 0|.*[ _.]id|id[ _.].*)|.*[a-z]I[dD]"
    r"|序号|编号|学号|年份"
)
_LABEL_NAME = re.compile(
    r"(?i)labels?|class|target|species|group|cluster|category|quality|digit|outcome|类别|标签|分类"
)
_MAX_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Table:
    # One row a point, with no gaps.
    values: Floats
    columns: tuple[str, ...]
    # Each point's known group, as text; the empty string where it is unknown.
    labels: NDArray[Any] | None = None


def read_table(
    data: bytes,
    *,
    header: Header = "auto",
    leave_out: str = "auto",
    label: str = "auto",
    separator: Separator = "auto",
    decimal: Decimal = "auto",
    sheet: str = "auto",
) -> Reading[Table]:
    """The numeric columns of a CSV, TSV, xlsx or npy file, less the rows that have gaps.

    `label` is a column's name or number, or "none". `leave_out` lists more columns to drop
    besides ids and years, separated by commas; "none" among them keeps the ids and years.

    >>> read_table(b"id,x,y\\n1,3,4\\n2,5,12").summary
    '2 rows, 2 numeric columns; header on line 1; left out: “id”.'
    """
    data = unpack(data)
    header, decimal = settings_for(data, header, decimal)
    grid = Grid.of(read_rows(data, separator, sheet), decimal)
    names, body, remarks = split_header(grid, header)
    is_numeric = body.is_number.sum(axis=0) >= np.maximum(body.is_text.sum(axis=0), 1)
    is_used = is_numeric & ~_left_out(leave_out, names, body, guess=not is_npy(data))
    label_column = _label_column(label, names, body, is_numeric, may_guess=is_used | ~is_numeric)
    columns = [name or f"column {index + 1}" for index, name in enumerate(names)]
    is_label = np.arange(body.width) == label_column
    is_used &= ~is_label
    _check_numbers(body, is_used, columns)

    # One column that is mostly gaps should not cost most of the rows.
    is_sparse = is_used & (2 * body.is_number.sum(axis=0) < len(body.rows))
    if (is_used & ~is_sparse).any() and is_sparse.any():
        is_used &= ~is_sparse
        remarks.append(f"mostly empty: {listed(_chosen(columns, is_sparse))}")
    is_complete = body.is_number[:, is_used].min(axis=1)
    if not is_complete.any():
        raise InputError("Every row has a missing value; name the empty columns in leave_out.")
    if gaps := int((~is_complete).sum()):
        first = body.rows.lines[is_complete.argmin()]
        remarks.append(f"{counted(gaps, 'row')} with missing values dropped, first on line {first}")
    body = body[is_complete]

    labels = None
    if label_column is not None:
        cells = body.rows.column(label_column)
        labels = np.where(missing(cells), "", cells.to_numpy(zero_copy_only=False))
        remarks.append(f"labels from {quoted(columns[label_column])}")
    if unused := _chosen(columns, ~is_used & ~is_label):
        remarks.append(f"left out: {listed(unused)}")
    table = Table(np.ascontiguousarray(body.values[:, is_used]), _chosen(columns, is_used), labels)
    size = f"{counted(len(body.rows), 'row')}, {counted(len(table.columns), 'numeric column')}"
    return Reading(table, sentence([size, *remarks]), _preview(table))


def _chosen(names: list[str], kept: Bools) -> tuple[str, ...]:
    return tuple(names[index] for index in np.flatnonzero(kept))


def _find_column(name: str, names: list[str]) -> int:
    """A column by its name, or else by its number from 1."""
    number = re.fullmatch(r"(?:column )?([0-9]{1,6})", name.strip())
    if name not in names and number and 1 <= int(number[1]) <= len(names):
        return int(number[1]) - 1
    shown = [name or f"column {index + 1}" for index, name in enumerate(names)]
    return find_name(name, shown, "column")


def _left_out(option: str, names: list[str], body: Grid, *, guess: bool) -> Bools:
    parts = [option] if option in names else [part.strip() for part in re.split("[,，]", option)]
    is_out = np.zeros(len(names), bool)
    if guess and "none" not in parts:
        is_whole = ~(body.values % 1 > 0).any(axis=0)
        is_out |= is_whole & np.array([bool(_ID_NAME.fullmatch(name)) for name in names])
        # Row labels have no name above them. Without any header, only a long count gives them away.
        is_count = len(body.rows) >= 10 and counts_up(body.values[:, 0])
        is_out[0] |= len(names) > 1 and not names[0] and (any(names) or is_count)
    for part in parts:
        if part not in ("auto", "none", ""):
            is_out[_find_column(part, names)] = True
    return is_out


def _label_column(
    option: str, names: list[str], body: Grid, is_numeric: Bools, may_guess: Bools
) -> int | None:
    """The chosen column, or else one of a few classes: by its name, or the first with text."""
    if option == "none":
        return None
    if option not in ("auto", ""):
        return _find_column(option, names)
    is_named = np.array([bool(_LABEL_NAME.fullmatch(name)) for name in names])
    is_whole = ~(body.values % 1 > 0).any(axis=0)
    named = np.flatnonzero(is_named & may_guess & is_whole)
    for column in [*named, *np.flatnonzero(~is_numeric & body.is_text.any(axis=0))[:20]]:
        classes = len(numbered(body.rows.column(column))[0])
        if classes <= _MAX_CLASSES and (is_named[column] or 1 < classes < len(body.rows)):
            return int(column)
    return None


def _check_numbers(body: Grid, is_used: Bools, columns: list[str]) -> None:
    if not is_used.any():
        first = quoted(" | ".join(body.rows.row(0)[:9]))
        advice = "check separator, label and leave_out"
        raise refusal(body.rows.lines[0], f"no column of numbers is left in {first}; {advice}")
    for row, column in np.argwhere(body.is_text & is_used)[:1]:
        cell = f"{quoted(body.cell(row, column))} in {quoted(columns[column])}"
        advice = "correct it, or name the column in leave_out"
        raise refusal(body.rows.lines[row], f"{cell} is not a number; {advice}")


def _preview(table: Table) -> tuple[tuple[str, ...], ...]:
    corner = table.values[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    rows = [table.columns[:PREVIEW_COLUMNS], *(tuple(f"{x:.8g}" for x in row) for row in corner)]
    if table.labels is None:
        return tuple(rows)
    labels = ["label", *table.labels[:PREVIEW_ROWS]]
    return tuple((*row, label) for row, label in zip(rows, labels, strict=True))
