"""Continuous laws known through the logarithms of their tails, and samples to set against them."""

from abc import ABC, abstractmethod

import numpy as np

from .arrays import Floats, Numeric
from .estimates import Estimate, Proportion


class ContinuousLaw(ABC):
    """The law of a real X with a density. Arguments broadcast, with the law's parameters too."""

    @abstractmethod
    def log_below(self, x: Numeric) -> Numeric:
        """ln P(X ≤ x)."""

    @abstractmethod
    def log_above(self, x: Numeric) -> Numeric:
        """ln P(X ≥ x)."""

    @abstractmethod
    def density(self, x: Numeric) -> Numeric: ...

    def log_outside(self, low: Numeric, high: Numeric) -> Numeric:
        """ln P(X ≤ low or X ≥ high)."""
        return np.minimum(np.logaddexp(self.log_below(low), self.log_above(high)), 0.0)

    def bin_heights(self, edges: Floats) -> Numeric:
        """The mean density between each two edges: what a histogram estimates."""
        below, above = np.exp(self.log_below(edges)), np.exp(self.log_above(edges))
        # Subtracting within the smaller tail keeps the digits of far bins.
        return np.where(below[1:] < 0.5, np.diff(below), -np.diff(above)) / np.diff(edges)


def centres(edges: Floats) -> Floats:
    """The middle of each bin."""
    return (edges[:-1] + edges[1:]) / 2


def bin_heights(values: Floats, edges: Floats) -> Numeric:
    """The histogram of any values, as a density. Those beyond the edges count in the total."""
    return np.histogram(values, edges)[0] / (values.size * np.diff(edges))


def histogram(samples: Floats, edges: Floats) -> Estimate:
    """`bin_heights` with intervals, for independent samples only."""
    return Proportion(np.histogram(samples, edges)[0], len(samples)).times(1 / np.diff(edges))


def share_outside(samples: Floats, low: Numeric, high: Numeric) -> Proportion:
    """The share of independent samples that are at most `low` or at least `high`.

    >>> share_outside(np.array([0.5, 1.0, 1.1, 2.0]), [0.9, 0.1], 1.1).hits.tolist()
    [3, 2]
    """
    ordered = np.sort(samples)
    inside = np.searchsorted(ordered, high, "left") - np.searchsorted(ordered, low, "right")
    return Proportion(len(samples) - np.maximum(inside, 0), len(samples))
