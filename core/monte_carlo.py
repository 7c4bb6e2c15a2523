"""Estimating a density ρ from N independent samples, of which Y ~ Bin(N, ρ) are hits.

An estimate *fails* if it is off by more than ερ. An (ε, δ) estimate fails with chance at most δ.
"""

import bisect
import math
from fractions import Fraction

import numpy as np
from scipy import special

from .arrays import Bools, Floats, Ints, Numeric
from .binomial import as_fraction
from .errors import InputError
from .estimates import Proportion
from .logspace import Exp, log
from .progress import chunks
from .special import log_beta_cdf, log_beta_sf


def check_accuracy(eps: Numeric, delta: float) -> None:
    """Refuses an ε or a δ outside the range for which the theorems are stated."""
    if not (np.all((eps > 0) & (eps <= 1)) and 0 < delta < 1):
        raise InputError(f"An estimate needs 0 < ε ≤ 1 and 0 < δ < 1, not ε = {eps}, δ = {delta}.")


def log_sample_size(eps: float, delta: float, rho: Numeric | Exp) -> Numeric:
    """The estimator theorem: for ε ≤ 1, N ≥ 4 ln(2/δ)/(ε²ρ) samples give an (ε, δ) estimate."""
    check_accuracy(eps, delta)
    return math.log(4 * math.log(2 / delta) / eps**2) - log(rho)


def sample_size(eps: float, delta: float, rho: float) -> int:
    """The estimator theorem's N, rounded up.

    >>> sample_size(eps=0.1, delta=0.05, rho=0.1)
    14756
    """
    return math.ceil(math.exp(log_sample_size(eps, delta, rho)))


def log_failure_bound(samples: Numeric, rho: float, eps: float) -> Numeric:
    """The estimator theorem solved for δ: for ε ≤ 1, failure has chance at most 2e^(−ε²ρN/4)."""
    return math.log(2) - eps**2 * rho * np.asarray(samples) / 4


def log_sharper_failure_bound(samples: Numeric, rho: float, eps: float) -> Numeric:
    """For every ε > 0, failure has chance at most 2e^(−ε²ρN/(2 + ε))."""
    return math.log(2) - eps**2 * rho * np.asarray(samples) / (2 + eps)


