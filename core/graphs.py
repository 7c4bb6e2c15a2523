"""The one graph type. Vertices are 0, …, n−1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from .arrays import Floats, Sparse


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
        if not directed:
            linked = linked + linked.T
        return cls(linked.astype(float), directed, positions=positions)

    @property
    def n(self) -> int:
        return int(self.adjacency.shape[0])

    @property
    def degrees(self) -> Floats:
        """The total weight leaving each vertex."""
        return np.asarray(self.adjacency.sum(axis=1))
