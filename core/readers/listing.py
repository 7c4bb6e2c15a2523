"""A graph as its file lists it, before any choice of direction, weights or labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Bools, Floats, Ints
from .cells import Cells, cells_of, numbers
from .limits import MAX_EDGES, MAX_NODES, check_limit
from .phrases import quoted, refusal


@dataclass(eq=False)
class Listing:
    """Edge i, written on `lines[i]`, runs from `ids[sources[i]]` to `ids[targets[i]]`."""

    ids: list[str]
    sources: Ints
    targets: Ints
    lines: Ints
    # None if the file does not say.
    directed: bool | None = None
    # The edges that the file says run both ways, even if the graph is taken as directed.
    two_way: Bools | None = None
    # A matrix's entries. Other formats keep their weights among the edges' attributes.
    entries: Floats | None = None
    node_attributes: dict[str, list[str]] = field(default_factory=dict)
    edge_attributes: dict[str, Cells] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_limit(len(self.ids), MAX_NODES, "nodes")
        check_limit(len(self.sources), MAX_EDGES, "edges")

    @classmethod
    def of_matrix(cls, matrix: Floats, names: Sequence[str] | None, lines: Ints) -> Listing:
        """The edges of an adjacency matrix, which is undirected if it is symmetric."""
        check_limit(int(np.count_nonzero(matrix)), 2 * MAX_EDGES, "nonzero entries")
        is_symmetric = np.array_equal(matrix, matrix.T)
        sources, targets = np.nonzero(np.triu(matrix) if is_symmetric else matrix)
        return cls(
            list(names or map(str, range(len(matrix)))),
            sources,
            targets,
            lines[sources],
            directed=not is_symmetric,
            two_way=np.full(len(sources), is_symmetric),
            entries=matrix[sources, targets],
        )

    def state_direction(self, two_way: Bools, default: bool | None = None) -> None:
        """Records each edge's own direction. One directed edge makes the graph directed."""
        self.directed = not two_way.all() if len(two_way) else default
        self.two_way = two_way if self.directed else None


def ids_from_one(n: int) -> list[str]:
    check_limit(n, MAX_NODES, "nodes")
    return list(map(str, range(1, n + 1)))


def places_from_one(cells: Cells, lines: Ints, n: int) -> Ints:
    """Nodes numbered from 1 to n, as places from 0."""
    values = numbers(cells)
    for cell in np.flatnonzero(~((values >= 1) & (values <= n) & (values % 1 == 0)))[:1]:
        raise refusal(lines[cell], f"{quoted(str(cells[cell]))} is not a node from 1 to {n:,}")
    return values.astype(np.int32) - 1


class Records:
    """Nodes or edges that arrive one at a time, each with attributes of its own."""

    # Drawing programs attach many more, of no use here.
    _MAX_ATTRIBUTES = 50

    def __init__(self) -> None:
        self.lines: list[int] = []
        self._columns: dict[str, dict[int, str]] = {}

    def add(self, line: int, attributes: dict[str, str]) -> None:
        place = len(self.lines)
        self.lines.append(line)
        for name, value in attributes.items():
            if name in self._columns:
                self._columns[name][place] = value
            elif len(self._columns) < self._MAX_ATTRIBUTES:
                self._columns[name] = {place: value}

    def columns(self) -> dict[str, list[str]]:
        places = range(len(self.lines))
        return {
            name: [column.get(place, "") for place in places]
            for name, column in self._columns.items()
        }


def listing_of_records(nodes: Records, edges: Records, keys: tuple[str, str, str]) -> Listing:
    """Joins edges to declared nodes. `keys` name a node's id and an edge's two ends."""
    check_limit(len(nodes.lines), MAX_NODES, "nodes")
    check_limit(len(edges.lines), MAX_EDGES, "edges")
    of_nodes, of_edges = nodes.columns(), edges.columns()
    place: dict[str, int] = {}
    for line, node in zip(nodes.lines, of_nodes.pop(keys[0], [""] * len(nodes.lines)), strict=True):
        if not node or node in place:
            raise refusal(line, f"the id {quoted(node)} is used twice" if node else "no node id")
        place[node] = len(place)
    ends = []
    for key in keys[1:]:
        named = of_edges.pop(key, [""] * len(edges.lines))
        ends.append(np.array([place.get(node, -1) for node in named], np.int32))
        for edge in np.flatnonzero(ends[-1] < 0)[:1]:
            cause = f"the edge's {key.strip()}, {quoted(named[edge])}, is not the id of a node"
            raise refusal(edges.lines[edge], cause)
    return Listing(
        list(place),
        ends[0],
        ends[1],
        np.array(edges.lines, int),
        node_attributes=of_nodes,
        edge_attributes={name: cells_of(column) for name, column in of_edges.items()},
    )
