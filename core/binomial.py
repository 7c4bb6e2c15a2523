"""The tails of X, the number of heads among n independent coins of bias p: exact and simulated.

A threshold a and a `tail` name an event: "upper" is X ≥ a, "lower" is X ≤ a, and "both" is
|X − np| ≥ |a − np|. Thresholds may be arrays, and are rounded in exact arithmetic.
"""

import functools
import math
from fractions import Fraction
from typing import Literal

import numpy as np
from scipy import special

from .arrays import Ints, Numeric
from .errors import InputError
from .estimates import Proportion, Scaled
from .logspace import Exp, log
from .progress import chunks
from .special import log_beta_cdf

type Tail = Literal["upper", "lower", "both"]


def as_fraction(x: Numeric) -> Fraction:
    """The fraction that a double stands for.

    >>> as_fraction(0.1), as_fraction(1 / 3)
    (Fraction(1, 10), Fraction(1, 3))
    """
    if isinstance(x, Fraction) or x == int(x):
        return x if isinstance(x, Fraction) else Fraction(int(x))
    return _simplest_fraction(float(x))


@functools.lru_cache(maxsize=1024)
def _simplest_fraction(x: float) -> Fraction:
    simple = Fraction(x).limit_denominator(10**6)
    return simple if float(simple) == x else Fraction(str(x))


def mean(n: int, p: float) -> float:
    """μ = np, rounded once: 100 × 0.07 is 7."""
    return float(relative_threshold(n, p, 0))


def variance(n: int, p: float) -> float:
    """σ² = np(1 − p)."""
    return float(relative_threshold(n, p, 0) * (1 - as_fraction(p)))


def relative_threshold(n: int, p: float, delta: float) -> Fraction:
    """(1 + δ)np, exactly. In doubles (1 + 0.1)·50 exceeds 55.

    >>> print(relative_threshold(100, 0.5, 0.1))
    55
    """
    return (1 + as_fraction(delta)) * int(n) * as_fraction(p)


def event_ends(n: int, p: float, a: Numeric, tail: Tail) -> tuple[Numeric, Numeric]:
    """Exact fractions with which the event reads "X ≤ low or X ≥ high"."""
    if not 0 < p < 1:
        raise InputError(f"The bias p must lie strictly between 0 and 1, not {p}.")
    a = np.frompyfunc(as_fraction, 1, 1)(a)
    match tail:
        case "upper":
            return 0 * a - 1, a
        case "lower":
            return a, 0 * a + int(n) + 1
        case "both":
            mirror = 2 * relative_threshold(n, p, 0) - a
            return np.minimum(a, mirror), np.maximum(a, mirror)
    raise InputError(f"The tail must be upper, lower or both, not “{tail}”.")


