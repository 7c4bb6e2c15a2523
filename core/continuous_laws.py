"""Six families of laws with a density."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .binomial import as_fraction
from .laws import Family, require
from .logspace import log
from .special import log_gamma_lower, log_gamma_upper


@dataclass(frozen=True)
class Uniform(Family):
    """Uniform on [a, b]. M(t) = (e^(bt) − e^(at))/((b − a)t), and M(0) = 1."""

    a: float
    b: float

    def __post_init__(self) -> None:
        require(self.a < self.b, "a < b")

    @property
    def mean(self) -> float:
        return float((as_fraction(self.a) + as_fraction(self.b)) / 2)

    @property
    def variance(self) -> float:
        return (self.b - self.a) ** 2 / 12

    @property
    def support(self) -> tuple[float, float]:
        return self.a, self.b

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.uniform(self.a, self.b, trials)

    def log_density(self, x: Numeric) -> Numeric:
        return log((np.clip(x, self.a, self.b) == x) / (self.b - self.a))

    def log_upper(self, a: Numeric) -> Numeric:
        return log((self.b - np.clip(a, self.a, self.b)) / (self.b - self.a))

    def log_lower(self, a: Numeric) -> Numeric:
        return log((np.clip(a, self.a, self.b) - self.a) / (self.b - self.a))

    def _log_mgf(self, t: Floats) -> Numeric:
        # The larger exponential is taken out, so that nothing overflows or cancels.
        rest = special.exprel(-np.abs(t) * (self.b - self.a))
        return np.maximum(self.a * t, self.b * t) + np.log(rest)


@dataclass(frozen=True)
class Gamma(Family):
    """Density β^α x^(α−1) e^(−βx)/Γ(α), of shape α and rate β. M(t) = (β/(β − t))^α, for t < β."""

    shape: float
    rate: float

    def __post_init__(self) -> None:
        require(self.shape > 0 and self.rate > 0, "positive parameters")

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def variance(self) -> float:
        return self.shape / self.rate**2

    @property
    def support(self) -> tuple[float, float]:
        return 0, np.inf

    @property
    def domain(self) -> tuple[float, float]:
        return -np.inf, self.rate

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.standard_gamma(self.shape, trials) / self.rate

    def log_density(self, x: Numeric) -> Numeric:
        y = self.rate * np.maximum(x, 0)
        standard = special.xlogy(self.shape - 1, y) - y - special.gammaln(self.shape)
        return np.where(np.less(x, 0), -np.inf, standard + np.log(self.rate))[()]

    def log_upper(self, a: Numeric) -> Numeric:
        return log_gamma_upper(self.shape, np.multiply(self.rate, a))

    def log_lower(self, a: Numeric) -> Numeric:
        return log_gamma_lower(self.shape, np.multiply(self.rate, a))

    def _log_mgf(self, t: Floats) -> Numeric:
        return -self.shape * np.log1p(-t / self.rate)


class Exponential(Gamma):
    """Density λe^(−λx), with λ the rate. M(t) = λ/(λ − t), for t < λ."""

    def __init__(self, rate: float) -> None:
        super().__init__(1, rate)


class ChiSquare(Gamma):
    """The sum of k squared standard normals. M(t) = (1 − 2t)^(−k/2), for t < 1/2.

    >>> ChiSquare(5).mean, ChiSquare(5).variance, ChiSquare(5).domain
    (5.0, 10.0, (-inf, 0.5))
    """

    def __init__(self, k: float) -> None:
        super().__init__(k / 2, 1 / 2)


@dataclass(frozen=True)
class Gaussian(Family):
    """The normal law. M(t) = exp(μt + σ²t²/2).

    >>> print(f"{Gaussian().log_tail(100):.3f}")
    -5005.524
    """

    mu: float = 0
    sigma: float = 1

    def __post_init__(self) -> None:
        require(self.sigma > 0, "σ > 0")

    @property
    def mean(self) -> float:
        return self.mu

    @property
    def variance(self) -> float:
        return self.sigma**2

    @property
    def support(self) -> tuple[float, float]:
        return -np.inf, np.inf

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.normal(self.mu, self.sigma, trials)

    def log_density(self, x: Numeric) -> Numeric:
        z = np.subtract(x, self.mu) / self.sigma
        return -(z**2 + np.log(2 * np.pi * self.variance)) / 2

    def log_upper(self, a: Numeric) -> Numeric:
        return special.log_ndtr(np.subtract(self.mu, a) / self.sigma)

    def log_lower(self, a: Numeric) -> Numeric:
        return special.log_ndtr(np.subtract(a, self.mu) / self.sigma)

    def _log_mgf(self, t: Floats) -> Numeric:
        return self.mu * t + self.variance * t**2 / 2


@dataclass(frozen=True)
class Laplace(Family):
    """Density e^(−|x − μ|/b)/(2b). M(t) = e^(μt)/(1 − b²t²), for |t| < 1/b."""

    mu: float = 0
    b: float = 1

    def __post_init__(self) -> None:
        require(self.b > 0, "b > 0")

    @property
    def mean(self) -> float:
        return self.mu

    @property
    def variance(self) -> float:
        return 2 * self.b**2

    @property
    def support(self) -> tuple[float, float]:
        return -np.inf, np.inf

    @property
    def domain(self) -> tuple[float, float]:
        return -1 / self.b, 1 / self.b

    def sample(self, trials: int, rng: np.random.Generator) -> Numeric:
        return rng.laplace(self.mu, self.b, trials)

    def log_density(self, x: Numeric) -> Numeric:
        return -np.abs(np.subtract(x, self.mu)) / self.b - np.log(2 * self.b)

    def log_upper(self, a: Numeric) -> Numeric:
        return self._log_beyond(np.subtract(a, self.mu))

    def log_lower(self, a: Numeric) -> Numeric:
        return self._log_beyond(np.subtract(self.mu, a))

    def _log_beyond(self, distance: Numeric) -> Numeric:
        far_side = -np.abs(distance) / self.b - np.log(2)
        return np.where(distance >= 0, far_side, np.log1p(-np.exp(far_side)))[()]

    def _log_mgf(self, t: Floats) -> Numeric:
        return self.mu * t - np.log1p(-((self.b * t) ** 2))