def good_hits(samples: Numeric, rho: float, eps: float) -> tuple[Ints, Ints]:
    """The fewest and the most hits that do not fail, in exact arithmetic."""
    low, high = _good_rates(rho, eps)
    n = np.asarray(samples, np.int64).astype(object)
    fewest, most = -(-n * low.numerator // low.denominator), n * high.numerator // high.denominator
    return np.asarray(fewest, np.int64), np.asarray(most, np.int64)


def _good_rates(rho: float, eps: float) -> tuple[Fraction, Fraction]:
    return (1 - as_fraction(eps)) * as_fraction(rho), (1 + as_fraction(eps)) * as_fraction(rho)


def log_failure(samples: Numeric, rho: float, eps: float) -> Numeric:
    """ln P(|Y − Nρ| > εNρ), exactly.

    >>> print(f"{Exp(log_failure(14756, rho=0.1, eps=0.1)):.2g}")
    5.2e-05
    """
    fewest, most = good_hits(samples, rho, eps)
    either = np.logaddexp(_log_below(samples, rho, fewest), _log_above(samples, rho, most))
    return np.where(fewest > most, 0.0, np.minimum(either, 0.0))[()]


def _log_below(n: Numeric, rho: float, k: Numeric) -> Numeric:
    """ln P(Bin(n, ρ) < k), for k ≤ n."""
    return np.where(k > 0, log_beta_sf(rho, np.maximum(k, 1), n - k + 1), -np.inf)


def _log_above(n: Numeric, rho: float, k: Numeric) -> Numeric:
    """ln P(Bin(n, ρ) > k), for k ≥ 0."""
    return np.where(k < n, log_beta_cdf(rho, k + 1, np.maximum(n - k, 1)), -np.inf)


def least_sample_size(eps: float, delta: float, rho: float) -> int:
    """The least N from which the chance of failure, a saw-toothed curve, stays at most δ.

    It takes time in proportion to ln(2/δ)/ε², whatever ρ is.

    >>> least_sample_size(eps=0.1, delta=0.05, rho=0.1)
    3491
    """
    check_accuracy(eps, delta)

    def fails(samples: Numeric) -> Numeric:
        # The margin keeps rounding from deciding a tie, as at ρ = δ = ½.
        return log_failure(samples, rho, eps) > math.log(delta) + 1e-12

    # While the good numbers of hits stay the same, the failure chance falls and then rises with N.
    # So it peaks only next to an N at which they change, and past `safe` the sharper bound holds.
    safe = math.ceil((2 + eps) * math.log(2 / delta) / (eps**2 * rho))
    rates = [float(rate) for rate in _good_rates(rho, eps) if rate > 0]
    changes = np.concatenate([np.arange(safe * rate + 1) / rate for rate in rates]).astype(np.int64)
    corners = np.unique(np.clip(np.append(changes[:, None] + [-1, 0, 1, 2], safe), 1, safe))[::-1]
    for part in chunks(len(corners), 20_000):
        if (bad := np.flatnonzero(fails(corners[part]))).size:
            last = part.start + bad[0]
            between = range(corners[last], corners[last - 1] + 1)
            return between[bisect.bisect_left(between, True, key=lambda n: not fails(n))]
    return 1


def sample_sizes(most: int, points: int = 200) -> Ints:
    """Up to `points` whole numbers from 1 to `most`, evenly spaced."""
    return np.unique(np.linspace(1, most, points).round().astype(np.int64))


def simulate_hits(samples: Ints, rho: float, runs: int, rng: np.random.Generator) -> Ints:
    """`hits[r, j]` is run r's Y after `samples[j]` samples, which must be increasing.

    The hits in each further stretch of a run are drawn together, from their binomial law.
    """
    stretches = np.diff(samples, prepend=0)
    return np.array([rng.binomial(stretch, rho, runs) for stretch in stretches]).cumsum(axis=0).T


def hits_between(hits: Ints, samples: Ints, at: int, rng: np.random.Generator) -> Ints:
    """The Y of the runs of `simulate_hits` after `at` samples, which is within their range.

    Given a stretch's hits, those in its first part are hypergeometric.
    """
    j = int(np.searchsorted(samples, at))
    if samples[j] == at:
        return hits[:, j]
    gained, stretch = hits[:, j] - hits[:, j - 1], samples[j] - samples[j - 1]
    return hits[:, j - 1] + rng.hypergeometric(gained, stretch - gained, at - samples[j - 1])


def failed(hits: Ints, samples: Numeric, rho: float, eps: float) -> Bools:
    """Whether the estimate from so many hits is off by more than ερ."""
    fewest, most = good_hits(samples, rho, eps)
    return (hits < fewest) | (hits > most)


def failure_rate(hits: Ints, samples: Numeric, rho: float, eps: float) -> Proportion:
    """The share of the runs, one to a row, that fail at each number of samples."""
    return Proportion(np.count_nonzero(failed(hits, samples, rho, eps), axis=0), len(hits))


def likely_ratios(samples: Ints, rho: float, delta: float) -> tuple[Floats, Floats]:
    """The tightest ends that Ẑ/Z passes with chance at most δ/2 each: binomial quantiles."""
    levels = np.array([[delta / 2], [1 - delta / 2]])
    too_few, enough = np.full((2, len(samples)), -1), np.tile(samples, (2, 1))
    while np.any(enough - too_few > 1):
        middle = (too_few + enough + 1) // 2
        reached = special.bdtr(middle, samples, rho) >= levels
        too_few, enough = np.where(reached, too_few, middle), np.where(reached, middle, enough)
    low, high = enough / (samples * rho)
    return low, high


def log_guaranteed_error(samples: Numeric, rho: float | Exp, delta: float) -> Numeric:
    """The estimator theorem solved for ε: √(4 ln(2/δ)/(ρN)). It holds where that is at most 1."""
    return (log_sample_size(1, delta, rho) - log(samples)) / 2


def relative_error(estimate: Numeric | Exp, truth: Numeric | Exp) -> Numeric:
    """|Ẑ − Z|/Z, for Z > 0, without the last digits, where logarithms leave rounding error."""
    return np.abs(Exp(log(estimate) - log(truth)).value - 1).round(9)


def log_relative_variance(rho: float | Exp, samples: Numeric = 1) -> Numeric:
    """Var Ẑ/Z² = (1 − ρ)/(ρN), for ρ > 0."""
    return log(max(0.0, 1 - float(rho))) - log(rho) - log(samples)


def log_any_hit(samples: int, rho: float | Exp) -> float:
    """ln(1 − (1 − ρ)ᴺ): the chance that plain sampling finds anything at all.

    >>> print(f"{Exp(log_any_hit(10**6, 2.0**-60)):.2g}")
    8.7e-13
    """
    if log(rho) < -700:
        return float(log(samples) + log(rho))
    return 0.0 if float(rho) >= 1 else math.log(-math.expm1(samples * math.log1p(-float(rho))))


def stopping_threshold(eps: Numeric, delta: float) -> Numeric:
    """Dagum, Karp, Luby and Ross: T = 1 + 4(e − 2)(1 + ε) ln(2/δ)/ε².

    If the hits first reach T at sample N, then T/N is an (ε, δ) estimate of ρ > 0.

    >>> round(stopping_threshold(0.1, 0.05), 1)
    1166.8
    """
    check_accuracy(eps, delta)
    return 1 + 4 * (math.e - 2) * (1 + eps) * math.log(2 / delta) / eps**2


def log_stopping_samples(eps: Numeric, delta: float, rho: Numeric | Exp) -> Numeric:
    """The stopping rule takes E N = ⌈T⌉/ρ samples, without being told ρ."""
    return np.log(np.ceil(stopping_threshold(eps, delta))) - log(rho)


def log_stopping_failure(eps: float, delta: float, rho: float) -> float:
    """ln P(the stopping rule fails), exactly, for ε < 1: it stops too early, or too late."""
    threshold = stopping_threshold(eps, delta)
    hits = math.ceil(threshold)
    early, late = math.ceil(threshold / (1 + eps) / rho) - 1, threshold / (1 - eps) // rho
    return float(np.logaddexp(_log_above(early, rho, hits - 1), _log_below(late, rho, hits)))
