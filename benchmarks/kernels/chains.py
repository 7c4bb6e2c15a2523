# mypy: disable-error-code="import-not-found, import-untyped"
"""Markov chains. Both sides start from a matrix, so each pays for checking it."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations

import networkx as nx
import numpy as np
from deeptime.markov.tools.analysis import stationary_distribution
from pydtmc import MarkovChain
from scipy import sparse

from core import families
from core.arrays import Floats, Sparse
from core.chains import Chain
from core.conductance import conductance
from core.graph_walks import lazy_walk, simple_walk
from core.graphs import Graph
from core.mixing import mixing_time

from .contest import Contest, Job, Side, Target, l1_gap, relative_gap, seeded

EPS = 0.25


def random_graph(n: int, *, directed: bool, seed: int = 0) -> Graph:
    """A cycle, which connects it, and four random edges from each vertex."""
    vertices = np.arange(n)
    targets = np.append((vertices + 1) % n, seeded(seed).integers(n, size=4 * n))
    edges = np.column_stack([np.tile(vertices, 5), targets])
    return Graph.from_edges(n, edges[edges[:, 0] != edges[:, 1]], directed=directed)


def mixing(graph: Graph) -> Contest:
    P = lazy_walk(graph).P
    peer = Side(lambda P: MarkovChain(P).mixing_time(EPS, 10**6), P.toarray, "PyDTMC")
    ours = Side(lambda P: mixing_time(Chain(P), EPS).steps or math.nan, P.copy)
    return Contest(ours, [peer], l1_gap, 0)


def mixing_times() -> Iterator[tuple[str, Contest]]:
    for n in 20, 2000:
        yield f"lazy walk, random digraph of {n:,}", mixing(random_graph(n, directed=True))
    yield "lazy walk, cycle of 200", mixing(families.cycle(200))


def balancing(P: Sparse, *modes: str) -> Contest:
    matrix = sparse.csr_matrix(P)
    peers = [Side(stationary_distribution, matrix.copy, "deeptime")] + [
        Side(partial(stationary_distribution, mode=mode), matrix.copy, f"deeptime, {mode} mode")
        for mode in modes
    ]
    return Contest(Side(lambda P: Chain(P).stationary, P.copy), peers, l1_gap, 1e-8)


def stationary_laws() -> Iterator[tuple[str, Contest]]:
    """The walks are directed: detailed balance would give π without a solve."""
    for n in 20, 2000:
        walk = simple_walk(random_graph(n, directed=True))
        yield f"random digraph of {n:,}", balancing(walk.P, "eigenvector")
    clusters = [random_graph(200, directed=True, seed=seed).adjacency for seed in range(10)]
    to_next_cluster = sparse.eye_array(2000, k=200) + sparse.eye_array(2000, k=-1800)
    weights = sparse.csr_array(sparse.block_diag(clusters) + 1e-5 * to_next_cluster)
    walk = simple_walk(Graph(weights, directed=True))
    yield "10 such digraphs of 200, in a ring of links of weight 10⁻⁵", balancing(walk.P)


def networkx_conductance(graph: nx.Graph) -> float:
    others = list(graph)[1:]
    cuts = (cut for size in range(1, len(graph)) for cut in combinations(others, size))
    return float(min(nx.conductance(graph, cut) for cut in cuts))


def numpy_conductance(weights: Floats) -> float:
    """Every cut as a row of zeros and ones, a few thousand at a time."""
    n, degrees, least = len(weights), weights.sum(axis=1), np.inf
    for first in range(1, 2 ** (n - 1), 2048):
        cuts = np.arange(first, min(first + 2048, 2 ** (n - 1)), dtype="<u4")
        bits = np.unpackbits(cuts.view(np.uint8).reshape(-1, 4), axis=1, count=n, bitorder="little")
        inside = bits.astype(float)
        flows, volumes = np.einsum("ij,ij->i", inside @ weights, 1 - inside), inside @ degrees
        least = min(least, (flows / np.minimum(volumes, degrees.sum() - volumes)).min())
    return float(least)


def cutting(graph: Graph) -> Contest:
    weights = graph.adjacency
    peers = [Side(numpy_conductance, weights.toarray, "NumPy, all cuts")]
    if graph.n <= 20:  # Beyond that, networkx takes minutes.
        build = partial(nx.from_scipy_sparse_array, weights)
        peers.insert(0, Side(networkx_conductance, build, "networkx, all cuts"))
    ours = Side(lambda graph: conductance(simple_walk(graph)).upper, lambda: Graph(weights.copy()))
    return Contest(ours, peers, relative_gap, 1e-10)


def conductances() -> Iterator[tuple[str, Contest]]:
    for n in 10, 20:
        yield f"random graph of {n}", cutting(random_graph(n, directed=False))
    above = np.triu(10 ** seeded().uniform(-6, 0, (24, 24)), 1)
    yield "clique of 24, weights from 10⁻⁶ to 1", cutting(Graph(sparse.csr_array(above + above.T)))


JOBS = [
    Job("Mixing time", mixing_times, Target(30)),
    Job("Stationary law", stationary_laws, Target(10)),
    Job("Exact conductance", conductances, Target(5000)),
]
