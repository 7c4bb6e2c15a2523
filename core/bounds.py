"""The classical tail bounds, as logarithms. μ is the mean and t ≥ 0 a deviation from it.

Each formula broadcasts, and is not cut off at 1. `coin_bounds` applies them all to n coins.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from . import binomial
from .arrays import Numeric
from .binomial import Tail
from .logspace import Exp, log


@dataclass(frozen=True, eq=False)
class Bound:
    """A formula's value. It is a bound only where it `applies`; elsewhere `reason` says why not."""

    name: str
    log: Numeric
    applies: Numeric = True
    reason: str = ""

    @property
    def value(self) -> Exp:
        return Exp(self.log)

    def __getitem__(self, index: Any) -> Bound:
        logs, applies = np.broadcast_arrays(self.log, self.applies)
        return Bound(self.name, logs[index], applies[index], self.reason)


def log_markov(mean: Numeric, a: Numeric) -> Numeric:
    """P(X ≥ a) ≤ μ/a, for X ≥ 0 and a > 0.

    >>> print(f"{Exp(log_markov(50, 75)):.3f}")
    0.667
    """
    return log(mean) - log(np.maximum(a, 0))


def log_chebyshev(variance: Numeric, t: Numeric) -> Numeric:
    """P(|X − μ| ≥ t) ≤ σ²/t², for t > 0: Markov's inequality for (X − μ)².

    >>> print(f"{Exp(log_chebyshev(25, 10)):.2f}")
    0.25
    """
    return log_markov(variance, np.square(t, dtype=float))


def log_chernoff_sharp(mean: Numeric, delta: Numeric) -> Numeric:
    """(e^δ/(1 + δ)^(1 + δ))^μ, for a sum of independent bits or a Poisson variable.

    It bounds P(X ≥ (1 + δ)μ) for δ ≥ 0, and P(X ≤ (1 + δ)μ) for δ ≤ 0.
    """
    return -mean * special.kl_div(np.add(1, delta), 1)


def log_chernoff_upper(mean: Numeric, delta: Numeric) -> Numeric:
    """P(X ≥ (1 + δ)μ) ≤ exp(−δ²μ/(2 + δ)), for the same X and δ ≥ 0.

    >>> print(f"{Exp(log_chernoff_upper(50, 0.2)):.2f}")
    0.40
    """
    return -np.square(delta) * mean / np.add(2, delta)


def log_chernoff_lower(mean: Numeric, delta: Numeric) -> Numeric:
    """P(X ≤ (1 − δ)μ) ≤ exp(−δ²μ/2), for the same X and δ ≥ 0."""
    return -np.square(delta) * mean / 2


def log_chernoff_simple(mean: Numeric, delta: Numeric) -> Numeric:
    """exp(−δ²μ/3) for 0 ≤ δ ≤ 1 and exp(−δμ/3) beyond: weaker than the last two, for each tail."""
    return -np.minimum(np.square(delta), delta) * mean / 3


def log_hoeffding(squared_ranges: Numeric, t: Numeric) -> Numeric:
    """P(S − μ ≥ t) ≤ exp(−2t²/Σ(bᵢ − aᵢ)²), for independent terms in [aᵢ, bᵢ]; likewise below.

    >>> print(f"{Exp(log_hoeffding(100, 25)):.1e}")
    3.7e-06
    """
    return -2 * np.square(t, dtype=float) / squared_ranges


def log_bernstein(variance: Numeric, b: Numeric, t: Numeric) -> Numeric:
    """P(S − μ ≥ t) ≤ exp(−t²/(2σ² + 2bt/3)), for independent terms with Xᵢ − EXᵢ ≤ b."""
    return -np.square(t, dtype=float) / (2 * variance + 2 * np.multiply(b, t) / 3)


def mean_condition(mean: float, a: Numeric, tail: Tail) -> tuple[Numeric, str]:
    """Where a lies out in the tail, as every bound on a deviation needs, and that need in words."""
    a = np.asarray(a, dtype=float)
    return {
        "upper": (a > mean, "needs a above the mean"),
        "lower": (a < mean, "needs a below the mean"),
        "both": (a != mean, "needs a away from the mean"),
    }[tail]


def simplified_chernoff(mean: float, a: Numeric, tail: Tail = "upper") -> Bound:
    """The forms with 2 + δ and 2, at a threshold, for independent bits or a Poisson variable."""
    delta = np.abs(np.asarray(a, dtype=float) - mean) / mean
    value = _sides(tail, log_chernoff_lower(mean, delta), log_chernoff_upper(mean, delta))
    return Bound("Simplified Chernoff", value, *mean_condition(mean, a, tail))


def _sides(tail: Tail, below: Numeric, above: Numeric) -> Numeric:
    return {"lower": below, "upper": above, "both": np.logaddexp(below, above)}[tail]


def deviation(n: int, p: float, a: Numeric) -> Numeric:
    """t = |a − μ|, for n coins of bias p."""
    return np.abs(np.asarray(a, dtype=float) - binomial.mean(n, p))


def relative_deviation(n: int, p: float, a: Numeric) -> Numeric:
    """δ = |a − μ|/μ, for n coins of bias p."""
    return deviation(n, p, a) / binomial.mean(n, p)


def coin_bounds(n: int, p: float, a: Numeric, tail: Tail = "upper") -> dict[str, Bound]:
    """Every bound on `binomial.log_tail(n, p, a, tail)`.

    The keys are markov, chebyshev, chernoff-optimised, chernoff-sharp, chernoff (the forms with
    2 + δ above the mean and 2 below), chernoff-simple, hoeffding and bernstein (with b = 1).
    Markov reaches the lower tail through n − X. Both tails take the sum of the two sides'
    bounds, except Chebyshev, which covers both already.

    >>> found = coin_bounds(100, 0.5, 60)
    >>> [f"{found[key].value:.3f}" for key in ("chebyshev", "chernoff", "chernoff-optimised")]
    ['0.250', '0.403', '0.134']
    """
    low, high = (np.asarray(end, dtype=float) for end in binomial.event_ends(n, p, a, tail))
    mu, variance = binomial.mean(n, p), binomial.variance(n, p)
    t, delta = deviation(n, p, a), relative_deviation(n, p, a)
    beyond_mean, side = mean_condition(mu, a, tail)
    markov_conditions = {
        "upper": (high > 0, "needs a > 0"),
        "lower": (low < n, "needs a < n"),
        "both": (beyond_mean, side),
    }[tail]

    def bound(name: str, below: Numeric, above: Numeric) -> Bound:
        return Bound(name, _sides(tail, below, above), beyond_mean, side)

    markov = _sides(tail, log_markov(n - mu, n - low), log_markov(mu, high))
    optimised = [binomial.log_optimised_chernoff(n, p, end) for end in (low, high)]
    sharp = [log_chernoff_sharp(mu, end / mu - 1) for end in (low, high)]
    simplest = log_chernoff_simple(mu, delta)
    hoeffding, bernstein = log_hoeffding(n, t), log_bernstein(variance, 1, t)
    return {
        "markov": Bound("Markov", markov, *markov_conditions),
        "chebyshev": Bound("Chebyshev", log_chebyshev(variance, t), beyond_mean, side),
        "chernoff-optimised": bound("Optimised Chernoff", *optimised),
        "chernoff-sharp": bound("Sharp Chernoff", *sharp),
        "chernoff": simplified_chernoff(mu, a, tail),
        "chernoff-simple": bound("Simplest Chernoff", simplest, simplest),
        "hoeffding": bound("Hoeffding", hoeffding, hoeffding),
        "bernstein": bound("Bernstein", bernstein, bernstein),
    }
