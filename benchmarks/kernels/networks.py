# mypy: disable-error-code="import-not-found, import-untyped"
"""Ranking and splitting large graphs. To rank, each side is handed a graph of its own type."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import igraph
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from sknetwork.linalg import LanczosEig
from sknetwork.ranking import HITS

from core import block_model
from core.arrays import Bools, Floats, Ints, Sparse
from core.graphs import Graph
from core.hits import hits
from core.pagerank import pagerank
from core.partitions import accuracy
from core.planted import adjacency_vector, sign_split

from .contest import Contest, Job, Side, Target, l1_gap, seeded

type Split = tuple[Ints, Bools]
type Sampler = Callable[[int, float, float, np.random.Generator], tuple[Ints, Graph]]


def web(n: int, *, sites: int = 1) -> Graph:
    """About ten links a page, mostly to popular pages. All but one in 1000 stay in their site."""
    rng, size = seeded(), n // sites
    sources = rng.integers(n, size=10 * n)
    site = np.where(rng.random(10 * n) < 0.001, rng.integers(sites, size=10 * n), sources // size)
    page = rng.permutation(size)[(size * rng.random(10 * n) ** 2).astype(int)]
    return Graph.from_edges(n, np.column_stack([sources, site * size + page]), directed=True)


def fresh(graph: Graph) -> Graph:
    return Graph(graph.adjacency.copy(), graph.directed)


def ranking(graph: Graph, damping: float, error: float) -> Contest:
    """igraph's accuracy cannot be set."""
    ours = Side(partial(pagerank, damping=damping, tolerance=error), partial(fresh, graph))
    theirs = igraph.Graph(graph.n, graph.edges, directed=True)
    peer = Side(lambda graph: graph.pagerank(damping=damping), theirs.copy, "igraph")
    return Contest(ours, [peer], l1_gap, error + 1e-9)


def pageranks() -> Iterator[tuple[str, Contest]]:
    yield "10³ links, L1 error 10⁻¹⁰", ranking(web(100), 0.85, 1e-10)
    yield "10⁶ links, L1 error 10⁻⁶", ranking(web(10**5), 0.85, 1e-6)
    described = "10⁶ links in 100 sites, damping 0.99, L1 error 10⁻¹⁰"
    yield described, ranking(web(10**5, sites=100), 0.99, 1e-10)


def scipy_authorities(links: Sparse) -> Floats:
    """To our tolerance, which is the square of this one. scikit-network's cannot be set."""
    return np.asarray(np.abs(svds(links, 1, tol=1e-5, rng=2)[2][0]))


def scoring(graph: Graph) -> Contest:
    links = sparse.csr_matrix(graph.adjacency)
    ours = Side(lambda graph: hits(graph).authorities, partial(fresh, graph))
    peers = [
        Side(lambda links: HITS().fit(links).scores_col_, links.copy, "scikit-network"),
        Side(scipy_authorities, links.copy, "SciPy svds"),
    ]
    return Contest(ours, peers, lambda ours, theirs: float(np.linalg.norm(ours - theirs)), 1e-6)


def authorities() -> Iterator[tuple[str, Contest]]:
    yield "10³ links", scoring(web(100))
    yield "10⁶ links", scoring(web(10**5))
    yield "10⁶ links in 100 sites, nearly tied", scoring(web(10**5, sites=100))


def one_graph(n: int, p: float, q: float, rng: np.random.Generator) -> tuple[Ints, Graph]:
    """What igraph does: one p and q, and the blocks in order."""
    return np.arange(n) // (n // 2), block_model.sample([n // 2] * 2, p, q, rng)


def for_sliders(n: int, p: float, q: float, rng: np.random.Generator) -> tuple[Ints, Graph]:
    """What the pages do: shuffled blocks, and one draw that serves every smaller p and q."""
    draw = block_model.draw(n, rng, ceiling=p)
    return draw.signs, draw.graph(p, q)


def splitting(sampler: Sampler, n: int, degree: float, signal: float) -> Contest:
    p, q = map(float, block_model.chances(n, degree, signal, logarithmic=False))

    def with_core(rng: np.random.Generator) -> Split:
        blocks, graph = sampler(n, p, q, rng)
        return blocks, sign_split(adjacency_vector(graph))

    def with_peers(_: None) -> Split:
        """The same eigenvector, to the same tolerance."""
        edges = igraph.Graph.SBM([[p, q], [q, p]], [n // 2] * 2).get_edgelist()
        ends = np.fromiter(chain.from_iterable(edges), np.int32).reshape(-1, 2).T
        half = sparse.csr_matrix((np.ones(len(edges)), tuple(ends)), (n, n))
        solver = LanczosEig("LA", tol=1e-4).fit(half + half.T, 2)
        return np.arange(n) // (n // 2), solver.eigenvectors_[:, solver.eigenvalues_.argmin()] > 0

    def gap(ours: Split, theirs: Split) -> float:
        """Each side samples its own graph, so only the accuracies can agree."""
        return abs(accuracy(*ours) - accuracy(*theirs))

    # igraph draws from the standard library's generator.
    peer = Side(with_peers, partial(random.seed, 2), "igraph + scikit-network")
    return Contest(Side(with_core, partial(seeded, 1)), [peer], gap, 0.03)


def block_models(sampler: Sampler) -> Iterator[tuple[str, Contest]]:
    """The signal is Kesten and Stigum's, whose threshold is 1."""
    for n, degree, signal in (1000, 10, 6.4), (10**5, 10, 6.4), (10**5, 20, 1.5):
        described = f"{n:,} vertices, degree {degree}, signal {signal}"
        yield described, splitting(sampler, n, degree, signal)


JOBS = [
    Job("PageRank", pageranks, Target(2)),
    Job("HITS", authorities, Target(2)),
    Job("Block model, sampled and split", partial(block_models, one_graph), Target(5)),
    Job("Block model, drawn for sliders and split", partial(block_models, for_sliders), Target(2)),
]
