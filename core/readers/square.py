"""A square matrix, with or without names along its top and its side."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError
from .grid import Grid, counts_up
from .phrases import counted, quoted, refusal
from .rows import Header


@dataclass(frozen=True, eq=False)
class Square:
    # NaN where the wildcard stands.
    matrix: Floats
    names: tuple[str, ...] | None
    lines: Ints
    remarks: tuple[str, ...]


def read_square(grid: Grid, header: Header, wildcard: str | None = None) -> Square:
    """The matrix in the grid, with its columns in the order of its rows."""
    is_wild = np.zeros_like(grid.is_text)
    if wildcard and grid.is_text.any():
        cells = grid.rows.block(range(grid.width)).filter(grid.is_text.ravel())
        is_wild[grid.is_text] = [cell == wildcard for cell in cells.to_pylist()]
        grid = Grid(grid.rows, grid.values, grid.is_text & ~is_wild)
    has_header = header == "yes" or (header == "auto" and _has_header(grid, is_wild[0].any()))
    body, is_wild = grid[int(has_header) :], is_wild[int(has_header) :]
    n = len(body.rows)
    top = grid.rows.row(0)[-n:] if has_header else None
    side = body.rows.column(0).to_pylist()
    has_side = grid.width > 1 and bool(
        body.is_text[:, 0].all()
        or (grid.width == n + 1 and top and (counts_up(body.values[:, 0]) or {*side} == {*top}))
    )
    _check_cells(body, int(has_side))
    matrix, is_wild = body.values[:, int(has_side) :].copy(), is_wild[:, int(has_side) :]
    remarks = list(grid.rows.remarks)
    is_gap = np.isnan(matrix) & ~is_wild
    if is_gap.any():
        matrix[is_gap] = 0
        remarks.append(f"{counted(int(is_gap.sum()), 'empty cell')} read as 0")

    names = top
    if top is not None:
        remarks.append(f"names from line {grid.rows.lines[0]}")
        if len(top) != n:
            raise refusal(grid.rows.lines[0], f"{counted(len(top), 'name')} for {n:,} columns")
    if has_side and top and top != side and sorted(top) == sorted(side):
        place = {name: column for column, name in enumerate(top)}
        names, matrix = side, matrix[:, [place[name] for name in side]]
        remarks.append("columns put in the order of the rows")
    elif has_side and body.is_text[:, 0].all():
        if top and top != side and {*top} & {*side}:
            raise refusal(grid.rows.lines[0], "the columns' names are not those of the rows")
        names = side
    if names and len({*names}) < n:
        repeated = max({*names}, key=names.count)
        raise InputError(f"Two rows or columns are both named {quoted(repeated)}.")
    return Square(matrix, tuple(names) if names else None, body.rows.lines, tuple(remarks))


def _has_header(grid: Grid, has_wildcard: bool) -> bool:
    height, width = grid.values.shape
    first, is_text = grid.values[0], grid.is_text[0]
    found = first[~np.isnan(first)]
    could_name = np.array_equal(found, found.round()) and len({*found}) == len(found)
    if height == 1 or has_wildcard or not could_name:
        return False
    if height == width + 1:
        return True
    # With as many rows as columns, there are names on both sides or on neither.
    is_short = grid.rows.widths[0] == width - 1 and grid.is_text[1:, 0].all()
    has_corner = is_text[0] or (np.isnan(first[0]) and (is_text.any() or len(found) > 1))
    return bool(not len(found) or (height == width and (has_corner or is_short)))


def _check_cells(body: Grid, first: int) -> None:
    rows, columns = len(body.rows), body.width - first
    if not rows:
        raise InputError("The matrix has no rows below its header.")
    for row, column in np.argwhere(body.is_text[:, first:])[:1]:
        cell = body.cell(row, column + first)
        raise refusal(body.rows.lines[row], f"{quoted(cell)} is not a number")
    widths = body.rows.widths - first
    if (widths != widths[0]).any() and (body.rows.spaced or rows != columns):
        row = int((widths != rows).argmax())
        cause = f"{counted(widths[row], 'number')}, but the matrix has {counted(rows, 'row')}"
        raise refusal(body.rows.lines[row], cause)
    if rows != columns:
        shape = f"{counted(rows, 'row')} and {counted(columns, 'column')}"
        raise InputError(f"The matrix must be square, but has {shape}.")
