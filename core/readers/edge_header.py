"""Finds an edge list's title and header, and the columns that hold an edge's two ends."""

import re

import numpy as np

from .cells import matching, numbers
from .grid import counts_up
from .phrases import refusal
from .rows import TOP, Header, Rows

_OF_NODE = r"[ _.]?(node|vertex|user|page|city|airport|station|节点)?[ _.]?(id|name|label|code)?"
_SOURCE = re.compile(r"(source|src|from|origin|start|sender|follower|源|起点|起始|来源)" + _OF_NODE)
_TARGET = re.compile(
    r"(target|tgt|trg|dst|dest|destination|to|end|receiver|recipient|followe[ed]|目标|终点)"
    + _OF_NODE
)
_NODE = re.compile(
    r"(node|vertex|id|name|user|person|friend|character|actor|author|protein|gene|page|city|team"
    r"|parent|child|winner|loser|neighbou?rs?|节点|姓名|人物|用户)[ _]?(id)?[ _]?[12ab]?"
)


def split_edge_header(
    rows: Rows, header: Header, *, has_lone_nodes: bool
) -> tuple[list[str], tuple[int, int], Rows]:
    """The columns' names (none without a header), the columns of the two ends, and the edges."""
    if header != "no":
        for index in range(min(TOP, len(rows))):
            if (ends := named_ends(rows.row(index))) and _could_head(rows, index):
                return _headed(rows.below_title(index), ends)
    rows = rows.below_title(_title_height(rows, has_lone_nodes))
    if header != "no" and _is_size_line(rows):
        if header == "auto" and rows.widths.max() == 2:
            cause = "this may be an edge, or the numbers of nodes and edges"
            raise refusal(rows.lines[0], f"{cause}; set header to yes or no")
        return [], (0, 1), rows[1:].remarking(f"sizes on line {rows.lines[0]}")
    if header == "yes" or (header == "auto" and _has_header(rows)):
        return _headed(rows, (0, 1) if rows.row(0)[0] else (1, 2))
    return [], (0, 1), rows


def _headed(rows: Rows, ends: tuple[int, int]) -> tuple[list[str], tuple[int, int], Rows]:
    names, body = rows.row(0), rows[1:].remarking(f"header on line {rows.lines[0]}")
    # R leaves the cell above its row numbers out.
    if len(body) and (body.widths == len(names) + 1).all() and counts_up(numbers(body.column(0))):
        return ["", *names], (ends[0] + 1, ends[1] + 1), body
    return names, ends, body


def named_ends(names: list[str]) -> tuple[int, int] | None:
    words = [name.lower().lstrip("#% ") for name in names[:100]]
    sources = [column for column, word in enumerate(words) if _SOURCE.fullmatch(word)]
    targets = [column for column, word in enumerate(words) if _TARGET.fullmatch(word)]
    if not sources or not targets:
        return None
    # A temporal network's "start" and "end" are times, which yield to any other name.
    sources.sort(key=lambda column: words[column] == "start")
    targets.sort(key=lambda column: words[column] == "end")
    return sources[0], targets[0]


def _could_head(rows: Rows, index: int) -> bool:
    """Whether the row fits those below it, and is not itself an edge, as "start end" may be."""
    below = rows[index + 1 :][:1000]
    if not len(below):
        return True
    if rows.spaced and rows.widths[index] > below.widths.max():
        return False
    return not _recurs(rows.row(index), below) and not _has_numbers(rows[index : index + 1])


def _recurs(names: list[str], below: Rows) -> bool:
    others = below[~matching(below.column(0), r"(?i)source|from")]
    return bool({*names} & {*others.block([0, 1]).to_pylist()} - {""})


def _has_numbers(rows: Rows) -> bool:
    return not np.isnan(numbers(rows.flat()[0])).all()


def _title_height(rows: Rows, has_lone_nodes: bool) -> int:
    """How many rows at the top are words that do not fit the edges below."""
    below = rows[min(TOP, len(rows) // 2) :][:1000]
    narrowest, widest = below.widths.min(), below.widths.max()
    is_numeric = not np.isnan(numbers(below.column(0))).any()
    height = 0
    for index in range(min(TOP, len(rows) - 1)):
        row = rows[index : index + 1]
        if not np.isnan(numbers(row.column(0))[0]):
            break
        is_lone = row.widths[0] == 1 < narrowest and not _recurs(row.row(0), below)
        is_prose = rows.spaced and is_numeric and row.widths[0] != widest
        if not (is_prose or (is_lone and (is_numeric or not has_lone_nodes))):
            break
        height += 1
    return height


def _has_header(rows: Rows) -> bool:
    """Whether the first row has words above a column of numbers, or the usual words for nodes."""
    names, below = rows.row(0), rows[1:][:1000]
    if not len(below) or len(names) < 2:
        return False
    if _has_numbers(rows[:1]) or _recurs(names[:2], below):
        return False
    columns = range(min(len(names), 10))
    is_above_numbers = any(not np.isnan(numbers(below.column(c))).any() for c in columns)
    return is_above_numbers or all(_NODE.fullmatch(name.lower()) for name in names[:2])


def _is_size_line(rows: Rows) -> bool:
    """Whether the first row is "n m", as in programming contests."""
    if rows.row(0)[1:] != [str(len(rows) - 1)] or len(rows) < 4:
        return False
    return rows.row(0)[0] == str(len(rows[1:].block([0, 1]).unique()))
