"""The law of one real variable X, and what can be asked of any such law.

A threshold a and a `tail` name an event: "upper" is X ≥ a, "lower" is X ≤ a, "both" is
|X − μ| ≥ |a − μ|, and "outer" is the lower tail if a < μ and the upper otherwise.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Floats, Numeric
from .binomial import Tail, as_fraction
from .continuous import share_outside
from .errors import InputError
from .estimates import Estimate, Proportion
from .logspace import Exp, log

type Event = Tail | Literal["outer"]


class Law(ABC):
    """A law with a mean, a variance and exact tails."""

    # Whether X takes whole values only.
    discrete = False

    @property
    @abstractmethod
    def mean(self) -> float: ...

    @property
    @abstractmethod
    def variance(self) -> float: ...

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]:
        """The ends of X's range, which may be infinite."""

    @abstractmethod
    def log_upper(self, a: Numeric) -> Numeric:
        """ln P(X ≥ a)."""

    @abstractmethod
    def log_lower(self, a: Numeric) -> Numeric:
        """ln P(X ≤ a)."""

    @abstractmethod
    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        """Independent draws of X."""

    @property
    def standard_deviation(self) -> float:
        return float(np.sqrt(self.variance))

    def threshold(self, deviations: Numeric) -> Numeric:
        """The point that many standard deviations above the mean."""
        return self.mean + np.multiply(deviations, self.standard_deviation)

    def event_ends(self, a: Numeric, tail: Event) -> tuple[Numeric, Numeric]:
        """The ends with which the event reads "X ≤ low or X ≥ high"."""
        a = np.asarray(a, dtype=float)
        match tail:
            case "upper":
                return np.full_like(a, -np.inf), a
            case "lower":
                return a, np.full_like(a, np.inf)
            case "outer":
                return np.where(a < self.mean, a, -np.inf), np.where(a < self.mean, np.inf, a)
            case "both":
                twice_mean = 2 * as_fraction(self.mean)
                mirror = np.vectorize(lambda x: twice_mean - as_fraction(x), otypes=[float])(a)
                return np.minimum(a, mirror), np.maximum(a, mirror)
        raise InputError(f"The tail must be upper, lower, both or outer, not “{tail}”.")

    def log_tail(self, a: Numeric, tail: Event = "upper") -> Numeric:
        """ln of the event's exact chance."""
        low, high = self.event_ends(a, tail)
        return np.minimum(np.logaddexp(self.log_lower(low), self.log_upper(high)), 0.0)

    def tail_estimate(self, a: Numeric, tail: Event, draws: Numeric) -> Proportion:
        """The share of the draws that lies in the event."""
        return share_outside(draws, *self.event_ends(a, tail))

    def threshold_at_depth(self, depth: float | Exp, tail: Tail = "upper") -> float:
        """Where the tail falls to `depth`, or X's range ends. Below μ only for the lower tail."""
        direction, end = (-1, self.support[0]) if tail == "lower" else (1, self.support[1])
        distances = self.standard_deviation * np.r_[0, np.geomspace(1e-3, 1e9, 40)]
        points = np.clip(self.mean + direction * distances, *self.support)
        for _ in range(7):
            deep = (self.log_tail(points, tail) <= log(depth)) | (points == end)
            first = max(int(np.argmax(deep)), 1) if deep.any() else -1
            points = np.linspace(points[first - 1], points[first], 65)
        return float(direction * np.ceil(direction * points[-1]) if self.discrete else points[-1])

    def span(self, depth: float | Exp = 1e-4) -> tuple[float, float]:
        """A range that leaves out a chance of at most `depth` on each side."""
        return self.threshold_at_depth(depth, "lower"), self.threshold_at_depth(depth, "upper")

    def grid(self, low: float, high: float, most: int = 200) -> Floats:
        """Evenly spread points for a curve: whole numbers if X is discrete."""
        points = np.linspace(low, high, most)
        return np.unique(np.round(points)) if self.discrete else points

    def tail_grid(self, low: float, high: float) -> Floats:
        """Points for the curve of a tail, which hug its jumps if there are few enough to see."""
        if not self.discrete or high - low > 45:
            return self.grid(low, high, 160)
        jumps = self.grid(low, high)[:, None] + 1e-4 * (high - low) * np.array([-1, 0, 1])
        return np.union1d(np.linspace(low, high, 60), np.clip(jumps, low, high))


class Family(Law):
    """A named law with a moment generating function M(t) = E e^(tX)."""

    @property
    def domain(self) -> tuple[float, float]:
        """The open interval of t on which M(t) is finite."""
        return -np.inf, np.inf

    @abstractmethod
    def log_density(self, x: Numeric) -> Numeric:
        """ln of the density at x, or of the mass if X is discrete."""

    @abstractmethod
    def _log_mgf(self, t: Floats) -> Numeric:
        """The formula, for t inside the domain."""

    def log_mgf(self, t: Numeric) -> Numeric:
        """ln M(t), which is +∞ outside the domain."""
        inside = np.greater(t, self.domain[0]) & np.less(t, self.domain[1])
        with np.errstate(over="ignore", divide="ignore"):
            return np.where(inside, self._log_mgf(np.where(inside, t, 0.0)), np.inf)[()]


def require(condition: bool, need: str) -> None:
    """Refuses parameters that define no law."""
    if not condition:
        raise InputError(f"This law needs {need}.")


@dataclass(frozen=True, eq=False)
class Histogram:
    """The chance of each bin divided by its width, so that it compares with the density."""

    centres: Floats
    width: float
    exact: Floats
    simulated: Estimate


def histogram(family: Family, draws: Numeric, most_bins: int = 40) -> Histogram:
    """Bins that depend on the law alone. For a discrete law each holds equally many integers."""
    low, high = family.span()
    if family.discrete:
        width = np.ceil((high - low + 1) / most_bins)
        edges = np.arange(low, high + width + 1, width) - 0.5
    else:
        edges, width = np.linspace(low, high, most_bins + 1, retstep=True)
    chances = -np.diff(np.exp(family.log_upper(edges)))
    shares = Proportion(np.histogram(draws, edges)[0], len(draws))
    return Histogram(edges[:-1] + width / 2, float(width), chances / width, shares.times(1 / width))
