"""Small chains that several test files share."""

import numpy as np

from core.chains import Chain


def completed(off_diagonal):
    """The chain with these moves, holding with whatever chance is left."""
    moves = np.array(off_diagonal, dtype=float)
    return Chain(moves + np.diag(np.maximum(1 - moves.sum(axis=1), 0)))


def two_states(a):
    return completed([[0, a], [a, 0]])


def one_way_cycle(n):
    return Chain(np.roll(np.eye(n), 1, axis=1))


def random_chain(seed, n, density=1.0, reversible=False):
    rng = np.random.default_rng(seed)
    weights = rng.uniform(0.2, 1, (n, n)) ** 4 * (rng.random((n, n)) < density)
    weights[np.arange(n), rng.integers(n, size=n)] += 0.3
    if reversible:
        weights += weights.T
    return Chain(weights / weights.sum(axis=1, keepdims=True))
