"""One idea behind three bounds: if g lies above the step 1{x ≥ a}, then P(X ≥ a) ≤ E g(X)."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .bounds import Bound, log_chebyshev, log_markov, mean_condition
from .laws import Family, Law
from .logspace import Exp
from .mgf import chernoff_at


@dataclass(frozen=True, eq=False)
class Majorant:
    """The heights g(x), and the bound E g(X). Each g equals 1 at a."""

    heights: Floats
    bound: Bound


# Heights stop here, far off any chart, so that a steep curve stays finite.
_HIGHEST = 1e6


def step(a: float, x: Numeric) -> Floats:
    """1{x ≥ a}, whose mean is the tail."""
    return np.where(np.greater_equal(x, a), 1.0, 0.0)


def line(law: Law, a: float, x: Numeric) -> Majorant:
    """g(x) = x/a gives Markov. It dips under the step left of 0, so X must not go there."""
    applies = law.support[0] >= 0 and a > 0
    value = log_markov(law.mean, a) if min(law.mean, a) > 0 else np.inf
    return Majorant(_ratio(x, a), Bound("Markov", value, applies, "needs X ≥ 0 and a > 0"))


def parabola(law: Law, a: float, x: Numeric) -> Majorant:
    """g(x) = (x − μ)²/(a − μ)² gives Chebyshev."""
    heights = np.minimum(_ratio(np.subtract(x, law.mean), a - law.mean) ** 2, _HIGHEST)
    value = log_chebyshev(law.variance, a - law.mean)
    return Majorant(heights, Bound("Chebyshev", value, *mean_condition(law.mean, a, "upper")))


def exponential(family: Family, a: float, t: float, x: Numeric) -> Majorant:
    """g(x) = e^(t(x − a)) gives Chernoff.

    >>> from .continuous_laws import Gaussian
    >>> print(f"{exponential(Gaussian(), a=2, t=2, x=0).bound.log:.1f}")
    -2.0
    """
    heights = np.minimum(Exp(t * np.subtract(x, a)).value, _HIGHEST)
    return Majorant(heights, chernoff_at(family, a, t))


def _ratio(x: Numeric, y: float) -> Numeric:
    return np.clip(np.divide(x, y) if y else np.sign(x) * _HIGHEST, -_HIGHEST, _HIGHEST)
