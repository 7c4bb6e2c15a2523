"""A Markov chain's transition matrix, from a file or typed in place."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .cells import Decimal
from .grid import Grid
from .limits import MAX_STATES, check_limit
from .phrases import PREVIEW_COLUMNS, PREVIEW_ROWS, counted, refusal, sentence
from .reading import Reading
from .rows import TOP, Header, Rows, Separator, split_rows
from .sheets import read_rows, settings_for
from .square import Square, read_square
from .text import unpack

type Sums = Literal["auto", "rows", "columns", "counts"]

# How far from 1 rounding can take a sum: 0.33 three times is 0.99.
_ROUNDING = 0.0201


@dataclass(frozen=True, eq=False)
class Transitions:
    """`matrix[i, j]` is the chance of moving from state i to state j; each row sums to 1."""

    matrix: Floats
    names: tuple[str, ...]
    # What was done to the numbers as given, such as "2 rounded rows rescaled to sum to 1".
    remarks: tuple[str, ...] = ()


def read_transitions(
    data: bytes,
    *,
    sums: Sums = "auto",
    header: Header = "auto",
    separator: Separator = "auto",
    decimal: Decimal = "auto",
    sheet: str = "auto",
) -> Reading[Transitions]:
    """The matrix in a CSV, TSV, xlsx or npy file. `sums` says whether rows or columns add to 1."""
    data = unpack(data)
    header, decimal = settings_for(data, header, decimal)
    chain = _transitions(read_rows(data, separator, sheet), header, decimal, sums)
    corner = chain.matrix[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    preview = (
        ("from", *chain.names[:PREVIEW_COLUMNS]),
        *((chain.names[i], *(f"{p:.4g}" for p in row)) for i, row in enumerate(corner)),
    )
    return Reading(chain, sentence([counted(len(chain.names), "state"), *chain.remarks]), preview)


def parse_transitions(text: str) -> Transitions:
    """A typed matrix. Rows end at ";" or a line end, and "*" is the rest of its row, up to 1.

    >>> parse_transitions("3/4 *; 0.5 0.5").matrix.tolist()
    [[0.75, 0.25], [0.5, 0.5]]
    """
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text))
    # Commas separate cells as spaces do, except in a matrix such as "0,5 0,5; 1 0".
    if re.search(r"[.\[/]|, ", text):
        text = text.replace(",", " ")
    text = re.sub(" ?/ ?", "/", text.replace("[", " "))
    rows = split_rows("\n".join(filter(str.strip, re.split(r"[;\]\n]", text))))
    if not len(rows):
        raise InputError("Type a matrix, such as 0.9 0.1; 0.3 0.7.")
    # Someone halfway through adding a state has a row too many, which is no header.
    has_names = all(cell[:1].isalpha() for cell in rows.row(0))
    try:
        return _transitions(rows, "auto" if has_names else "no", "auto", "auto", advise=False)
    except InputError as error:
        raise InputError(re.sub("^Line", "Row", str(error))) from None


def _transitions(
    rows: Rows, header: Header, decimal: Decimal, sums: Sums, *, advise: bool = True
) -> Transitions:
    if len(rows) > MAX_STATES + TOP:
        check_limit(len(rows), MAX_STATES, "rows")
    square = read_square(Grid.of(rows, decimal), header, wildcard="*")
    check_limit(len(square.matrix), MAX_STATES, "states")
    matrix, remarks = _filled(square), list(square.remarks)
    if sums == "counts":
        remarks.append("each row divided by its total")
    else:
        matrix = _oriented(matrix, square, sums, remarks, advise)
    totals = matrix.sum(axis=1)
    if not totals.all():
        raise refusal(square.lines[totals.argmin()], "the row is all zeros")
    if sums != "counts" and (rounded := int((abs(totals - 1) > 1e-6).sum())):
        remarks.append(f"{counted(rounded, 'rounded row')} rescaled to sum to 1")
    names = square.names or tuple(str(state) for state in range(len(matrix)))
    return Transitions(matrix / totals[:, None], names, tuple(remarks))


def _filled(square: Square) -> Floats:
    """The matrix, with each "*" worked out."""
    matrix, is_rest = square.matrix, np.isnan(square.matrix)
    for row, column in np.argwhere((matrix < 0) | (matrix > 1e300))[:1]:
        raise refusal(square.lines[row], f"{matrix[row, column]:g} is not a probability")
    rests, totals = is_rest.sum(axis=1), np.nansum(matrix, axis=1)
    for row in np.flatnonzero(rests > 1)[:1]:
        raise refusal(square.lines[row], "only one entry of a row can be *")
    for row in np.flatnonzero((rests == 1) & (totals > 1 + 1e-12))[:1]:
        raise refusal(square.lines[row], f"the entries beside * already sum to {totals[row]:g}")
    # What floating point leaves of 1 − (0.7 + 0.2 + 0.1) must not become a way out of the state.
    rest = np.where(totals > 1 - 1e-15, 0, 1 - totals)
    return np.where(is_rest, rest[:, None], matrix)


def _oriented(
    matrix: Floats, square: Square, sums: Sums, remarks: list[str], advise: bool
) -> Floats:
    """The matrix, turned and scaled so that its rows sum to about 1."""
    if any(np.allclose(matrix.sum(axis=axis), 100, rtol=_ROUNDING) for axis in (0, 1)):
        matrix = matrix / 100
        remarks.append("read as percentages")
    by_row, by_column = abs(matrix.sum(axis=1) - 1), abs(matrix.sum(axis=0) - 1)
    columns_are_exact = by_column.max() < 1e-9 and by_row.max() > 1e-6
    columns_fit = columns_are_exact or by_column.max() <= _ROUNDING < by_row.max()
    if sums == "columns" or (sums == "auto" and columns_fit):
        if by_column.max() > _ROUNDING:
            column = int((by_column > _ROUNDING).argmax())
            raise InputError(f"Column {column + 1} sums to {matrix[:, column].sum():g}, not 1.")
        remarks.append("transposed, as the columns sum to 1")
        return matrix.T.copy()
    for row in np.flatnonzero(by_row > _ROUNDING)[:1]:
        advice = "; to divide each row by its total, set sums to counts" if advise else ""
        raise refusal(square.lines[row], f"the entries sum to {matrix[row].sum():g}, not 1{advice}")
    return matrix
