"""Logarithms of the regularised incomplete gamma and beta functions, right far into the tails.

SciPy supplies the middle of each law. A tail is a power term, taken as a logarithm, over a
continued fraction, which converges the faster the further out it is. Everything broadcasts.
"""

from collections.abc import Callable

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .logspace import log

# Long before it underflows, SciPy's lower gamma loses digits for large a: from about 3e-6 down.
_TAIL = 1e-4
_MOST_TERMS = 1000


def log_gamma_lower(a: Numeric, x: Numeric) -> Numeric:
    """ln P(X ≤ x) for X ~ Gamma(a, 1), with a > 0. It is −∞ for x ≤ 0.

    >>> print(f"{log_gamma_lower(300, 2):.6f}")  # P(Poisson(2) ≥ 300)
    -1208.955029
    """
    return _log_gamma_tails(a, x)[0]


def log_gamma_upper(a: Numeric, x: Numeric) -> Numeric:
    """ln P(X ≥ x) for X ~ Gamma(a, 1), with a > 0. It is 0 for x ≤ 0.

    >>> print(f"{log_gamma_upper(1, 5000):.6f}")
    -5000.000000
    """
    return _log_gamma_tails(a, x)[1]


def log_beta_cdf(x: Numeric, a: Numeric, b: Numeric) -> Numeric:
    """ln P(X ≤ x) for X ~ Beta(a, b), with a, b > 0. It is −∞ for x ≤ 0 and 0 for x ≥ 1.

    >>> print(f"{log_beta_cdf(0.5, 2900, 101):.6f}")  # P(Binomial(3000, ½) ≥ 2900)
    -1644.177645
    """
    return _log_beta_tails(x, a, b)[0]


def log_beta_sf(x: Numeric, a: Numeric, b: Numeric) -> Numeric:
    """ln P(X ≥ x) for X ~ Beta(a, b), without the rounding of 1 − x."""
    return _log_beta_tails(x, a, b)[1]


def _log_gamma_tails(a: Numeric, x: Numeric) -> tuple[Numeric, Numeric]:
    a, x = _floats(a, np.maximum(x, 0.0))
    lower, upper = np.array(log(special.gammainc(a, x))), np.array(log(special.gammaincc(a, x)))
    if (far := (lower < log(_TAIL)) & (x > 0)).any():
        lower[far] = _log_gamma_far_below(a[far], x[far])
    if (far := (upper < log(_TAIL)) & (x > a + 1) & np.isfinite(x)).any():
        upper[far] = _log_gamma_far_above(a[far], x[far])
    return _from_the_smaller(lower, upper)


def _log_beta_tails(x: Numeric, a: Numeric, b: Numeric) -> tuple[Numeric, Numeric]:
    x, a, b = _floats(np.clip(x, 0.0, 1.0), a, b)
    y = 1 - x
    lower = np.array(log(special.betainc(a, b, x)))
    # For small whole a, `betainc` raises a rounded 1 − x to the power b. Its slower twin does not.
    if (rough := (a <= 40) & (b > 1e4)).any():
        lower[rough] = log(1 - special.betaincc(a[rough], b[rough], x[rough]))
    upper = np.array(log(1 - np.exp(lower)))
    # The fraction is quick only on its own side of the law's middle.
    below = x * (b + 1) < y * (a + 1)
    if (far := (lower < log(_TAIL)) & below & (x > 0)).any():
        lower[far] = _log_beta_far_below(x[far], y[far], a[far], b[far])
    if (far := (upper < log(_TAIL)) & ~below & (y > 0)).any():
        upper[far] = _log_beta_far_below(y[far], x[far], b[far], a[far])
    if (lopsided := (upper < log(_TAIL)) & below).any():
        upper[lopsided] = log(special.betaincc(a[lopsided], b[lopsided], x[lopsided]))
    return _from_the_smaller(lower, upper)


def _log_gamma_far_below(a: Floats, x: Floats) -> Numeric:
    fraction = _continued_fraction(a - x, lambda m: (m * x, a - x + m))
    return _log_gamma_power(a, x - a, np.log(x)) - np.log(fraction)


def _log_gamma_far_above(a: Floats, x: Floats) -> Numeric:
    fraction = _continued_fraction(x - a + 1, lambda m: (m * (a - m), x - a + 2 * m + 1))
    return _log_gamma_power(a, x - a, np.log(x)) - np.log(fraction)


def _log_beta_far_below(x: Floats, y: Floats, a: Floats, b: Floats) -> Numeric:
    """DiDonato and Morris's fraction, with y = 1 − x."""
    total, shortfall = a + b, a * y - b * x

    def term(m: int) -> tuple[Floats, Floats]:
        width = a + (2 * m - 1)
        step = m * (b - m) * x / width
        numerator = step * (a + (m - 1)) * (total + (m - 1)) * x / width
        return numerator, m + step + (a + m) * (shortfall + 1 + m * (1 + y)) / (width + 2)

    # xᵃyᵇ/B(a, b), as three gamma power terms in which nothing large cancels.
    log_power = (
        _log_gamma_power(a, -shortfall, np.log(total) + np.log(x))
        + _log_gamma_power(b, shortfall, np.log(total) + np.log(y))
        - _log_gamma_peak(total)
    )
    return log_power - np.log(_continued_fraction(a * (shortfall + 1) / (a + 1), term))


def _log_gamma_power(a: Floats, excess: Floats, log_x: Floats) -> Numeric:
    """ln(xᵃe⁻ˣ/Γ(a)) at x = a + excess."""
    near = np.abs(excess) < a / 2
    log_ratio = np.where(near, np.log1p(np.where(near, excess, 0) / a), log_x - np.log(a))
    return _log_gamma_peak(a) + (a * log_ratio - excess)


def _log_gamma_peak(a: Floats) -> Numeric:
    """ln(aᵃe⁻ᵃ/Γ(a)), by Stirling's series once the three terms would cancel."""
    r = 1 / np.maximum(a, 30)
    stirling = np.log(a / (2 * np.pi)) / 2 - r * (1 / 12 - r**2 * (1 / 360 - r**2 / 1260))
    return np.where(a < 30, a * np.log(a) - a - special.gammaln(a), stirling)


def _continued_fraction(start: Floats, term: Callable[[int], tuple[Floats, Floats]]) -> Floats:
    """start + p₁/(q₁ + p₂/(q₂ + …)), where term(m) is (pₘ, qₘ), by Lentz's method."""
    value, above, below = start, start, np.full_like(start, np.inf)
    for m in range(1, _MOST_TERMS):
        p, q = term(m)
        above, below = q + p / above, q + p / below
        change = above / below
        value = value * change
        if np.abs(change - 1).max() < 1e-15:
            break
    return value


def _from_the_smaller(lower: Floats, upper: Floats) -> tuple[Numeric, Numeric]:
    """Both log tails, the larger recomputed as one minus the smaller."""
    larger = np.log1p(-np.exp(np.minimum(lower, upper))) + 0.0
    return np.where(lower <= upper, lower, larger)[()], np.where(lower <= upper, larger, upper)[()]


def _floats(*values: Numeric) -> tuple[Floats, ...]:
    return np.broadcast_arrays(*(np.asarray(value, dtype=float) for value in values))
