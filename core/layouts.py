"""Where to draw a graph's vertices: distances on the page imitate distances along the edges."""

import math

import numpy as np
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist

from .arrays import Floats, Ints, Sparse
from .families import circle
from .graphs import Graph
from .progress import checkpoint

_MOST_ON_A_CIRCLE = 10
_MOST_RELAXED = 400
_MOST_SHAPED_COMPONENTS = 12


def layout(graph: Graph) -> Floats:
    """One row (x, y) for each vertex, always the same for the same graph.

    A graph with positions of its own keeps them. Any other fits the square [−1, 1]².

    >>> layout(Graph.from_edges(5, [(0, 1), (1, 2), (3, 4)])).shape
    (5, 2)
    """
    if graph.positions is not None:
        return graph.positions
    # On a circle, no arrow of a small chain runs through a third state.
    if graph.n <= 1 or (graph.directed and graph.n <= _MOST_ON_A_CIRCLE):
        return circle(graph.n, np.pi)
    simple = graph.simple()
    component = simple.components()
    sizes = np.bincount(component)
    shapes = _rings(component, sizes)
    for index in np.flatnonzero(sizes[:_MOST_SHAPED_COMPONENTS] > 2):
        inside = component == index
        shapes[inside] = _connected(simple.adjacency[inside][:, inside])
    widths = np.sqrt(sizes)
    return _fitted(_shelves(widths)[component] + 0.42 * widths[component, None] * shapes)


def _connected(adjacency: Sparse) -> Floats:
    n = adjacency.shape[0]
    # Vertices with the same neighbours would coincide without a nudge.
    nudge = np.random.default_rng(0).normal(size=(n, 2))
    if n > _MOST_RELAXED:
        return _fitted(_fitted(_principal_plane(_pivot_distances(adjacency))) + 0.01 * nudge)
    distances = csgraph.dijkstra(adjacency)
    return _fitted(_relaxed(_fitted(_principal_plane(distances)) + 0.02 * nudge, distances))


def _pivot_distances(adjacency: Sparse) -> Floats:
    """Distances to a few vertices (the columns), each as far as can be from those before."""
    count = 40 if adjacency.nnz < 200_000 else 8
    columns = [csgraph.dijkstra(adjacency, indices=0)]
    nearest = columns[0]
    while len(columns) < count:
        checkpoint(len(columns) / count)
        columns.append(csgraph.dijkstra(adjacency, indices=nearest.argmax()))
        nearest = np.minimum(nearest, columns[-1])
    return np.column_stack(columns)


def _principal_plane(distances: Floats) -> Floats:
    """Classical multidimensional scaling."""
    squares = distances**2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    left, lengths, _ = np.linalg.svd(squares, full_matrices=False)
    return np.asarray(left[:, :2] * np.sqrt(lengths[:2]))


def _relaxed(points: Floats, distances: Floats) -> Floats:
    """Lowers the stress Σ (drawn − true)²/true² by majorisation."""
    closeness = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    # Adding a constant makes the Laplacian invertible, and only pins the centre.
    settle = np.linalg.inv(csgraph.laplacian(closeness**2) + 1 / len(points))
    for _ in range(80):
        push = closeness / np.maximum(cdist(points, points), 1e-9)
        points = settle @ (push.sum(axis=1, keepdims=True) * points - push @ points)
    return points


def _rings(component: Ints, sizes: Ints) -> Floats:
    """Each component's vertices, spread round a circle."""
    place = np.argsort(np.argsort(component, kind="stable"))
    angles = 2 * np.pi * place / sizes[component]
    radii = 0.7 * (sizes[component] > 1)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _shelves(widths: Floats) -> Floats:
    """The centres of squares of decreasing widths, stacked in columns from the left."""
    height = max(widths[0], 0.8 * math.sqrt(np.sum(widths**2)))
    centres, left, used, column = [], 0.0, 0.0, float(widths[0])
    for width in widths.tolist():
        if used + width > height:
            left, used, column = left + column, 0.0, width
        centres.append((left + column / 2, -used - width / 2))
        used += width
    return np.array(centres)


def _fitted(points: Floats) -> Floats:
    centred = points - (points.max(axis=0) + points.min(axis=0)) / 2
    return np.asarray(centred / np.abs(centred).max())
