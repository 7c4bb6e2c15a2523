"""The Gaussian annulus theorem: a standard Gaussian x in d dimensions has length √d ± O(1).

Everything here is about the mass outside the annulus, P(|‖x‖ − √d| ≥ β), for β ≥ 0.
"""

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .bounds import Bound
from .continuous import share_outside
from .estimates import Proportion
from .gaussian_vectors import GaussianLength

TEXTBOOK_CONSTANT = 1 / 96
BEST_CONSTANT = 3 / 2 - np.log(2)


def annulus_radii(d: Numeric, beta: Numeric) -> tuple[Numeric, Numeric]:
    """The inner and the outer radius."""
    return np.maximum(np.sqrt(d) - beta, 0), np.sqrt(d) + beta


def log_outside_annulus(d: Numeric, beta: Numeric) -> Numeric:
    """The exact mass outside.

    >>> print(f"{np.exp(log_outside_annulus(100, 3)):.2e}")
    2.39e-05
    """
    return GaussianLength(d).log_outside(*annulus_radii(d, beta))


def share_outside_annulus(lengths: Floats, d: int, beta: Numeric) -> Proportion:
    """The simulated mass outside, from `GaussianLength(d).sample`."""
    return share_outside(lengths, *annulus_radii(d, beta))


def log_chi_square_bound(d: Numeric, t: Numeric) -> Numeric:
    """P(|‖x‖² − d| ≥ t) ≤ 2exp(−min(t²/(8d), t/8)): ‖x‖² is sub-exponential with (2√d, 4)."""
    return np.log(2) - np.minimum(np.square(t, dtype=float) / d, t) / 8


def log_chi_square_chernoff(d: Numeric, low: Numeric, high: Numeric) -> Numeric:
    """Chernoff's bound on P(‖x‖²/d ≤ low or ≥ high), for 0 ≤ low ≤ 1 ≤ high.

    The tail beyond s is at most exp(−(d/2)(s − 1 − ln s)).
    """
    below, above = (-np.divide(d, 2) * special.kl_div(1, s) for s in (low, high))
    return np.logaddexp(below, above)


def annulus_bounds(d: Numeric, beta: Numeric) -> dict[str, Bound]:
    """Every bound on the mass outside.

    textbook       3exp(−β²/96), for β ≤ √d
    chi-square     the sub-exponential bound at t = β√d, which is 2exp(−β²/8) for β ≤ √d
    half           2exp(−β²/2)
    best-constant  2exp(−(3/2 − ln 2)β²), for β ≤ √d
    chernoff       the optimised Chernoff bounds of both tails, added

    >>> found = annulus_bounds(100, 3)
    >>> print(f"{found['textbook'].value:.2f} {found['half'].value:.4f}")
    2.73 0.0222
    """
    d, beta = np.broadcast_arrays(np.asarray(d, dtype=float), np.asarray(beta, dtype=float))
    inner, outer = annulus_radii(d, beta)
    narrow = beta <= np.sqrt(d), "needs β ≤ √d"
    return {
        "textbook": Bound("Textbook, c = 1/96", np.log(3) - TEXTBOOK_CONSTANT * beta**2, *narrow),
        "chi-square": Bound("Sub-exponential", log_chi_square_bound(d, beta * np.sqrt(d))),
        "half": Bound("Sharper, c = 1/2", np.log(2) - beta**2 / 2),
        "best-constant": Bound("Best c = 0.807", np.log(2) - BEST_CONSTANT * beta**2, *narrow),
        "chernoff": Bound("Chernoff", log_chi_square_chernoff(d, inner**2 / d, outer**2 / d)),
    }
