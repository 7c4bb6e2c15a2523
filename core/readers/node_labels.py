"""Nodes' readable names and known groups, from their attributes or from a second file."""

import numpy as np

from ..errors import InputError
from .cells import cells_of, matching, missing, replaced
from .listing import Listing
from .phrases import counted, find_name, listed, quoted, refusal
from .rows import Rows
from .sheets import read_rows
from .text import unpack

_GROUP_WORDS = (
    *("gt", "community", "group", "club", "class", "cluster", "category", "block", "partition"),
    *("faction", "party", "department", "modularity_class", "modularity class", "value", "label"),
    *("类别", "社区", "分组", "标签"),
)


def node_names(listing: Listing) -> list[str]:
    """Each node's name or label, if these mostly tell nodes apart, or else its id."""
    for attribute in _present(("name", "label"), [*listing.node_attributes]):
        values = listing.node_attributes[attribute]
        names = [name or node for name, node in zip(values, listing.ids, strict=True)]
        if attribute.lower() == "name" or not _are_groups(names):
            return names
    return listing.ids


def attribute_labels(listing: Listing, option: str, remarks: list[str]) -> list[str] | None:
    """The groups that the attribute gives; "auto" tries the usual names for it."""
    columns = listing.node_attributes
    if option in ("auto", ""):
        usual = _present(_GROUP_WORDS, [*columns])
        usual = [a for a in usual if a.lower() not in ("label", "value") or _are_groups(columns[a])]
        if not usual:
            if others := [a for a in columns if a.lower() not in ("id", "name", "label")]:
                remarks.append(f"no labels, unless label_attribute names one of {listed(others)}")
            return None
        option = usual[0]
    attribute = [*columns][find_name(option, [*columns], "node attribute")]
    remarks.append(f"labels from {quoted(attribute)}")
    return _tidied(columns[attribute])


def file_labels(
    data: bytes, listing: Listing, names: list[str], option: str, remarks: list[str]
) -> list[str]:
    """The groups in a file of "node label" rows, or of one label for each node in turn."""
    try:
        rows = read_rows(unpack(data))
        n = len(listing.ids)
        if rows.row(0)[0].lower() == "*vertices":
            rows = rows[1:]
        if rows.widths.max(initial=0) > 1:
            return _paired_labels(rows, listing.ids, names, option, remarks)
        if len(rows) not in (n, n + 1):
            raise InputError(f"There are {counted(len(rows), 'label')} for {counted(n, 'node')}.")
        if len(rows) > n and rows.column(0).to_pylist().count(rows.row(0)[0]) > 1:
            raise InputError(f"There are {n + 1:,} labels for {counted(n, 'node')}.")
    except InputError as error:
        message = str(error)
        raise InputError(f"In the labels file, {message[0].lower()}{message[1:]}") from None
    remarks.append("labels from the second file, one for each node in turn")
    return _tidied(rows[-n:].column(0).to_pylist())


def _paired_labels(
    rows: Rows, ids: list[str], names: list[str], option: str, remarks: list[str]
) -> list[str]:
    rows = rows[int((rows.widths > 1).argmax()) :]
    headings = rows.row(0)
    key_column, place = _node_column(rows, ids, names)
    keys = rows.column(key_column).to_pylist()
    others = headings[:key_column] + headings[key_column + 1 :]
    has_header = keys[0] not in place and not keys[0].isdigit()
    if option not in ("auto", ""):
        column = find_name(option, headings, "column")
    elif has_header and (usual := _present(_GROUP_WORDS, others)):
        column = headings.index(usual[0])
    elif len(headings) == 2:
        column = 1 - key_column
    else:
        cause = "there are several columns; add a header, and name one in label_attribute"
        raise refusal(rows.lines[0], cause)
    for row in np.flatnonzero(rows.widths > len(headings))[:1]:
        raise refusal(rows.lines[row], "there are too many cells; put names with spaces in quotes")

    labels, strangers = [""] * len(ids), []
    entries = zip(keys, _tidied(rows.column(column).to_pylist()), rows.lines, strict=True)
    for key, label, line in list(entries)[has_header:]:
        if key not in place:
            strangers.append(key)
        elif labels[place[key]] in ("", label):
            labels[place[key]] = label
        else:
            raise refusal(line, f"{quoted(key)} is given a second label")
    if not any(labels):
        raise InputError(f"No label belongs to a node of the graph, such as {quoted(names[0])}.")
    source = f"{quoted(headings[column])} in the second file" if has_header else "the second file"
    remarks.append(f"labels from {source}")
    if strangers:
        remarks.append(f"labels of nodes not in the graph ignored: {listed(strangers, 3)}")
    return labels


def _node_column(rows: Rows, ids: list[str], names: list[str]) -> tuple[int, dict[str, int]]:
    """The column that names the most nodes, by id or by name, and the node for each name."""
    places = [{key: node for node, key in enumerate(given)} for given in (ids, names)]
    columns = [{*rows.column(column).to_pylist()} for column in range(min(rows.widths[0], 10))]
    choices = [(column, place) for column in range(len(columns)) for place in places]
    return max(choices, key=lambda choice: len(columns[choice[0]] & choice[1].keys()))


def _present(words: tuple[str, ...], attributes: list[str]) -> list[str]:
    """The attributes that are one of the words, in the order of the words."""
    return [attribute for word in words for attribute in attributes if attribute.lower() == word]


def _are_groups(values: list[str]) -> bool:
    return len({*values}) <= max(2, len(values) // 2) and len({*values}) < len(values)


def _tidied(labels: list[str]) -> list[str]:
    """Missing labels as the empty string, and 1.0 as 1."""
    cells = replaced(cells_of(labels), r"^(\d+)\.0+$", r"\1")
    is_unknown = missing(cells) & ~matching(cells, "(?i)none|-")
    return ["" if gap else label for gap, label in zip(is_unknown, cells.to_pylist(), strict=True)]
