"""Non-negative numbers far beyond the range of a double, held by their logarithms."""

import math
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import Any

import numpy as np

from .arrays import Numeric

_UNLIMITED = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)


def log(x: Numeric | Exp) -> Numeric:
    """ln x for x ≥ 0, with ln 0 = −∞; x may be an `Exp` or an integer of any size.

    >>> round(log(2**2000), 3)
    1386.294
    """
    if isinstance(x, Exp):
        return x.log
    if isinstance(x, int) and x > 0:
        return math.log(x)
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(x, dtype=float))


@dataclass(frozen=True, eq=False)
class Exp:
    """e**log, left unevaluated. `log` is a number or an array.

    >>> print(f"{Exp(-1644.177645):.1e}")
    8.8e-715
    >>> bool(Exp(-2000) / Exp(-2001) > 2)
    True
    """

    log: Numeric

    # Makes NumPy hand `array * Exp` to the methods below.
    __array_ufunc__ = None

    @classmethod
    def ten_to(cls, power: Numeric) -> Exp:
        return cls(np.multiply(power, math.log(10)))

    @property
    def value(self) -> Numeric:
        """The nearest doubles: 0 or ∞ beyond their range."""
        with np.errstate(over="ignore"):
            return np.exp(self.log)

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        if abs(self.log) < 700 or not np.isfinite(self.log):
            return format(float(self), spec)
        return format(Decimal(float(self.log)).exp(_UNLIMITED), spec or ".11e")

    def __getitem__(self, index: Any) -> Exp:
        return Exp(self.log[index])

    def __add__(self, other: Numeric | Exp) -> Exp:
        return Exp(np.logaddexp(self.log, log(other)))

    def __mul__(self, other: Numeric | Exp) -> Exp:
        return Exp(self.log + log(other))

    def __truediv__(self, other: Numeric | Exp) -> Exp:
        return Exp(self.log - log(other))

    def __rtruediv__(self, other: Numeric) -> Exp:
        return Exp(log(other) - self.log)

    __radd__ = __add__
    __rmul__ = __mul__

    def __lt__(self, other: Numeric | Exp) -> Numeric:
        return self.log < log(other)

    def __le__(self, other: Numeric | Exp) -> Numeric:
        return self.log <= log(other)

    def __gt__(self, other: Numeric | Exp) -> Numeric:
        return self.log > log(other)

    def __ge__(self, other: Numeric | Exp) -> Numeric:
        return self.log >= log(other)
