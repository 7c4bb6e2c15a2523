"""Rows from whatever a table is saved as: delimited text, an Excel workbook or a NumPy array."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
lazy from openpyxl import load_workbook

from ..errors import InputError
from .cells import EITHER, Decimal
from .limits import MAX_CELLS, MAX_FILE_BYTES, check_limit
from .npy import is_npy, read_npy
from .phrases import find_name, listed, quoted
from .rows import Header, Rows, Separator, split_rows
from .text import decode, tidy

_MAX_SHEET_ROWS = 2**20


def is_binary(data: bytes) -> bool:
    return is_npy(data) or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def settings_for(data: bytes, header: Header, decimal: Decimal) -> tuple[Header, Decimal]:
    """The settings that apply: an array has neither a header nor decimal commas."""
    return ("no", "point") if is_npy(data) else (header, decimal)


def read_rows(data: bytes, separator: Separator = "auto", sheet: str = "auto") -> Rows:
    """The rows of an unpacked file; there is at least one."""
    if is_npy(data):
        rows = _array_rows(data)
    elif is_binary(data):
        rows = _workbook_rows(data, sheet)
    else:
        rows = split_rows(decode(data), separator)
    if not len(rows):
        raise InputError("The file holds no data.")
    return rows


def _array_rows(data: bytes) -> Rows:
    array = read_npy(data, MAX_CELLS)
    height = len(array)
    # Arrow prints the shortest text that reads back as the same number, so nothing is lost.
    with np.errstate(all="ignore"):
        cells = pa.array(array.astype(float).ravel()).cast(pa.string())
    rows = Rows.of(cells, np.full(height, array.size // height), np.arange(1, height + 1))
    return rows.remarking(f"shape {array.shape} flattened to rows") if array.ndim > 2 else rows


def _workbook_rows(data: bytes, sheet: str) -> Rows:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_limit(size, MAX_FILE_BYTES, "bytes once unpacked")
        # openpyxl warns of styles and extensions that it drops.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return _chosen_sheet({page.title: page for page in book.worksheets}, sheet)
    except InputError:
        raise
    except Exception:  # A damaged archive fails in many ways.
        advice = "unzip it, or save it as CSV"
        raise InputError(f"The file is not a readable xlsx workbook; {advice}.") from None


def _chosen_sheet(pages: dict[str, Any], sheet: str) -> Rows:
    """The named sheet, or else the first with more than a column of notes."""
    names = list(pages)
    choices = names if sheet in ("auto", "") else [names[find_name(sheet, names, "sheet")]]
    found = []
    for name in choices:
        found.append((name, Rows.of_records(_records(pages[name]))))
        if found[-1][1].widths.max(initial=0) > 1:
            break
    name, rows = max(found, key=lambda pair: pair[1].widths.max(initial=0))
    others = [other for other in names if other != name]
    return rows.remarking(f"sheet {quoted(name)}, not {listed(others)}") if others else rows


def _records(page: Any) -> Iterator[tuple[int, list[str]]]:
    # Programs often declare a sheet's size wrongly.
    page.reset_dimensions()
    cells = 0
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        cells += len(values)
        check_limit(cells, MAX_CELLS, "cells or more")
        check_limit(line, _MAX_SHEET_ROWS, "rows or more")
        yield line, [_cell_text(value) for value in values]


def _cell_text(value: object) -> str:
    text = "" if value is None else tidy(str(value))
    # A stored number is never in doubt, and "1.2340" cannot be taken for 1234.
    return text + "0" if isinstance(value, float) and re.fullmatch(EITHER, text) else text
