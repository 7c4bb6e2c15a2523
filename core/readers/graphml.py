"""GraphML, read as a stream so that memory follows the graph and not the markup."""

import re
from xml.parsers import expat

import numpy as np

from ..errors import InputError
from .listing import Listing, Records, listing_of_records
from .phrases import refusal

# The leading space keeps these apart from attributes that are named "id" or "source".
_KEYS = (" id", " source", " target")


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!|graphml|gexf|html)", text[:1000]))


def read_graphml(text: str) -> Listing:
    reader = _Reader()
    try:
        reader.parser.Parse(text, True)
    except expat.ExpatError as error:
        raise refusal(
            error.lineno, f"the XML is broken ({expat.ErrorString(error.code)})"
        ) from None
    listing = listing_of_records(reader.records["node"], reader.records["edge"], _KEYS)
    default = {"directed": True, "undirected": False}.get(reader.edge_default)
    if default is not None or any(reader.directions):
        fallback = "false" if default is False else "true"
        two_way = [(said or fallback) in ("false", "0") for said in reader.directions]
        listing.state_direction(np.array(two_way, bool), default)
    return listing


class _Reader:
    def __init__(self) -> None:
        self.records = {"node": Records(), "edge": Records()}
        self.edge_default = ""
        self.directions: list[str] = []
        self._names: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self._key: dict[str, str] = {}
        self._data_name = ""
        self._graphs = 0
        # The nodes and edges that are still open, since a node may hold a graph.
        self._open: list[tuple[int, dict[str, str]]] = []
        self._text: list[str] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start_root
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append
        self.parser.EntityDeclHandler = self._refuse_entity

    def _refuse_entity(self, *_: object) -> None:
        raise refusal(self.parser.CurrentLineNumber, "XML entities cannot be declared here")

    def _start_root(self, tag: str, _: dict[str, str]) -> None:
        if tag.rpartition(":")[2] != "graphml":
            raise InputError("The file is XML but not GraphML; export the graph as GraphML.")
        self.parser.StartElementHandler = self._start

    def _start(self, tag: str, given: dict[str, str]) -> None:
        tag, line = tag.rpartition(":")[2], self.parser.CurrentLineNumber
        self._text.clear()
        if tag == "edge":
            ends = {_KEYS[1]: given.get("source", ""), _KEYS[2]: given.get("target", "")}
            self._open.append((line, ends | self._defaults[tag]))
            self.directions.append(given.get("directed", ""))
        elif tag == "data":
            key = given.get("key", "")
            self._data_name = self._names.get(key, key).strip()
        elif tag == "node":
            self._open.append((line, {_KEYS[0]: given.get("id", "")} | self._defaults[tag]))
        elif tag == "key":
            self._key = given
            self._names[given.get("id", "")] = given.get("attr.name", given.get("id", ""))
        elif tag == "graph" and not self._open:
            self._graphs += 1
            self.edge_default = given.get("edgedefault", "")
            if self._graphs > 1:
                raise refusal(line, "a second graph starts, and the file must hold one")
        elif tag == "hyperedge":
            raise refusal(line, "a hyperedge is not an edge between two nodes")

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag in self.records:
            self.records[tag].add(*self._open.pop())
        elif tag in ("data", "NodeLabel") and self._open:
            # yEd keeps a node's name inside its drawing.
            if text := "".join(self._text).strip():
                self._open[-1][1][self._data_name if tag == "data" else "label"] = text
        elif tag == "default":
            name = self._names.get(self._key.get("id", ""), "").strip()
            for kind, defaults in self._defaults.items():
                if self._key.get("for", "all") in (kind, "all"):
                    defaults[name] = "".join(self._text).strip()
        self._text.clear()
