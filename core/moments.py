"""Markov's inequality for the k-th power: P(|X − μ| ≥ t) ≤ E|X − μ|ᵏ/tᵏ, for k > 0.

With `central=False` the powers are of X ≥ 0 itself: P(X ≥ a) ≤ E Xᵏ/aᵏ. The best of those over
whole k ≥ 0 is never worse than the best Chernoff bound.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .binomial import Tail
from .bounds import Bound, mean_condition
from .laws import Family
from .logspace import Exp, log
from .progress import chunks


@dataclass(frozen=True, eq=False)
class Moments:
    """ln E|X − centre|ᵏ for each of the `orders` k."""

    family: Family
    central: bool
    orders: Floats
    logs: Floats

    @property
    def tail(self) -> Tail:
        """The event that they bound."""
        return "both" if self.central else "upper"

    def distance(self, a: Numeric) -> Numeric:
        """How far the threshold is from the centre."""
        return np.abs(np.subtract(a, self.family.mean)) if self.central else np.maximum(a, 0)

    def bounds(self, a: Numeric) -> Bound:
        """Every order's bound. The last axis runs over the orders."""
        a = np.asarray(a, dtype=float)[..., None]
        value = self.logs - special.xlogy(self.orders, self.distance(a))
        if self.central:
            return Bound("Moment bound", value, *mean_condition(self.family.mean, a, "both"))
        applies = (a > 0) & (self.family.support[0] >= 0)
        return Bound("Moment bound", value, applies, "needs X ≥ 0 and a > 0")

    def bound(self, a: Numeric, k: float) -> Bound:
        """The bound of one of the orders."""
        return self.bounds(a)[..., list(self.orders).index(k)]

    def envelope(self, a: Numeric) -> Bound:
        """The best of these orders at each threshold."""
        every = self.bounds(a)
        return Bound("Best moment", every.log.min(axis=-1), every.applies[..., 0][()], every.reason)

    def best_order(self, a: Numeric) -> Numeric:
        """The order that the envelope uses. If it is the last, a higher one may be better still."""
        return self.orders[np.argmin(self.bounds(a).log, axis=-1)]


def absolute_moments(family: Family, orders: Numeric, *, central: bool = True) -> Moments:
    """The absolute moments of the given orders k ≥ 0, which need not be whole.

    >>> from .continuous_laws import Gaussian
    >>> found = absolute_moments(Gaussian(), [2, 4, 6, 8])
    >>> np.exp(found.logs).round(6), int(found.best_order(2.5))
    (array([  1.,   3.,  15., 105.]), 6)
    """
    orders = np.atleast_1d(orders)
    # The k-th moment is made where the tail is about e⁻ᵏ, so the sum must go well beyond that.
    x, log_weights = _quadrature(family, depth=Exp(-3 * orders.max() - 60))
    distances = np.abs(x - family.mean if central else x)
    logs = np.empty(len(orders))
    for part in chunks(len(orders), 2**18 // len(x) + 1):
        powers = special.xlogy(orders[part, None], distances)
        logs[part] = special.logsumexp(log_weights + powers, axis=1)
    return Moments(family, central, orders, logs)


def _quadrature(family: Family, depth: Exp) -> tuple[Floats, Floats]:
    """Points x and log weights w with E f(X) = Σ e^w f(x), down to tails of this depth."""
    low, high = family.span(depth)
    if family.discrete:
        x = np.arange(low, high + 1)
        return x, family.log_density(x)
    # The tanh-sinh rule, on pieces whose ends hold every kink and pole of the integrand.
    low = family.support[0] if np.isfinite(family.support[0]) else low
    ends = np.unique([low, np.clip(0, low, high), family.mean, high])
    u, spacing = np.linspace(-6, 6, 1201, retstep=True)
    s = np.pi * np.sinh(u)
    widths = np.diff(ends)[:, None]
    x = np.minimum(ends[:-1, None] + widths * special.expit(s), high).ravel()
    slopes = log(np.pi * np.cosh(u)) + special.log_expit(s) + special.log_expit(-s)
    return x, family.log_density(x) + (log(spacing * widths) + slopes).ravel()
