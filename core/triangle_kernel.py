"""The compiled loop that grows a random graph until it holds a triangle."""

import numpy as np

from .arrays import Ints
from .jit import compiled


@compiled
def joins_until_triangle(n: int, trials: int, rng: np.random.Generator) -> Ints:
    """How many uniform pairs, repeats included, each trial joins up to its first triangle."""
    joins = np.zeros(trials, np.int64)
    degrees = np.zeros(n, np.int64)
    neighbours = np.empty((n, 8), np.int32)
    for trial in range(trials):
        degrees[:] = 0
        closed = False
        while not closed:
            u, v = int(rng.random() * n), int(rng.random() * n)
            if u == v:
                continue
            joins[trial] += 1
            repeated = False
            for i in range(degrees[u]):
                repeated |= neighbours[u, i] == v
                for j in range(degrees[v]):
                    closed |= neighbours[u, i] == neighbours[v, j]
            if repeated:
                continue
            if max(degrees[u], degrees[v]) == neighbours.shape[1]:
                neighbours = np.hstack((neighbours, neighbours))
            neighbours[u, degrees[u]], neighbours[v, degrees[v]] = v, u
            degrees[u] += 1
            degrees[v] += 1
    return joins
