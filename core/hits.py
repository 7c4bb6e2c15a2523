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
from .arrays import Floats, Ints, Numeric, Sparse
from .graphs import Graph
from .power_method import unit
from .progress import checkpoint


@dataclass(frozen=True, eq=False)
class Scores:
    """The limits from positive hubs: non-negative top left and right singular vectors of L.

    They are `unique` if σ₁ > σ₂. Otherwise another start would give other limits.
    """

    hubs: Floats
    authorities: Floats
    singular_value: float
    unique: bool


def hits(graph: Graph, start: Floats | None = None) -> Scores:
    """The limit from the hubs `start`, or equal ones, found by Lanczos's method in far fewer steps.

    >>> scores = hits(Graph.from_edges(3, [(0, 2), (1, 2)], directed=True))
    >>> scores.hubs.round(3), scores.authorities, scores.unique
    (array([0.707, 0.707, 0.   ]), array([0., 0., 1.]), True)
    """
    links, n = graph.adjacency, graph.n
    if not links.data.any():
        return Scores(np.zeros(n), np.zeros(n), 0.0, unique=False)

    # L falls into blocks that share no hub and no authority. Within a block the top singular
    # vector is unique and positive (Perron–Frobenius), so any tie is between blocks.
    in_weights = links.T @ np.ones(n)
    vector = np.abs(eigen.top_singular_vector(links, in_weights))
    image = links @ vector
    hub_block, block = _blocks(links, int(vector.argmax()))
    count = max(hub_block.max(), block.max()) + 1
    mass = np.maximum(np.bincount(block, vector**2, count), 1e-200)
    gain = np.bincount(hub_block, image**2, count) / mass
    leading = gain >= (1 - 1e-12) * gain.max()

    # The iteration keeps the projection of its first authorities on the leading blocks' vectors.
    first = in_weights if start is None else links.T @ start
    weight = leading * np.bincount(block, vector * first, count) / mass
    hubs, authorities = unit(image * weight[hub_block]), unit(vector * weight[block])
    return Scores(hubs, authorities, float(np.sqrt(gain.max())), bool(leading.sum() == 1))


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
    graph: Graph,
    limit: Scores,
    rounds: int,
    pages: Ints | slice = slice(None),
    start: Floats | None = None,
) -> Iteration:
    """The history from round 0. From equal hubs, round 1 makes the authorities the in-degrees."""
    links, incoming = graph.adjacency, graph.adjacency.T
    hubs = authorities = unit(np.ones(graph.n) if start is None else start)
    history = []
    for done in range(rounds + 1):
        checkpoint(done / (rounds + 1))
        errors = np.linalg.norm(hubs - limit.hubs), np.linalg.norm(authorities - limit.authorities)
        history.append((hubs[pages], authorities[pages], *errors))
        authorities = unit(incoming @ hubs)
        hubs = unit(links @ authorities)
    return Iteration(*map(np.array, zip(*history, strict=True)))


def singular_ratio(graph: Graph, limit: Scores) -> float:
    """σ₂/σ₁, from the symmetric matrix whose eigenvalues are ±σᵢ. It is 1 under a tie."""
    if not limit.unique:
        return 1.0
    links = graph.adjacency / limit.singular_value
    both = sparse.block_array([[None, links], [links.T, None]], format="csr")
    second = float(eigen.largest(both, 2, bound=1, tolerance=1e-6).values[1])
    return min(second, 1.0) if second > 1e-12 else 0.0


def error_bound(history: Iteration, ratio: float, t: Numeric) -> Numeric:
    """(σ₂/σ₁)²⁽ᵗ⁻¹⁾·tan θ₁, which bounds the authorities' distance to their limit for t ≥ 1."""
    first_angle = 2 * np.arcsin(history.authority_errors[1] / 2)
    return ratio ** (2 * (t - 1)) * np.tan(first_angle)


def _blocks(links: Sparse, popular: int) -> tuple[Ints, Ints]:
    """Each page's block as a hub and as an authority: the components of a graph with both roles.

    Four links from a `popular` authority reach most of a real web, and far sooner than a search.
    """
    n = links.shape[0]
    fans = links.indptr.searchsorted(np.flatnonzero(links.indices == popular), "right") - 1
    linking = links @ links[fans].sum(axis=0) > 0
    reached = links.T @ linking > 0
    # What is left is searched, with all that was reached standing as the last of its nodes.
    hubs, authorities = np.flatnonzero(~linking), np.flatnonzero(~reached)
    last = len(hubs) + len(authorities)
    hub_node, node = np.full((2, n), last, np.int32)
    hub_node[hubs], node[authorities] = np.arange(len(hubs)), np.arange(len(hubs), last)
    rest = links[hubs]
    starts = np.pad(rest.indptr, (0, len(authorities) + 1), mode="edge")
    roles = sparse.csr_array((rest.data, node[rest.indices], starts), shape=(last + 1, last + 1))
    _, block = csgraph.connected_components(roles, directed=False)
    return block[hub_node], block[node]
