"""Chernoff's method for any family, and the moment generating function of a sample."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .binomial import Tail
from .bounds import Bound, mean_condition, simplified_chernoff
from .discrete_laws import Poisson
from .estimates import Estimate
from .laws import Event, Family
from .logspace import Exp, log
from .progress import chunks


def chernoff_at(family: Family, a: Numeric, t: Numeric, tail: Tail = "upper") -> Bound:
    """P(X ≥ a) ≤ M(t)e^(−ta) for t ≥ 0. For the lower tail, P(X ≤ a) and t ≤ 0. It may be ∞."""
    signed, sign = (np.less_equal(t, 0), "≤") if tail == "lower" else (np.greater_equal(t, 0), "≥")
    value = family.log_mgf(t) - np.multiply(t, a)
    return Bound("Chernoff", value, signed, f"needs t {sign} 0")


def best_exponent(family: Family, a: Numeric) -> Numeric:
    """The t that minimises M(t)e^(−ta). It has the sign of a − μ, and is ±∞ from X's ends on.

    >>> print(f"{np.exp(best_exponent(Poisson(10), 25)):.4f}")
    2.5000
    """
    a = np.asarray(a, dtype=float)
    least, most = family.support
    best = np.select([a >= most, a <= least], [np.inf, -np.inf], 0.0)
    inside = (least < a) & (a < most) & (a != family.mean)
    best[inside] = _search(family, a[inside, None])
    return best[()]


def _search(family: Family, a: Floats) -> Numeric:
    """ln M(t) − ta is convex, so its minimum lies next to the best point of any grid."""
    edge = np.where(a > family.mean, family.domain[1], family.domain[0])
    gap = np.sign(edge) * family.standard_deviation
    centre, reach = np.zeros_like(a), 40.0
    for _ in range(8):
        grid = centre + np.linspace(-reach, reach, 33)
        # As the grid runs over the reals, t runs from 0 to the domain's edge, finite or not.
        t = 1 / (gap * np.exp(-grid) + 1 / edge)
        best = np.argmin(_log_chernoff(family, a, t), axis=1, keepdims=True)
        centre, reach = np.take_along_axis(grid, best, axis=1), reach / 16
    return np.take_along_axis(t, best, axis=1)[:, 0]


def _log_chernoff(family: Family, a: Floats, t: Floats) -> Numeric:
    """ln M(t) − ta, rounded up: near X's ends t is huge, and the two terms all but cancel."""
    return family.log_mgf(t) - t * a + 1e-15 * np.abs(t * a)


def optimised_chernoff(family: Family, a: Numeric, tail: Event = "upper") -> Bound:
    """The least M(t)e^(−ta), found numerically. Both tails take the sum of the two sides' bounds.

    >>> from .continuous_laws import Laplace
    >>> print(f"{optimised_chernoff(Laplace(), 10).value:.3g}")
    0.000649
    """
    low, high = family.event_ends(a, tail)
    value = np.logaddexp(_log_least(family, low), _log_least(family, high))
    if tail == "outer":
        return Bound("Optimised Chernoff", value)
    return Bound("Optimised Chernoff", value, *mean_condition(family.mean, a, tail))


def poisson_chernoff(family: Poisson, a: Numeric) -> Bound:
    """The simplified forms for coins, which bound a Poisson variable's outer tail too."""
    below, above = (simplified_chernoff(family.mean, a, tail) for tail in ("lower", "upper"))
    value: Numeric = np.where(below.applies, below.log, above.log)
    return Bound(above.name, value[()])


def _log_least(family: Family, a: Floats) -> Numeric:
    t = best_exponent(family, a)
    finite = np.isfinite(t)
    t, x = np.where(finite, t, 0.0), np.where(finite, a, 0.0)
    # As t → ±∞ only the mass at a itself is left.
    limit = family.log_density(a) if family.discrete else -np.inf
    return np.where(finite, np.minimum(_log_chernoff(family, x, t), 0.0), limit)


