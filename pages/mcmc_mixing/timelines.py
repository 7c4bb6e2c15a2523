"""Time on a logarithmic axis, as most of this page's charts have it."""

import numpy as np

from core.arrays import Ints
from lab import Axis


def log_times(last: int, count: int) -> Ints:
    """At most `count` whole times from 1 to `last`, evenly spread along the axis."""
    return np.unique(np.geomspace(1, last, count).round().astype(int))


def time_axis(title: str, last: int) -> Axis:
    return Axis(title, 0.9, 1.1 * last, log=True, whole=True)
