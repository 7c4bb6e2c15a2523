"""Text cut into rows of cells, each row remembering its line."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from .cells import EITHER, Cells, Decimal, cells_of, matching, replaced, unclear_number
from .limits import MAX_FIELDS, check_limit
from .phrases import counted, refusal

type Separator = Literal["auto", "comma", "semicolon", "tab", "space"]
type Header = Literal["auto", "yes", "no"]

_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " "}
# How many rows at the top may be titles and headings.
TOP = 20
_SPREADSHEET_ERROR = r"\s*#(?:N/A|NAME\?|[A-Z/0]+!).*"


@dataclass(frozen=True, eq=False)
class Rows:
    """Row i is `cells[starts[i] :][: widths[i]]`. No row is blank or ends in a blank cell."""

    cells: Cells
    starts: Ints
    widths: Ints
    lines: Ints
    # What separated the cells, if they came from text.
    mark: str = ""
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(cls, cells: Cells, widths: Ints, lines: Ints, mark: str = "") -> Rows:
        """Rows of these widths, less the blank rows and margins that spreadsheets leave."""
        cells = pc.utf8_trim_whitespace(cells)
        ends = np.cumsum(widths, dtype=np.int64)
        starts = ends - widths
        is_filled = pc.binary_length(cells).to_numpy() > 0
        if not is_filled.all():
            filled = np.flatnonzero(is_filled)
            first, last = np.searchsorted(filled, starts), np.searchsorted(filled, ends) - 1
            kept = first <= last
            margin = (filled[first[kept]] - starts[kept]).min(initial=len(cells))
            starts, ends, lines = starts[kept] + margin, filled[last[kept]] + 1, lines[kept]
        return cls(cells, starts, ends - starts, lines, mark)[ends > starts]

    @classmethod
    def of_records(cls, records: Iterable[tuple[int, Sequence[str]]], mark: str = "") -> Rows:
        """Rows from pairs of a line number and its cells."""
        cells: list[str] = []
        widths, lines = [], []
        for line, record in records:
            cells += record
            widths.append(len(record))
            lines.append(line)
        return cls.of(cells_of(cells), np.array(widths, int), np.array(lines, int), mark)

    @property
    def spaced(self) -> bool:
        """Whether spaces separate the cells, so that none can have been left blank."""
        return self.mark == " "

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, kept: slice | Bools | Ints) -> Rows:
        starts, widths, lines = self.starts[kept], self.widths[kept], self.lines[kept]
        return replace(self, starts=starts, widths=widths, lines=lines)

    def remarking(self, *remarks: str) -> Rows:
        return replace(self, remarks=(*self.remarks, *remarks))

    def below_title(self, height: int) -> Rows:
        if not height:
            return self
        return self[height:].remarking(f"{counted(height, 'title line')} skipped")

    def row(self, index: int) -> list[str]:
        return list(self.cells.slice(self.starts[index], self.widths[index]).to_pylist())

    def column(self, index: int) -> Cells:
        return self.block([index])

    def block(self, columns: Sequence[int]) -> Cells:
        """These columns, row by row, with blanks where a row is too short."""
        offsets = np.asarray(columns, int)
        places = (self.starts[:, None] + offsets).ravel()
        is_absent = (self.widths[:, None] <= offsets).ravel()
        return self.cells.take(pa.array(places, mask=is_absent)).fill_null("")

    def flat(self) -> tuple[Cells, Ints, Ints]:
        """Every cell, with its row and its column."""
        row = np.repeat(np.arange(len(self)), self.widths)
        column = np.arange(len(row)) - (np.cumsum(self.widths) - self.widths)[row]
        return self.cells.take(self.starts[row] + column), row, column


def split_rows(text: str, separator: Separator = "auto") -> Rows:
    """The rows of delimited text, without its comments.

    >>> split_rows("# Languages\\nC#; Visual Basic").row(0)
    ['C#', 'Visual Basic']
    """
    check_limit(text.count("\n"), MAX_FIELDS, "lines")
    lines = pc.split_pattern(cells_of([text]), "\n").flatten()
    kept, remarks = _data_lines(lines) if any(map(text.__contains__, "#%=")) else (None, [])
    line_numbers = np.arange(1, len(lines) + 1)
    if kept is not None:
        lines, line_numbers = lines.filter(kept), line_numbers[kept]
    mark = _guess_mark(lines) if separator == "auto" else _MARKS[separator]
    if mark == " ":
        lines = pc.utf8_trim_whitespace(lines)
        if "#" in text and matching(lines, r'[^"]*\s#\s.*').any():
            lines = replaced(lines, r'^([^"]*?)\s+#\s.*', r"\1")
            remarks.append("comments after “ # ” skipped")
    else:
        check_limit(text.count(mark), MAX_FIELDS, "fields")
    if '"' in text and not _quotes_are_idle(lines, mark):
        rows = Rows.of_records(_quoted_records(lines, line_numbers, mark), mark)
    else:
        lines = pc.replace_substring(lines, '"', "") if '"' in text else lines
        parts = pc.utf8_split_whitespace(lines) if mark == " " else pc.split_pattern(lines, mark)
        check_limit(len(parts.values), MAX_FIELDS, "fields")
        widths = np.diff(parts.offsets.to_numpy())
        rows = Rows.of(parts.flatten(), widths, line_numbers, mark)
    return rows.remarking(*remarks)


def check_points(rows: Rows, decimal: Decimal) -> None:
    """Refuses a lone "1.200" between semicolons, which come from countries where it is 1200."""
    if decimal != "auto" or rows.mark != ";":
        return
    cells, row, _ = rows.flat()
    is_either = matching(cells, EITHER)
    if not matching(cells.filter(~is_either), r"[+-]?[\d.,]*[.,]\d+(?:[eE].*|%)?").any():
        for cell in np.flatnonzero(is_either)[:1]:
            raise unclear_number(rows.lines[row[cell]], str(cells[cell]))


def _data_lines(lines: Cells) -> tuple[Bools, list[str]]:
    """Which lines are not comments. Among names, "#python" is one more name."""
    is_comment = matching(lines, r'\s*"?(?:[#%](?:[ #%=*-].*)?|sep=.)')
    is_tagged = matching(lines, r"\s*[#%][^,;\t].*") & ~is_comment
    is_tagged[is_tagged] = ~matching(lines.filter(is_tagged), _SPREADSHEET_ERROR)
    remarks = []
    if is_tagged.any():
        rest = lines.filter(~is_comment & ~is_tagged)
        is_numeric = matching(rest, r"[-+\d\s.,;eE]*|\*.*")
        if is_numeric.all() and matching(rest, r".*\d.*").any():
            is_comment |= is_tagged
        else:
            remarks.append("names starting with # or % kept (a comment needs a space after it)")
    if is_comment.any():
        remarks.append(f"{counted(int(is_comment.sum()), 'comment line')} skipped")
    return ~is_comment, remarks


def _guess_mark(lines: Cells) -> str:
    """The separator that cuts most of the first lines into equally many cells."""
    top = pc.utf8_slice_codeunits(lines[:1000], 0, 2000).to_pylist()
    sample = [re.sub(r'"[^"]*"', "q", line).strip(" ") for line in top if line.strip()][:100]
    divided = [line for line in sample if re.search(r"[\s;,|，]", line)]
    marks = [
        mark for mark in "\t;,|，" if 2 * sum(mark in line for line in divided) >= len(divided) > 0
    ]
    if "," in marks and 2 * sum(map(_has_decimal_commas, divided)) >= len(divided):
        marks.remove(",")

    def agreement(mark: str) -> int:
        return max(Counter(line.count(mark) for line in divided if mark in line).values())

    mark = max(marks, key=agreement, default=" ")
    return " " if mark == "\t" and any(map(_has_spaced_numbers, sample)) else mark


def _has_spaced_numbers(line: str) -> bool:
    """Whether spaces, with or without tabs, separate numbers and do not just group digits."""
    if not re.fullmatch(r"(?:-?[\d.]++\s*+)+", line) or re.search(r"\d-", line):
        return False
    return bool(re.search(r"\d +(?!\d{3}\b)[\d.-]" if "\t" in line else r"\d +[\d.-]", line))


def _has_decimal_commas(line: str) -> bool:
    """Whether something else separates the cells, and each comma is inside a number."""
    cells = re.split(r"[\s;|]+", line)
    with_comma = [cell for cell in cells if "," in cell]
    number = r"[-+−]?[\d.]+,\d+(?:[eE][+-]?\d+)?%?"
    is_inside = all(re.fullmatch(number, cell) for cell in with_comma)
    return len(cells) > 1 and bool(with_comma) and is_inside


def _quotes_are_idle(lines: Cells, mark: str) -> bool:
    """Whether quotation marks only wrap plain cells, as R's do, so that they can just go."""
    if mark == " ":
        cell, between = r'[^"\s]+|"[^"\s]+"', r"\s+"
    else:
        cell, between = f'[^"{mark}]*|"[^"{mark}]*"', f"[{mark}]"
    return bool(matching(lines, f"|(?:{cell})(?:{between}(?:{cell}))*").all())


def _quoted_records(lines: Cells, numbers: Ints, mark: str) -> Iterator[tuple[int, list[str]]]:
    if mark == " ":
        lines = pc.replace_substring(lines, "\t", " ")
    else:
        lines = replaced(lines, rf'" +({re.escape(mark)}|$)', r'"\1')
    texts = (line + "\n" for line in lines.to_pylist())
    reader = csv.reader(texts, delimiter=mark, skipinitialspace=True, strict=True)
    line_numbers, done = numbers.tolist(), 0
    try:
        for record in reader:
            yield line_numbers[done], record
            done = reader.line_num
    except csv.Error:
        raise refusal(line_numbers[done], "a quotation mark is misplaced or not closed") from None
