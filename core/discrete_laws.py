"""Five families of laws on the whole numbers."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from scipy import special

from . import binomial
from .arrays import Floats, Numeric
from .laws import Family, require
from .special import log_beta_cdf, log_beta_sf, log_gamma_lower, log_gamma_upper


class Discrete(Family):
    """Rounds thresholds and minds the support, so that each family gives only its formulas."""

    discrete = True

    @abstractmethod
    def _log_mass(self, k: Floats) -> Numeric:
        """ln P(X = k), for k in the support."""

    @abstractmethod
    def _log_at_least(self, k: Floats) -> Numeric:
        """ln P(X ≥ k), for k in the support but not its least value."""

    @abstractmethod
    def _log_below(self, k: Floats) -> Numeric:
        """ln P(X < k), for the same k."""

    def log_density(self, x: Numeric) -> Numeric:
        least, most = self.support
        inside = np.isfinite(x) & (np.clip(np.round(x), least, most) == x)
        return np.where(inside, self._log_mass(np.where(inside, x, least)), -np.inf)[()]

    def log_upper(self, a: Numeric) -> Numeric:
        k = np.asarray(np.ceil(a))
        found = np.where(k <= self.support[0], 0.0, -np.inf)
        found[self._splits(k)] = self._log_at_least(k[self._splits(k)])
        return found[()]

    def log_lower(self, a: Numeric) -> Numeric:
        k = np.asarray(np.floor(a) + 1)
        found = np.where(k <= self.support[0], -np.inf, 0.0)
        found[self._splits(k)] = self._log_below(k[self._splits(k)])
        return found[()]

    def _splits(self, k: Floats) -> Numeric:
        return (k > self.support[0]) & (k <= self.support[1]) & np.isfinite(k)


@dataclass(frozen=True)
class Binomial(Discrete):
    """Heads among n coins of bias p. M(t) = (1 − p + peᵗ)ⁿ."""

    n: int
    p: float

    def __post_init__(self) -> None:
        require(self.n >= 1 and 0 < self.p < 1, "n ≥ 1 and 0 < p < 1")

    @property
    def mean(self) -> float:
        return binomial.mean(self.n, self.p)

    @property
    def variance(self) -> float:
        return binomial.variance(self.n, self.p)

    @property
    def support(self) -> tuple[float, float]:
        return 0, self.n

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.binomial(self.n, self.p, trials)

    def _log_mgf(self, t: Floats) -> Numeric:
        return self.n * np.logaddexp(np.log1p(-self.p), np.log(self.p) + t)

    def _log_mass(self, k: Floats) -> Numeric:
        return _log_orders(k, self.n - k) + k * np.log(self.p) + (self.n - k) * np.log1p(-self.p)

    def _log_at_least(self, k: Floats) -> Numeric:
        return binomial.log_tail(self.n, self.p, k, "upper")

    def _log_below(self, k: Floats) -> Numeric:
        return binomial.log_tail(self.n, self.p, k - 1, "lower")


class Bernoulli(Binomial):
    """One coin of bias p. M(t) = 1 − p + peᵗ."""

    def __init__(self, p: float) -> None:
        super().__init__(1, p)


@dataclass(frozen=True)
class Poisson(Discrete):
    """Mass e^(−λ)λᵏ/k!, with λ the rate. M(t) = exp(λ(eᵗ − 1)).

    >>> print(f"{Poisson(2).log_tail(300):.6f}")
    -1208.955029
    """

    rate: float

    def __post_init__(self) -> None:
        require(self.rate > 0, "a positive rate")

    @property
    def mean(self) -> float:
        return self.rate

    @property
    def variance(self) -> float:
        return self.rate

    @property
    def support(self) -> tuple[float, float]:
        return 0, np.inf

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.poisson(self.rate, trials)

    def _log_mgf(self, t: Floats) -> Numeric:
        return self.rate * np.expm1(t)

    def _log_mass(self, k: Floats) -> Numeric:
        return k * np.log(self.rate) - self.rate - special.gammaln(k + 1)

    def _log_at_least(self, k: Floats) -> Numeric:
        return log_gamma_lower(k, self.rate)

    def _log_below(self, k: Floats) -> Numeric:
        return log_gamma_upper(k, self.rate)


@dataclass(frozen=True)
class NegativeBinomial(Discrete):
    """Failures before success number r. M(t) = (p/(1 − (1 − p)eᵗ))ʳ, for t < −ln(1 − p).

    With `count_trials` the r successes count too, which multiplies M(t) by e^(rt).
    """

    r: int
    p: float
    count_trials: bool = False

    def __post_init__(self) -> None:
        require(self.r >= 1 and 0 < self.p < 1, "r ≥ 1 and 0 < p < 1")

    @property
    def _least(self) -> int:
        return self.r if self.count_trials else 0

    @property
    def mean(self) -> float:
        return float(self._least + self.r * (1 / binomial.as_fraction(self.p) - 1))

    @property
    def variance(self) -> float:
        return self.r * (1 - self.p) / self.p**2

    @property
    def support(self) -> tuple[float, float]:
        return self._least, np.inf

    @property
    def domain(self) -> tuple[float, float]:
        return -np.inf, -np.log1p(-self.p)

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return self._least + rng.negative_binomial(self.r, self.p, trials)

    def _log_mgf(self, t: Floats) -> Numeric:
        edge = self.domain[1]  # 1 − (1 − p)eᵗ = −expm1(t − edge), which keeps its digits.
        return self._least * t - self.r * np.log(np.expm1(t - edge) / np.expm1(-edge))

    def _log_mass(self, k: Floats) -> Numeric:
        failures = k - self._least
        orders = _log_orders(failures, self.r - 1)
        return orders + self.r * np.log(self.p) + failures * np.log1p(-self.p)

    def _log_at_least(self, k: Floats) -> Numeric:
        return log_beta_sf(self.p, self.r, k - self._least)

    def _log_below(self, k: Floats) -> Numeric:
        return log_beta_cdf(self.p, self.r, k - self._least)


class Geometric(NegativeBinomial):
    """Failures before the first success, or with `count_trials` the trials up to it.

    >>> Geometric(0.25).mean, Geometric(0.25, count_trials=True).mean
    (3.0, 4.0)
    """

    def __init__(self, p: float, *, count_trials: bool = False) -> None:
        super().__init__(1, p, count_trials)


def _log_orders(i: Numeric, j: Numeric) -> Numeric:
    """ln C(i + j, i)."""
    return -special.betaln(i + 1, j + 1) - np.log1p(i + j)
