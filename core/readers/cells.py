"""Columns of text, and the numbers that they spell.

Cells stay in Arrow arrays: millions of them then need neither Python objects nor the GIL.
"""

from collections.abc import Callable, Iterable
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..numerals import parse_number
from .phrases import quoted, refusal

# A `pyarrow.StringArray`.
type Cells = Any
type Decimal = Literal["auto", "point", "comma"]

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_MISSING = r"(?i)|na|n/a|n\.a\.|nan|null|none|<na>|#n/a|\?|\.|-+|—|–|\\n"
# "1,234" and "1.234" are a thousand and more, or one and a bit, depending on the country.
EITHER = r"[+-]?[1-9]\d{0,2}[.,]\d{3}%?"
_POINT_GROUPED = r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?%?"
_COMMA_GROUPED = r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?%?"
_COMMA_DECIMAL = r"[+-]?\d*,\d+(?:[eE][+-]?\d+)?%?"


def cells_of(texts: Iterable[str]) -> Cells:
    return pa.array(texts, pa.string())


def joined(*parts: Cells) -> Cells:
    return pa.concat_arrays(parts)


def matching(cells: Cells, pattern: str) -> Bools:
    """Which cells the pattern matches in full."""
    found = pc.match_substring_regex(cells, f"^(?:{pattern})$")
    return np.asarray(found.to_numpy(zero_copy_only=False))


def replaced(cells: Cells, pattern: str, replacement: str) -> Cells:
    return pc.replace_substring_regex(cells, pattern, replacement)


def missing(cells: Cells) -> Bools:
    """Which cells are blank, or say "no value" in one of the usual ways."""
    return matching(cells, _MISSING)


def numbered(cells: Cells) -> tuple[Cells, Ints]:
    """The distinct cells in order of appearance, and each cell's place among them."""
    coded = cells.dictionary_encode()
    return coded.dictionary, coded.indices.to_numpy()


def numbers(
    cells: Cells, decimal: Decimal = "point", line_of: Callable[[int], int] = lambda _: 1
) -> Floats:
    """The finite number in each cell, or NaN. `line_of` finds a cell that is ambiguous.

    >>> numbers(cells_of(["0,5", "1.234,5", "1/4", "5%", "x"]), "auto").tolist()
    [0.5, 1234.5, 0.25, 0.05, nan]
    """
    values = np.full(len(cells), np.nan)
    is_plain = matching(cells, NUMBER)
    values[is_plain] = cells.filter(is_plain).cast(pa.float64()).to_numpy()
    others = cells.filter(~is_plain)
    if decimal == "comma" or matching(others, r"\PL*\pN\PL*(?:[eE]\PL+)?").any():
        values = _dressed_numbers(cells, decimal, line_of)
    values[np.isinf(values)] = np.nan
    return values


def unclear_number(line: int, text: str) -> InputError:
    cause = f"it is unclear whether {quoted(text)} has decimals or thousands"
    return refusal(line, f"{cause}; set decimal to point or comma")


def _dressed_numbers(cells: Cells, decimal: Decimal, line_of: Callable[[int], int]) -> Floats:
    """Numbers with decimal commas, grouped digits, currency signs, fractions or percentages."""
    distinct, places = numbered(cells)
    bare = replaced(pc.utf8_normalize(distinct, "NFKC"), r"^[$€£¥] ?| ?[$€£¥]$", "")
    bare = replaced(replaced(bare, r"^[−–]", "-"), " %$", "%")
    is_spaced = matching(bare, r"[+-]?\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d*)?")
    bare = pc.if_else(is_spaced, replaced(bare, r"[ '’]", ""), bare)
    is_either = matching(bare, EITHER)
    has_comma = matching(bare, f"{_COMMA_DECIMAL}|{_COMMA_GROUPED}") & ~is_either
    if decimal == "auto" and is_either.any():
        has_point = matching(bare, rf"{_POINT_GROUPED}|[+-]?\d*\.\d+(?:[eE].*)?%?") & ~is_either
        in_doubt = is_either if has_comma.any() else is_either & matching(bare, ".*,.*")
        if in_doubt.any() and has_comma.any() == has_point.any():
            cell = int(in_doubt[places].argmax())
            raise unclear_number(line_of(cell), str(cells[cell]))
        decimal = "comma" if has_comma.any() else "point"
    if decimal == "comma":
        has_comma |= is_either
    with_point = pc.replace_substring(pc.replace_substring(bare, ".", ""), ",", ".")
    bare = pc.if_else(has_comma, with_point, bare)

    values = np.full(len(bare), np.nan)
    is_plain = matching(bare, NUMBER)
    values[is_plain] = bare.filter(is_plain).cast(pa.float64()).to_numpy()
    # A leading zero, as in 01/2024, marks a date and not a fraction.
    is_other = matching(bare, rf"{NUMBER}%|{NUMBER} ?[/⁄] ?{NUMBER}|{_POINT_GROUPED}")
    is_other &= ~is_plain & ~matching(bare, r"0\d+/.*")
    values[is_other] = [_number(text) for text in bare.filter(is_other).to_pylist()]
    return values[places]


def _number(text: str) -> float:
    try:
        return float(parse_number(text.replace("⁄", "/")))
    except InputError, OverflowError:
        return np.nan