def cutoffs(n: int, p: float, a: Numeric, tail: Tail) -> tuple[Numeric, Numeric]:
    """Integers −1 ≤ low < high ≤ n + 1 with which the event reads "X ≤ low or X ≥ high"."""
    low, high = event_ends(n, p, a, tail)
    high = np.clip(np.asarray(-(-high // 1), dtype=np.int64), 0, n + 1)
    return np.clip(np.asarray(low // 1, dtype=np.int64), -1, high - 1), high


def log_tail(n: int, p: float, a: Numeric, tail: Tail = "upper") -> Numeric:
    """ln of the event's exact chance, from P(X ≥ k) = I(p; k, n − k + 1).

    >>> print(f"{Exp(log_tail(100, 0.5, 75)):.1e}, {Exp(log_tail(3000, 0.5, 2900)):.1e}")
    2.8e-07, 8.8e-715
    """
    low, high = cutoffs(n, p, a, tail)
    either = np.logaddexp(_log_at_least(n, float(1 - p), n - low), _log_at_least(n, float(p), high))
    return np.where(high == low + 1, 0.0, np.minimum(either, 0.0))[()]


def _log_at_least(n: int, p: float, k: Numeric) -> Numeric:
    k = np.asarray(k)
    found = np.where(k <= 0, 0.0, -np.inf)
    inside = (k > 0) & (k <= n)
    if inside.any():
        found[inside] = log_beta_cdf(p, k[inside], n - k[inside] + 1)
    return found


def threshold_at_depth(n: int, p: float, depth: float | Exp, tail: Tail = "upper") -> int:
    """The integer nearest np whose tail is at most `depth`, or the end of 0, …, n if none is.

    It lies below np for the lower tail, and above np otherwise.

    >>> threshold_at_depth(100, 0.5, 1e-12), threshold_at_depth(100, 0.5, 1e-12, "lower")
    (85, 15)
    """
    mu = mean(n, p)
    outwards = range(math.floor(mu), -1, -1) if tail == "lower" else range(math.ceil(mu), n + 1)
    # Thirty thresholds cost about as much as one, so each round narrows the search that much.
    while len(outwards) > 1:
        stride = len(outwards) // 32 + 1
        tails = log_tail(n, p, np.array(outwards[stride - 1 : -1 : stride]), tail)
        passed = stride * int(np.sum(tails > log(depth)))
        outwards = outwards[passed : passed + stride]
    return outwards[0]


def thresholds_to_depth(n: int, p: float, depth: float | Exp, tail: Tail) -> tuple[int, int]:
    """The least and greatest integer out in the tail, from the mean as far as `depth`.

    >>> thresholds_to_depth(100, 0.5, 1e-12, "upper"), thresholds_to_depth(100, 0.5, 1e-12, "lower")
    ((51, 85), (15, 49))
    """
    mu, far = mean(n, p), threshold_at_depth(n, p, depth, tail)
    near = math.ceil(mu) - 1 if tail == "lower" else math.floor(mu) + 1
    return min(near, far), max(near, far)


def log_optimised_chernoff(n: int, p: float, a: Numeric) -> Numeric:
    """ln min M(t)e^(−ta) = −n·D(a/n ‖ p), which bounds the tail on a's side of np.

    >>> print(f"{Exp(log_optimised_chernoff(100, 0.5, 60)):.3f}")
    0.134
    """
    mu = mean(n, p)
    return np.minimum(-special.rel_entr(a, mu) - special.rel_entr(np.subtract(n, a), n - mu), 0.0)


def sample(n: int, p: float, trials: int, rng: np.random.Generator) -> Ints:
    """Independent draws of X, sorted. One sample serves every threshold."""
    draws = [rng.binomial(n, float(p), part.stop - part.start) for part in chunks(trials, 2**20)]
    return np.sort(np.concatenate(draws))


def plain_estimate(n: int, p: float, a: Numeric, tail: Tail, draws: Ints) -> Proportion:
    """The share of a sorted `sample` that lies in the event. It runs out near 1/trials."""
    low, high = cutoffs(n, p, a, tail)
    misses = np.searchsorted(draws, high, "left") - np.searchsorted(draws, low, "right")
    return Proportion(len(draws) - misses, len(draws))


def tilted_estimate(
    n: int, p: float, a: Numeric, tail: Tail, trials: int, rng: np.random.Generator
) -> Scaled:
    """Importance sampling, with `trials` fresh draws for each threshold.

    Coins of bias k/n reach k about half the time. Such a draw X ≥ k has the likelihood ratio
    C·e^(−t(X − k)), where C is the optimised Chernoff bound and t its exponent. Keeping the draw
    with chance e^(−t(X − k)) makes C·kept/trials unbiased, and `kept` binomial: its interval is
    exact at any depth, which a normal interval around the skewed weights is not.

    >>> rare = tilted_estimate(1000, 0.5, 900, "upper", 10_000, np.random.default_rng(1))
    >>> print(f"{rare.value:.0e}, {Exp(log_tail(1000, 0.5, 900)):.0e}")
    7e-162, 7e-162
    """
    low, high = np.broadcast_arrays(*cutoffs(n, p, a, tail))
    kept, log_factor = np.zeros(low.shape, dtype=np.int64), np.zeros(low.shape)
    indices = list(np.ndindex(low.shape))
    for part in chunks(len(indices), 1):
        i = indices[part.start]
        kept[i], log_factor[i] = _tilted_run(n, float(p), int(low[i]), int(high[i]), trials, rng)
    return Proportion(kept[()], trials).times(Exp(log_factor[()]))


def _tilted_run(
    n: int, p: float, low: int, high: int, trials: int, rng: np.random.Generator
) -> tuple[int, float]:
    """The draws kept for "X ≤ low or X ≥ high", and ln of the factor that scales their share."""
    log_low, log_high = log_optimised_chernoff(n, p, [low, high])
    log_factor = np.logaddexp(log_low, log_high)
    if log_factor == -np.inf:
        return 0, log_factor
    if log_factor >= 0 or not low < n * p < high:  # Not rare, so tilting gains nothing.
        draws = rng.binomial(n, p, trials)
        return int(np.count_nonzero((draws <= low) | (draws >= high))), 0.0
    # Each trial picks a side in proportion to its bound. Few heads are many tails.
    upper = rng.binomial(trials, np.exp(log_high - log_factor))
    kept = _kept(n, p, high, upper, rng) + _kept(n, 1 - p, n - low, trials - upper, rng)
    return kept, log_factor


def _kept(n: int, p: float, k: int, trials: int, rng: np.random.Generator) -> int:
    if trials == 0 or k == n:  # Coins of bias 1 all land heads, with weight 1.
        return trials
    t = special.logit(k / n) - special.logit(p)
    overshoot = rng.binomial(n, k / n, trials) - k
    overshoot = overshoot[overshoot >= 0]
    return int(np.count_nonzero(rng.random(len(overshoot)) < np.exp(-t * overshoot)))
