"""HITS: a good authority is linked from good hubs, and a good hub links to good authorities.

With L[i, j] the weight of the link from i to j, it alternates authority ∝ Lᵀ·hub and
hub ∝ L·authority, which is the power method on L. Score vectors have Euclidean length 1, or are
zero if there are no links.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from . import eigen
from .arrays import Floats, Ints, Sparse
from .graphs import Graph
from .power_method import unit
from .progress import checkpoint


@dataclass(frozen=True, eq=False)
class Scores:
    """The limits from equal hubs: non-negative top left and right singular vectors of L.

    They are `unique` if σ₁ > σ₂. Otherwise another start would give other limits.
    """

    hubs: Floats
    authorities: Floats
    singular_value: float
    unique: bool


def hits(graph: Graph) -> Scores:
    """The limit of the iteration, found by Lanczos's method in far fewer steps.

    >>> scores = hits(Graph.from_edges(3, [(0, 2), (1, 2)], directed=True))
    >>> scores.hubs.round(3), scores.authorities, scores.unique
    (array([0.707, 0.707, 0.   ]), array([0., 0., 1.]), True)
    """
    links, n = graph.adjacency, graph.n
    if links.count_nonzero() == 0:
        return Scores(np.zeros(n), np.zeros(n), 0.0, unique=False)

    # L falls into blocks that share no hub and no authority. Within a block the top singular
    # vector is unique and positive (Perron–Frobenius), so any tie is between blocks.
    hub_block, block = _blocks(links)
    vector = np.abs(eigen.top_singular_vector(links))
    mass = np.maximum(np.bincount(block, vector**2, 2 * n), 1e-200)
    gain = np.bincount(hub_block, (links @ vector) ** 2, 2 * n) / mass
    leading = gain >= (1 - 1e-12) * gain.max()

    # The iteration keeps the projection of its first authorities on the leading blocks' vectors.
    weight = leading * np.bincount(block, vector * links.sum(axis=0), 2 * n) / mass
    authorities = unit(vector * weight[block])
    sigma = float(np.sqrt(gain.max()))
    return Scores(unit(links @ authorities), authorities, sigma, bool(leading.sum() == 1))


@dataclass(frozen=True, eq=False)
class Iteration:
    """One row a round: the watched pages' scores, and the distances of all scores to the limit.

    Distances level off at the limit's own accuracy, which is about 10⁻¹⁰ on a large graph.
    """

    hubs: Floats
    authorities: Floats
    hub_errors: Floats
    authority_errors: Floats


def iterate(
    graph: Graph, limit: Scores, rounds: int, pages: Ints | slice = slice(None)
) -> Iteration:
    """The history from equal scores at round 0. After round 1 the authorities are in-degrees."""
    links, incoming = graph.adjacency, graph.adjacency.T
    hubs = authorities = unit(np.ones(graph.n))
    history = []
    for done in range(rounds + 1):
        checkpoint(done / (rounds + 1))
        errors = np.linalg.norm(hubs - limit.hubs), np.linalg.norm(authorities - limit.authorities)
        history.append((hubs[pages], authorities[pages], *errors))
        authorities = unit(incoming @ hubs)
        hubs = unit(links @ authorities)
    return Iteration(*map(np.array, zip(*history, strict=True)))


def _blocks(links: Sparse) -> tuple[Ints, Ints]:
    """Each page's block as a hub and as an authority: the components of a graph with both roles."""
    n = links.shape[0]
    starts = np.pad(links.indptr, (0, n), mode="edge")
    roles = sparse.csr_array((links.data, links.indices + n, starts), shape=(2 * n, 2 * n))
    _, block = csgraph.connected_components(roles, directed=False)
    return block[:n], block[n:]
