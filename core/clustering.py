"""k-means: k groups of points with a small sum of squared distances to their centres."""

import numpy as np
lazy from sklearn.cluster import KMeans

from .arrays import Floats, Ints


def k_means(points: Floats, k: int, rng: np.random.Generator, *, starts: int = 10) -> Ints:
    """Each point's group, numbered in order of first appearance.

    It is the best of several runs of Lloyd's algorithm, which need not be the best there is. Two
    groups on a line are found exactly. Fewer than k distinct points give fewer than k groups.

    >>> k_means(np.array([[9.0], [0.0], [1.0], [8.0]]), 2, np.random.default_rng(1))
    array([0, 1, 1, 0])
    """
    centred = points - points.mean(axis=0)
    # Distinct points almost surely cast distinct shadows on a random line.
    shadows = centred @ rng.standard_normal(points.shape[1]) / (np.abs(points).max() or 1)
    groups: Ints
    distinct, groups = np.unique(shadows.round(6), return_inverse=True)
    if len(distinct) > k:
        on_a_line = k == 2 and points.shape[1] == 1
        groups = _best_threshold(centred[:, 0]) if on_a_line else _lloyd(centred, k, starts, rng)
    _, first_seen, numbered = np.unique(groups, return_index=True, return_inverse=True)
    return np.take(np.argsort(np.argsort(first_seen)), numbered)


def _best_threshold(centred: Floats) -> Ints:
    """The two groups lie either side of a threshold, so every one can be tried."""
    ordered, n = np.sort(centred), len(centred)
    below = np.arange(1, n)
    between_groups = np.cumsum(ordered)[:-1] ** 2 / (below * (n - below))
    return np.where(centred > ordered[np.argmax(between_groups)], 1, 0)


def _lloyd(points: Floats, k: int, starts: int, rng: np.random.Generator) -> Ints:
    seed = int(rng.integers(2**31))
    return np.asarray(KMeans(k, n_init=starts, random_state=seed).fit_predict(points))