def exponent_range(family: Family) -> tuple[float, float]:
    """A range of t to draw: until M(t) is made in the far tails, or just past the domain's edge."""
    edges = np.abs(family.domain)
    far = np.abs(best_exponent(family, family.span(1e-7)))
    reach = np.minimum(far, min(5 / family.standard_deviation, edges.min()))
    low, high = (float(f"{end:.2g}") for end in np.where(edges < 2 * reach, 1.2 * edges, reach))
    return -low, high


def tilted_density(family: Family, t: float, x: Numeric) -> Numeric:
    """e^(tx)f(x)/M(t): the share of M(t) that is made at x. It is 0 where M(t) is infinite."""
    total = family.log_mgf(t)
    if total == np.inf:
        return np.zeros_like(x)
    return np.exp(family.log_density(x) + np.multiply(t, x) - total)


def log_moment_ratio(family: Family, t: Numeric) -> Numeric:
    """ln(M(2t)/M(t)²): roughly the number of trials before the mean of e^(tX) starts to settle."""
    doubled = family.log_mgf(np.multiply(2, t))
    return np.maximum(doubled - 2 * np.where(doubled < np.inf, family.log_mgf(t), 0.0), 0.0)


def trials_needed(family: Family, t: Numeric) -> Exp:
    """100·M(2t)/M(t)²: with so many, the sample MGF's standard error is under a tenth of M(t)."""
    return Exp(log_moment_ratio(family, t)) * 100


@dataclass(frozen=True, eq=False)
class SampleMgf(Estimate):
    """The sample mean of e^(tX). It is `reliable` where M(2t)/M(t)² ≤ trials/100.

    There the interval is Chebyshev's, from the law's own variance, and holds however skewed
    e^(tX) is. Elsewhere it is the usual normal interval from the sample's variance, which fails:
    M(t) is made by values too rare to have been drawn.
    """

    log_mean: Numeric
    relative_error: Numeric
    reliable: Numeric

    reason = "needs M(2t)/M(t)² ≤ trials/100"

    @property
    def value(self) -> Exp:
        return Exp(self.log_mean)

    def interval(self, level: float = 0.95) -> tuple[Exp, Exp]:
        sure = self.relative_error / np.sqrt(1 - level)
        usual = self.relative_error * special.ndtri((1 + level) / 2)
        down = np.where(self.reliable, -np.log1p(sure), log(np.maximum(1 - usual, 0)))
        up = np.where(self.reliable, -log(np.maximum(1 - sure, 0)), np.log1p(usual))
        return Exp(self.log_mean + down), Exp(self.log_mean + up)

    def __getitem__(self, index: Any) -> SampleMgf:
        return SampleMgf(self.log_mean[index], self.relative_error[index], self.reliable[index])


def sample_mgf(family: Family, t: Numeric, draws: Numeric) -> SampleMgf:
    """Estimates M(t) at every t from the same draws of the family."""
    t, trials = np.asarray(t, dtype=float), len(draws)
    values, counts = np.unique(draws, return_counts=True)
    shares = counts / trials
    log_mean, seen_ratio = np.empty(t.size), np.empty(t.size)
    for part in chunks(t.size, 2**18 // len(values) + 1):
        exponents = np.outer(t.ravel()[part], values)
        largest = exponents.max(axis=1)
        terms = np.exp(exponents - largest[:, None])
        mean = terms @ shares
        log_mean[part], seen_ratio[part] = largest + np.log(mean), terms**2 @ shares / mean**2
    ratio = Exp(log_moment_ratio(family, t)).value
    reliable = trials_needed(family, t) <= trials
    relative_variance = np.maximum(np.where(reliable, ratio, seen_ratio.reshape(t.shape)) - 1, 0)
    return SampleMgf(log_mean.reshape(t.shape)[()], np.sqrt(relative_variance / trials), reliable)
