"""What the bounds need and what they do not: unequal coins, dependent coins, and tight laws."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from . import bounds
from .arrays import Floats, Ints, Numeric
from .binomial import Tail
from .bounds import Bound
from .laws import Law, require
from .logspace import log
from .progress import chunks


class FiniteLaw(Law):
    """A law on finitely many increasing `values`, each with its mass."""

    values: Numeric
    log_masses: Numeric
    # The event that `bounds` is about.
    tail: Tail = "upper"

    @abstractmethod
    def bounds(self, a: Numeric) -> dict[str, Bound]: ...

    @property
    def variance(self) -> float:
        return float(np.exp(self.log_masses) @ (self.values - self.mean) ** 2)

    @property
    def support(self) -> tuple[float, float]:
        return float(self.values[0]), float(self.values[-1])

    def log_upper(self, a: Numeric) -> Numeric:
        tails = np.r_[0.0, np.logaddexp.accumulate(self.log_masses[:0:-1])[::-1], -np.inf]
        return np.minimum(tails[np.searchsorted(self.values, a, "left")], 0.0)

    def log_lower(self, a: Numeric) -> Numeric:
        tails = np.r_[-np.inf, np.logaddexp.accumulate(self.log_masses[:-1]), 0.0]
        return np.minimum(tails[np.searchsorted(self.values, a, "right")], 0.0)

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.choice(self.values, trials, p=np.exp(self.log_masses))


class MarkovTight(FiniteLaw):
    """The law on {0, a} with mean μ, for which P(X ≥ a) = μ/a.

    >>> print(np.exp(MarkovTight(mean=1, a=4).log_tail(4)))
    0.25
    """

    def __init__(self, mean: float, a: float) -> None:
        require(0 < mean <= a, "0 < μ ≤ a")
        self._mean = mean
        self.values, self.log_masses = np.array([0.0, a]), log([1 - mean / a, mean / a])

    @property
    def mean(self) -> float:
        return self._mean

    def bounds(self, a: Numeric) -> dict[str, Bound]:
        """Markov's bound on the upper tail at any threshold."""
        return {"markov": _markov(self.mean, a)}


class ChebyshevTight(FiniteLaw):
    """The law on {−t, 0, t} with mean 0 and standard deviation σ, for which P(|X| ≥ t) = σ²/t²."""

    tail = "both"

    def __init__(self, sigma: float, t: float) -> None:
        require(0 < sigma <= t, "0 < σ ≤ t")
        away = (sigma / t) ** 2
        self.values, self.log_masses = np.array([-t, 0.0, t]), log([away / 2, 1 - away, away / 2])

    @property
    def mean(self) -> float:
        return 0.0

    def bounds(self, a: Numeric) -> dict[str, Bound]:
        """Chebyshev's bound on both tails at any threshold."""
        value = bounds.log_chebyshev(self.variance, a)
        return {"chebyshev": Bound("Chebyshev", value, *bounds.mean_condition(0, a, "both"))}


class Coins(FiniteLaw):
    """The total won when coin i pays the whole number `ranges[i]` with chance `biases[i]`.

    Coin i lands heads when a uniform number falls below its bias. With chance `dependence` all
    the coins read the same number, and otherwise each has its own. No coin's own law changes.

    >>> copies = Coins([0.5] * 100, [1] * 100, dependence=1)
    >>> print(f"{np.exp(copies.log_tail(100)):.1f}, {copies.bounds(100)['hoeffding'].value:.0e}")
    0.5, 2e-22
    """

    discrete = True

    def __init__(self, biases: Numeric, ranges: Numeric, dependence: float = 0) -> None:
        self.biases: Floats = np.asarray(biases, dtype=float)
        self.ranges: Ints = np.asarray(ranges, dtype=np.int64)
        self.dependence = dependence
        require(bool(np.all((self.biases > 0) & (self.biases < 1))), "biases between 0 and 1")
        require(np.array_equal(self.ranges, ranges) and min(ranges) >= 1, "whole ranges from 1 up")
        require(0 <= dependence <= 1, "a dependence from 0 to 1")
        self.values = np.arange(self.ranges.sum() + 1)
        # Each total's chance, split by whether the coins read their own numbers or share one.
        self.log_apart = log(1 - dependence) + self._log_independent()
        self.log_together = log(dependence * self._together())
        self.log_masses = np.logaddexp(self.log_apart, self.log_together)

    def _log_independent(self) -> Numeric:
        masses, top = np.r_[0.0, np.full(len(self.values) - 1, -np.inf)], 0
        for part in chunks(len(self.biases), 1):
            p, prize = self.biases[part.start], self.ranges[part.start]
            top += prize
            heads = masses[: top + 1 - prize] + np.log(p)
            masses += np.log1p(-p)
            masses[prize : top + 1] = np.logaddexp(masses[prize : top + 1], heads)
        return masses

    def _together(self) -> Numeric:
        # As the shared number falls from 1 to 0, the coins turn heads in order of their bias.
        order = np.argsort(-self.biases)
        totals = np.r_[0, np.cumsum(self.ranges[order])]
        return np.bincount(totals, weights=-np.diff(np.r_[1, self.biases[order], 0]))

    @cached_property
    def mean(self) -> float:
        # Rounded, so that a mean that should be whole is.
        return float(f"{self.biases @ self.ranges:.13g}")

    @property
    def squared_ranges(self) -> int:
        return int(self.ranges @ self.ranges)

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        """Tosses every coin. The same generator state gives the same uniform numbers."""
        n, totals = len(self.biases), np.empty(trials)
        together = rng.random(trials) < self.dependence
        for part in chunks(trials, 2**17 // n + 1):
            uniforms = rng.random((part.stop - part.start, n))
            uniforms[together[part]] = uniforms[together[part], :1]
            totals[part] = (uniforms < self.biases) @ self.ranges.astype(float)
        return totals

    def bounds(self, a: Numeric) -> dict[str, Bound]:
        """Bounds on P(X ≥ a), under the keys markov, chebyshev and hoeffding.

        The first two use the total's true mean and variance, and survive any dependence.
        """
        t = np.abs(np.subtract(a, self.mean))
        above = bounds.mean_condition(self.mean, a, "upper")
        independent = self.dependence == 0 or len(self.biases) == 1
        strict = above if independent else (above[0] & False, "needs independence")
        return {
            "markov": _markov(self.mean, a),
            "chebyshev": Bound("Chebyshev", bounds.log_chebyshev(self.variance, t), *above),
            "hoeffding": Bound("Hoeffding", bounds.log_hoeffding(self.squared_ranges, t), *strict),
        }


def log_binned(log_masses: Floats, most: int = 55) -> tuple[Floats, Floats, int]:
    """Masses on 0, 1, 2, … in at most `most` equal bins: their centres, log chances and width."""
    width = -(-len(log_masses) // most)
    starts = np.arange(0, len(log_masses), width)
    return starts + (width - 1) / 2, np.logaddexp.reduceat(log_masses, starts), width


def _markov(mean: float, a: Numeric) -> Bound:
    return Bound("Markov", bounds.log_markov(mean, a), np.greater(a, 0), "needs a > 0")


def unequal_coins(
    n: int, p: float, *, spread: float = 0, widest: int = 1, dependence: float = 0
) -> Coins:
    """n coins of average bias p, whose ranges cycle through 1, …, `widest`.

    The biases are evenly spaced about p. At `spread` 1 they almost reach the nearer of 0 and 1.
    """
    offsets = np.linspace(-1, 1, n + 2)[1:-1]
    return Coins(p + spread * min(p, 1 - p) * offsets, 1 + np.arange(n) % widest, dependence)
