"""The one graph type. Vertices are 0, …, n−1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse import csgraph

from .arrays import Floats, Ints, Sparse


@dataclass(frozen=True, eq=False)
class Graph:
    """`adjacency[u, v]` is the weight of the edge from u to v; symmetric unless `directed`.

    >>> Graph.from_edges(3, [(0, 1), (1, 2)]).degrees
    array([1., 2., 1.])
    """

    adjacency: Sparse
    directed: bool = False
    names: Sequence[str] | None = None
    # Each vertex's known group, as text; the empty string where it is unknown.
    labels: NDArray[Any] | None = None
    # Where to draw each vertex, for a graph with a natural picture.
    positions: Floats | None = None

    @classmethod
    def from_edges(
        cls, n: int, edges: ArrayLike, *, directed: bool = False, positions: Floats | None = None
    ) -> Graph:
        """The unweighted graph with these edges; a repeated edge counts once."""
        sources, targets = np.asarray(edges, dtype=np.int32).reshape(-1, 2).T
        linked = sparse.csr_array((np.ones(len(sources), bool), (sources, targets)), shape=(n, n))
        adjacency = linked.astype(float) if directed else mirrored(linked)
        return cls(adjacency, directed, positions=positions)

    @property
    def n(self) -> int:
        return int(self.adjacency.shape[0])

    @property
    def degrees(self) -> Floats:
        """The total weight leaving each vertex."""
        return np.asarray(self.adjacency.sum(axis=1))

    @property
    def edges(self) -> Ints:
        """One row (u, v) for each edge, in order; u ≤ v unless the graph is directed."""
        pairs = np.column_stack(self.adjacency.sorted_indices().nonzero())
        return pairs if self.directed else pairs[pairs[:, 0] <= pairs[:, 1]]

    def simple(self) -> Graph:
        """The same vertices, with directions, weights and loops dropped."""
        linked = self.adjacency != 0
        above = sparse.triu(linked + linked.T, k=1, format="csr")
        return replace(self, adjacency=mirrored(above), directed=False)

    def subgraph(self, vertices: ArrayLike) -> Graph:
        """The graph on these vertices (a list or a mask). Unnamed ones take their old numbers."""
        kept = np.arange(self.n)[np.asarray(vertices)] if np.size(vertices) else np.arange(0)
        return Graph(
            self.adjacency[kept][:, kept],
            self.directed,
            names=[self.name(vertex) for vertex in kept.tolist()],
            labels=None if self.labels is None else self.labels[kept],
            positions=None if self.positions is None else self.positions[kept],
        )

    def name(self, vertex: int) -> str:
        return str(vertex) if self.names is None else self.names[vertex]

    def components(self) -> Ints:
        """Each vertex's component, ignoring directions; 0 is the largest, 1 the next, and so on.

        >>> Graph.from_edges(4, [(1, 2)]).components().tolist()
        [1, 0, 0, 2]
        """
        _, found = csgraph.connected_components(self.adjacency != 0, directed=False)
        return np.asarray(np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found])

    def largest_component(self) -> Graph:
        inside = self.components() == 0
        return self if inside.all() else self.subgraph(inside)


def mirrored(linked: Sparse) -> Sparse:
    """The symmetric adjacency matrix with a 1 wherever `linked` is true, either way round."""
    both = sparse.csr_array(linked + linked.T)
    both.data = np.ones(both.nnz)
    return both
