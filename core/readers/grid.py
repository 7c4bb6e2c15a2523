"""Rows laid out as a rectangle, in which each cell is a number, a gap or text."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from .cells import Decimal, missing, numbers
from .limits import MAX_CELLS, MAX_COLUMNS, check_limit
from .rows import TOP, Rows, check_points


@dataclass(frozen=True, eq=False)
class Grid:
    rows: Rows
    # NaN wherever there is a gap or text.
    values: Floats
    is_text: Bools

    @classmethod
    def of(cls, rows: Rows, decimal: Decimal) -> Grid:
        """The rows below any title."""
        rows = rows.below_title(_title_height(rows))
        width = int(rows.widths.max())
        check_limit(width, MAX_COLUMNS, "columns")
        # A header and a column of labels come free.
        check_limit((len(rows) - 1) * max(width - 1, 1), MAX_CELLS, "cells or more")
        check_points(rows, decimal)
        cells = rows.block(range(width))
        values = numbers(cells, decimal, lambda cell: int(rows.lines[cell // width]))
        is_text = np.isnan(values)
        is_text[is_text] = ~missing(cells.filter(is_text))
        return cls(rows, values.reshape(-1, width), is_text.reshape(-1, width))

    def __getitem__(self, kept: slice | Bools) -> Grid:
        return Grid(self.rows[kept], self.values[kept], self.is_text[kept])

    @property
    def width(self) -> int:
        return int(self.values.shape[1])

    @property
    def is_number(self) -> Bools:
        return ~np.isnan(self.values)

    def cell(self, row: int, column: int) -> str:
        return str(self.rows[row : row + 1].column(column)[0])


def counts_up(values: Floats) -> bool:
    """Whether the values are 0, 1, 2, … or 1, 2, 3, …"""
    return any(np.array_equal(values, np.arange(len(values)) + first) for first in (0, 1))


def _title_height(rows: Rows) -> int:
    """How many rows come before the header or the data: rows of words that do not fit them."""
    top = rows[:TOP]
    cells, row, column = top.flat()
    is_filled = ~missing(cells)
    is_number = ~np.isnan(numbers(cells))
    filled = np.bincount(row[is_filled], minlength=len(top))
    has_number = np.bincount(row[is_number], minlength=len(top)) > 0
    opens_with_text = (is_filled & ~is_number)[column == 0] | ((filled == 1) & ~has_number)
    if not has_number.any():
        return 0
    frequency = np.bincount(rows.widths[int(has_number.argmax()) :][:1000])
    width = int(np.flatnonzero(frequency == frequency.max())[-1])
    # Below the last row that could head the columns, a row of gaps is data and no title.
    could_head = ~has_number & (top.widths == width) & (filled >= max(width - 1, 2))
    height = 0
    for index in range(max(np.flatnonzero(could_head), default=len(top) - 1)):
        own = top.widths[index]
        misfits = own < width - 1 or (filled[index] == 1 < width) or (rows.spaced and own > width)
        is_above_header = not has_number[index + 1] and (
            rows.spaced or filled[index] < min(width, filled[index + 1])
        )
        if opens_with_text[index] and (misfits or is_above_header):
            height = index + 1
        elif has_number[index]:
            break
    return height
