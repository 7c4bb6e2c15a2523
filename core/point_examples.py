"""Points to project, one a row. `gaussian_vectors.gaussian_points` gives a round cloud."""

from dataclasses import replace

import numpy as np

from .arrays import Floats, Ints
from .errors import InputError
from .point_sets import PointSet


def equidistant_points(n: int) -> Floats:
    """The corners of a simplex: as well spread as n points can be, and so hard to project."""
    return np.eye(n)


def points_on_a_line(n: int) -> Floats:
    """Every pair points the same way, so one projection gives them all the same ratio."""
    return np.arange(n, dtype=float)[:, None]


def smooth_points(n: int, d: int, rng: np.random.Generator) -> Floats:
    """Random walks of d steps: all coordinates carry weight, and a few directions carry most."""
    return np.cumsum(rng.standard_normal((n, d)), axis=1)


def spiky_points(n: int, d: int, rng: np.random.Generator, *, spikes: int = 3) -> Floats:
    """Points that are zero but for a few Gaussian spikes, which most coordinates miss."""
    points = np.zeros((n, d))
    places = rng.integers(d, size=(n, spikes))
    np.put_along_axis(points, places, rng.standard_normal((n, spikes)), axis=1)
    return points


def photo_patches(photo: Floats, n: int, side: int, rng: np.random.Generator) -> Floats:
    """Square patches from n different places in a grey photo, as points in side² dimensions.

    >>> photo_patches(np.eye(50), 10, 8, np.random.default_rng(0)).shape
    (10, 64)
    """
    if not 1 <= side <= min(photo.shape):
        raise InputError(f"A patch's side must be from 1 to {min(photo.shape)}, not {side}.")
    patches = np.lib.stride_tricks.sliding_window_view(photo, (side, side))
    down, across = patches.shape[:2]
    rows, columns = np.divmod(pick_rows(down * across, n, rng), across)
    return patches[rows, columns].reshape(len(rows), -1)


def pick_rows(total: int, n: int, rng: np.random.Generator) -> Ints:
    """n of `total` rows at random, or all if there are no more. A larger n only adds to them."""
    return rng.permutation(total)[:n].copy()


def some_rows(
    table: Floats, n: int, rng: np.random.Generator, *, keep_axes: bool = False
) -> PointSet:
    """At most n of a table's rows, picked at random. They keep their row numbers."""
    rows = np.sort(pick_rows(len(table), n, rng))
    points = PointSet.of(table[rows], keep_axes=keep_axes)
    return replace(points, kept=rows[points.kept])
