"""What the spectral gap and the conductance say about mixing.

t_mix is the law's mixing time in total variation, and t_avg the running average's in L1.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy import special

from .arrays import Numeric
from .bounds import Bound
from .chains import Chain
from .conductance import Conductance
from .gaps import absolute_gap, why_no_spectrum
from .logspace import log

_NEEDS_SMALL_EPS = "needs 0 < ε < ½"
_NEEDS_FLOW = "needs Φ > 0"


@dataclass(frozen=True)
class TimeBound:
    """A bound on a number of `steps`, or else the `reason` why the theorem does not apply."""

    steps: float | None
    reason: str = ""


@dataclass(frozen=True)
class SpectralBounds:
    """The bounds from the absolute gap 1 − λ*. They hold unless there is a `reason`."""

    absolute_gap: float
    pi_min: float
    reason: str = ""

    @property
    def relaxation_time(self) -> float | None:
        """t_rel = 1/(1 − λ*)."""
        return None if self.reason else 1 / self.absolute_gap

    def distance_lower(self, t: Numeric) -> Bound:
        """d(t) ≥ λ*ᵗ/2. It concerns the worst start: another may well be closer."""
        return self._decay("Spectral lower bound", t, log(0.5))

    def distance_upper(self, t: Numeric) -> Bound:
        """d(t) ≤ λ*ᵗ/(2√π_min)."""
        return self._decay("Spectral upper bound", t, log(0.5) - log(self.pi_min) / 2)

    def time_lower(self, eps: float) -> TimeBound:
        """t_mix(ε) ≥ (t_rel − 1) ln(1/(2ε)), for ε < ½."""
        if self.reason or not 0 < eps < 0.5:
            return TimeBound(None, self.reason or _NEEDS_SMALL_EPS)
        return TimeBound((1 / self.absolute_gap - 1) * math.log(1 / (2 * eps)))

    def time_upper(self, eps: float) -> TimeBound:
        """t_mix(ε) ≤ ⌈t_rel ln(1/(2ε√π_min))⌉, for ε < ½."""
        if self.reason:
            return TimeBound(None, self.reason)
        return _time_to_decay(Fraction(self.absolute_gap), self.pi_min, eps)

    def _decay(self, name: str, t: Numeric, log_factor: float) -> Bound:
        logs = special.xlog1py(t, -self.absolute_gap) + log_factor
        return Bound(name, logs, not self.reason, self.reason)


def spectral_bounds(chain: Chain) -> SpectralBounds:
    """For a reversible, irreducible, aperiodic chain.

    >>> spectral_bounds(Chain([[0.9, 0.1], [0.3, 0.7]])).time_upper(0.01).steps
    12
    """
    if reason := why_no_spectrum(chain):
        return SpectralBounds(0.0, 1.0, reason)
    pi_min = float(chain.stationary.min())
    if chain.period > 1:
        return SpectralBounds(0.0, pi_min, "needs an aperiodic chain")
    return SpectralBounds(absolute_gap(chain), pi_min)


def bottleneck_lower(phi: Conductance, eps: float = 0.25) -> TimeBound:
    """t_mix(ε) ≥ (½ − ε)/Φ, for ε < ½. Any cut's Φ(S) may stand for Φ.

    >>> bottleneck_lower(Conductance(0.01, 0.01)).steps
    25.0
    """
    if not 0 < eps < 0.5:
        return TimeBound(None, _NEEDS_SMALL_EPS)
    return TimeBound((0.5 - eps) / phi.upper) if phi.upper else TimeBound(None, _NEEDS_FLOW)


def average_lower(phi: Conductance, eps: float = 0.25) -> TimeBound:
    """t_avg(ε) ≥ 1 + (1 − ε)/Φ, for ε < 1. Any cut's Φ(S) may stand for Φ."""
    if not 0 < eps < 1:
        return TimeBound(None, "needs 0 < ε < 1")
    return TimeBound(1 + (1 - eps) / phi.upper) if phi.upper else TimeBound(None, _NEEDS_FLOW)


def lazy_upper(chain: Chain, phi: Conductance, eps: float = 0.25) -> TimeBound:
    """t_mix(ε) ≤ ⌈(2/Φ²) ln(1/(2ε√π_min))⌉, for a lazy chain and ε < ½.

    Only a lower bound may stand for Φ here, never a cut that was merely found.
    """
    if not chain.is_lazy:
        return TimeBound(None, "needs a lazy chain")
    if phi.lower == 0:
        return TimeBound(None, _NEEDS_FLOW)
    return _time_to_decay(Fraction(phi.lower) ** 2 / 2, float(chain.stationary.min()), eps)


def average_order(phi: Numeric, pi_min: Numeric, eps: float) -> Numeric:
    """ln(1/π_min)/(Φ²ε³). A reversible chain's t_avg is O of this: a slope, not a bound."""
    return -log(pi_min) / (np.square(phi) * eps**3)


def _time_to_decay(rate: Fraction, pi_min: float, eps: float) -> TimeBound:
    """The first t with exp(−rate·t)/(2√π_min) ≤ ε."""
    if not 0 < eps < 0.5:
        return TimeBound(None, _NEEDS_SMALL_EPS)
    if pi_min == 0:
        return TimeBound(None, "needs a π_min within the range of a double")
    return TimeBound(math.ceil(Fraction(-math.log(2 * eps * math.sqrt(pi_min))) / rate))
