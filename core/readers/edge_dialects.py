"""What SNAP, KONECT and networkx add to a plain edge list."""

import re

import numpy as np

from ..errors import InputError
from .cells import Decimal
from .edge_lists import Layout, read_graph_rows
from .listing import Listing, ids_from_one
from .rows import Header, Separator, split_rows

_KONECT = re.compile(r"% *(sym|asym|bip)\b.*\n(?:% *([0-9]{1,18}) +([0-9]{1,18})\b)?")
_DIRECTION = re.compile(r"(?im)^[#%] *(un)?directed\b")
_DECLARED_EDGES = re.compile(r"(?im)^# *nodes: *[0-9]+,? *edges: *([0-9]{1,18})")


def read_graph_text(
    text: str, layout: Layout, header: Header, separator: Separator, decimal: Decimal
) -> Listing:
    top = text[:10_000]
    konect, direction = _KONECT.match(top), _DIRECTION.search(top)
    if re.match(r'\s*[\[{]\s*["\[{]|\s*(strict )?(di)?graph\b[^{\n]*\s?\{', top[:200]):
        raise InputError("JSON and DOT are not read; save the graph as an edge list or GraphML.")
    if re.search(r"(?m) \{(\}|'.*\}) *$", top):
        text = _without_dictionaries(text)
    if layout in ("auto", "lists") and re.match(r"(?:#.*\n)*+[^\s:#]+ ?:(?:\s|\[)", top):
        text, layout = re.sub(r":(?=[\s\[]|$)|[,\[\]]", " ", text), "lists"
    # networkx opens its adjacency lists with the command that wrote them, and the time.
    if layout in ("auto", "lists") and re.match(r"#.*\n# GMT ", top):
        text, layout = "# " + text, "lists"
    rows = split_rows(text, "space" if konect and separator == "auto" else separator)
    if not len(rows):
        raise InputError("The file holds no data.")
    declared = _DECLARED_EDGES.search(top)
    if layout == "auto" and (konect or declared):
        layout, header = "edges", ("no" if konect else header)
    listing = read_graph_rows(rows, layout, header, decimal)
    if konect:
        listing.directed = konect[1] == "asym"
        if konect[1] == "bip":
            _separate_sides(listing)
        elif konect[3]:
            _add_isolated(listing, int(konect[3]))
    elif direction and listing.directed is None:
        listing.directed = not direction[1]
    # SNAP lists an undirected edge once in some files and twice in others.
    count = int((konect and konect[2]) or (declared and declared[1]) or 0)
    if count > len(listing.sources):
        listing.remarks.append(f"the file declares {count:,} edges, so it may be cut short")
    return listing


def _without_dictionaries(text: str) -> str:
    """networkx ends each line with its attributes, as "1 2 {'weight': 3}"."""

    def weight(attributes: re.Match[str]) -> str:
        found = re.search(r"'weight': (?:np\.\w+\()?([^,})]+)", attributes[0])
        return f" {found[1]}" if found else ""

    return re.sub(r" \{.*", weight, text.replace(" {}", ""))


def _separate_sides(listing: Listing) -> None:
    """In a bipartite file, each column numbers its own nodes."""
    left, listing.sources = np.unique(listing.sources, return_inverse=True)
    right, targets = np.unique(listing.targets, return_inverse=True)
    listing.targets = targets + len(left)
    ids = listing.ids
    listing.ids = [f"left {ids[i]}" for i in left] + [f"right {ids[i]}" for i in right]
    listing.remarks.append("bipartite, with each side numbered on its own")


def _add_isolated(listing: Listing, n: int) -> None:
    """Adds the nodes from 1 to n that no edge names."""
    if n > len(listing.ids):
        place = {node: index for index, node in enumerate(ids_from_one(n))}
        if all(node in place for node in listing.ids):
            moved = np.array([place[node] for node in listing.ids], int)
            listing.ids = list(place)
            listing.sources, listing.targets = moved[listing.sources], moved[listing.targets]
