"""GML: nested `key value` and `key [ … ]`. Edges may repeat without that being declared."""

import html
import re

from ..errors import InputError
from .listing import Listing, Records, listing_of_records
from .phrases import quoted, refusal

_ITEM = re.compile(
    r"""(?P<key>[^\W\d][\w.-]*+)\s*+(?:(?P<open>\[)|"(?P<text>[^"]*+)"|(?P<word>[^\s\[\]"]++))
    |(?P<close>\])|(?P<comment>\#.*)|(?P<stray>\S+)""",
    re.VERBOSE,
)
_START = re.compile(r'(?im)(?:^|" )[ \t]*+graph\s*+\[')
_MAX_DEPTH = 50


def is_gml(text: str) -> bool:
    return bool(_START.search(text, 0, 10_000))


def read_gml(text: str) -> Listing:
    records = {"node": Records(), "edge": Records()}
    graphs: list[dict[str, str]] = []
    # The lists that are still open: each one's key, first line and values so far.
    stack: list[tuple[str, int, dict[str, str]]] = [("", 1, {})]
    values, line, counted_to = stack[0][2], 1, 0
    for item in _ITEM.finditer(text):
        kind = item.lastgroup
        if kind == "word":
            values[item["key"]] = item["word"]
        elif kind == "text":
            values[item["key"]] = _unescaped(item["text"])
        elif kind == "close" and len(stack) > 1:
            key, opened_on, closed = stack.pop()
            values = stack[-1][2]
            if len(stack) == 2 and stack[1][0] == "graph" and key in records:
                records[key].add(opened_on, closed)
            elif len(stack) == 1 and key == "graph":
                graphs.append(closed)
        elif kind != "comment":
            line += text.count("\n", counted_to, item.start())
            counted_to = item.start()
            if kind != "open" or len(stack) > _MAX_DEPTH:
                raise refusal(line, f"{quoted(item[0])} is out of place in GML")
            values = {}
            stack.append((item["key"].lower(), line, values))
    if len(stack) > 1:
        raise refusal(stack[-1][1], "the [ is never closed; the file may be cut short")
    if len(graphs) != 1:
        raise InputError(f"The file holds {len(graphs)} graphs, and must hold one.")
    listing = listing_of_records(records["node"], records["edge"], ("id", "source", "target"))
    # GML is undirected unless it says otherwise.
    listing.directed = graphs[0].get("directed", "0").lower() in ("1", "true")
    return listing


def _unescaped(text: str) -> str:
    # Only whole entities: the "&para" of "x&param" is not a pilcrow.
    if "&" not in text:
        return text
    return re.sub(r"&#?\w{1,12};", lambda entity: html.unescape(entity[0]), text)
