"""Graphs with names, each with its natural picture."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np

from .arrays import Floats
from .errors import InputError
from .graphs import Graph


def circle(n: int, first: float = np.pi / 2) -> Floats:
    """n points clockwise round the unit circle, from the angle `first`."""
    angles = first - 2 * np.pi * np.arange(n) / n
    return np.column_stack([np.cos(angles), np.sin(angles)])


def cycle(n: int) -> Graph:
    _require(n >= 3, f"A cycle needs at least 3 vertices, not {n}.")
    v = np.arange(n)
    return Graph.from_edges(n, np.column_stack([v, (v + 1) % n]), positions=circle(n))


def path(n: int) -> Graph:
    return grid(1, n)


def clique(n: int) -> Graph:
    _require(n >= 1, f"A clique needs at least 1 vertex, not {n}.")
    return Graph.from_edges(n, np.column_stack(np.triu_indices(n, 1)), positions=circle(n))


def star(n: int) -> Graph:
    """n − 1 leaves, and last the hub."""
    _require(n >= 2, f"A star needs at least 2 vertices, not {n}.")
    spokes = [(leaf, n - 1) for leaf in range(n - 1)]
    return Graph.from_edges(n, spokes, positions=np.vstack([circle(n - 1), [0, 0]]))


def grid(rows: int, columns: int) -> Graph:
    """Numbered in reading order, with no wraparound."""
    return _box((rows, columns), np.array([[0.0, -1.0], [1.0, 0.0]]))


def lattice(side: int, d: int) -> Graph:
    """The grid of sideᵈ points in d dimensions; each axis is drawn in a direction of its own."""
    _require(d >= 1, f"A lattice needs at least 1 dimension, not {d}.")
    angles = np.pi * np.arange(d) / d
    # Unequal lengths keep different points from landing on each other.
    lengths = np.exp(-np.arange(d) / (2 * d)) if d > 2 else 1
    return _box((side,) * d, (lengths * np.array([np.cos(angles), np.sin(angles)])).T)


def hypercube(d: int) -> Graph:
    """The strings of d bits, joined when they differ in one."""
    return lattice(2, d)


def barbell(k: int, bridges: int = 1) -> Graph:
    """Two k-cliques, on the first and the last k vertices, with up to k² bridges between them.

    A further bridge leaves the earlier ones in place, and the first k share no vertex.

    >>> barbell(3).edges.tolist()
    [[0, 1], [0, 2], [1, 2], [2, 3], [3, 4], [3, 5], [4, 5]]
    """
    return twins(clique(k), bridges)


def twins(cluster: Graph, bridges: int) -> Graph:
    """Two copies of a clique or a cycle, joined as in `barbell`.

    >>> twins(cycle(5), 5).degrees.tolist() == [3] * 10
    True
    """
    k = cluster.n
    _require(0 <= bridges <= k * k, f"Clusters of {k} take 0 to {k * k} bridges, not {bridges}.")
    # Turned a little, so that no two vertices are level and no bridge hides another.
    right = circle(k, np.pi + np.pi / (2 * k)) + np.array([1.8, 0])
    # The vertices that get bridges first face the other cluster.
    order = np.argsort(right[:, 0])
    right, within = right[order], np.argsort(order)[cluster.edges]
    across = [(k - 1 - i % k, k + (i + i // k) % k) for i in range(bridges)]
    edges = np.vstack([k - 1 - within, k + within, np.reshape(across, (-1, 2))])
    return Graph.from_edges(2 * k, edges, positions=np.vstack([right[::-1] * [-1, 1], right]))


def road_map(n: int, rng: np.random.Generator) -> Graph:
    """Towns scattered apart, two of them joined if no third lies in the circle between them.

    This is the Gabriel graph, which is planar and connected. A further town moves no earlier one.
    """
    towns = rng.random((1, 2)) * (1.25, 1)
    while len(towns) < n:
        sites = rng.random((8, 2)) * (1.25, 1)
        room = np.linalg.norm(sites[:, None] - towns, axis=2).min(axis=1)
        towns = np.vstack([towns, sites[room.argmax()]])
    squared = np.square(towns[:, None] - towns).sum(axis=2)
    blocked = (squared[:, None] + squared[None] < squared[:, :, None]).any(axis=2)
    return Graph.from_edges(n, np.argwhere(np.triu(~blocked, 1)), positions=towns)


def petersen() -> Graph:
    rim = [(v, (v + 1) % 5) for v in range(5)]
    spokes = [(v, v + 5) for v in range(5)]
    pentagram = [(u, v) for u, v in combinations(range(5, 10), 2) if v - u in (2, 3)]
    positions = np.vstack([circle(5), circle(5) / 2])
    return Graph.from_edges(10, rim + spokes + pentagram, positions=positions)


FAMILIES: dict[str, Callable[[int], Graph]] = {
    "cycle": cycle,
    "path": path,
    "clique": clique,
    "barbell": lambda n: barbell(n // 2),
    "grid": lambda n: grid(math.isqrt(n), n // math.isqrt(n)),
    "hypercube": lambda n: hypercube(n.bit_length() - 1),
    "star": star,
}


def named(family: str, n: int) -> Graph:
    """The family's graph on n vertices, or on fewer where it has none of that size.

    >>> named("grid", 20).n, named("hypercube", 20).n
    (20, 16)
    """
    _require(family in FAMILIES, f"“{family}” is not one of {', '.join(FAMILIES)}.")
    _require(n >= 2, f"A {family} needs more vertices than {n}.")
    return FAMILIES[family](int(n))


def _box(shape: tuple[int, ...], directions: Floats) -> Graph:
    _require(min(shape) >= 1, f"Each side needs at least 1 vertex, not {min(shape)}.")
    vertices = np.arange(math.prod(shape)).reshape(shape)
    layers = [np.moveaxis(vertices, axis, 0) for axis in range(len(shape))]
    edges = [np.column_stack([along[:-1].ravel(), along[1:].ravel()]) for along in layers]
    coordinates = np.indices(shape).reshape(len(shape), -1).T
    return Graph.from_edges(vertices.size, np.vstack(edges), positions=coordinates @ directions)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise InputError(message)
