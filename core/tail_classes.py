"""Sub-Gaussian and sub-exponential terms, and the tails of their sums.

A term X of mean 0 is sub-Gaussian with parameter s if ln M(λ) ≤ λ²s²/2 for all λ. It is
sub-exponential with parameters (ν, b) if ln M(λ) ≤ λ²ν²/2 for |λ| < 1/b. S is the sum of n
independent copies, and every tail here is two-sided: P(|S| ≥ t), for t ≥ 0.
"""

from abc import ABC, abstractmethod

import numpy as np

from . import binomial
from .arrays import Numeric
from .bounds import Bound, log_chebyshev
from .continuous import share_outside
from .continuous_laws import ChiSquare, Gaussian
from .estimates import Proportion
from .logspace import log
from .progress import chunks


class Term(ABC):
    """A law of mean 0 whose sums have a known law."""

    variance = 1.0

    @abstractmethod
    def log_mgf(self, lam: Numeric) -> Numeric:
        """ln E e^(λX), which may be +∞."""

    @abstractmethod
    def log_sum_tail(self, n: int, t: Numeric) -> Numeric:
        """ln P(|S| ≥ t), exactly."""

    @abstractmethod
    def sample_sums(self, n: int, trials: int, rng: np.random.Generator) -> Numeric:
        """Independent draws of S."""

    def least_parameter(self, b: float = 0) -> float:
        """The least ν whose parabola covers ln M on |λ| < 1/b, or ∞. For b = 0, the least s."""
        # For each term here, ln M(λ)/λ² is largest at λ = 0 or at the right end.
        lam = 1 / max(b, 1e-9)
        return float(np.sqrt(max(self.variance, round(2 * self.log_mgf(lam) / lam**2, 12))))

    def sum_deviation(self, n: int, deviations: Numeric = 1) -> Numeric:
        """That many standard deviations of S."""
        return np.multiply(deviations, np.sqrt(n * self.variance))


class FairSign(Term):
    """±1 with equal chances: bounded, and so sub-Gaussian. S is drawn as 2·Bin(n, ½) − n."""

    def log_mgf(self, lam: Numeric) -> Numeric:
        return np.logaddexp(lam, np.negative(lam)) - np.log(2)

    def log_sum_tail(self, n: int, t: Numeric) -> Numeric:
        return binomial.log_tail(n, 0.5, (n + np.ceil(t)) / 2, "both")

    def sample_sums(self, n: int, trials: int, rng: np.random.Generator) -> Numeric:
        return 2 * binomial.sample(n, 0.5, trials, rng) - n


class StandardGaussian(Term):
    """Z, whose log-MGF is the parabola itself. S is drawn as √n·Z."""

    def log_mgf(self, lam: Numeric) -> Numeric:
        return Gaussian().log_mgf(lam)

    def log_sum_tail(self, n: int, t: Numeric) -> Numeric:
        return Gaussian(0, np.sqrt(n)).log_tail(t, "both")

    def sample_sums(self, n: int, trials: int, rng: np.random.Generator) -> Numeric:
        return Gaussian(0, np.sqrt(n)).sample(trials, rng)


class SquaredGaussian(Term):
    """Z² − 1: sub-exponential with (ν, b) = (2, 4), not sub-Gaussian. S is drawn as χ²ₙ − n."""

    variance = 2.0

    def log_mgf(self, lam: Numeric) -> Numeric:
        return ChiSquare(1).log_mgf(lam) - lam

    def log_sum_tail(self, n: int, t: Numeric) -> Numeric:
        return ChiSquare(n).log_tail(np.add(n, t), "both")

    def sample_sums(self, n: int, trials: int, rng: np.random.Generator) -> Numeric:
        return ChiSquare(n).sample(trials, rng) - n


class HeavyTailed(Term):
    """Student's t with 3 degrees of freedom, scaled to variance 1. M(λ) = ∞ for every λ ≠ 0.

    S is drawn term by term, at a cost of n·trials.
    """

    def log_mgf(self, lam: Numeric) -> Numeric:
        return np.where(np.equal(lam, 0), 0.0, np.inf)[()]

    def log_sum_tail(self, n: int, t: Numeric) -> Numeric:
        # S has the characteristic function (1 + |u|)ⁿe^(−n|u|). Expanding the power and inverting
        # gives (2/π)(arctan(n/t) − Σₖ C(n, k)(k − 1)!·Im (n − it)⁻ᵏ).
        t = np.asarray(t, dtype=float)
        k = np.arange(1, min(n, int(10 * np.sqrt(n))) + 1)
        terms = np.cumprod((n - k + 1) / (n - 1j * t[..., None]), axis=-1).imag / k
        near = np.arctan2(n, t) - terms.sum(axis=-1)
        # Far out that difference cancels, and two terms of its series in 1/t are more accurate.
        switch = 200 * np.sqrt(n)
        x = np.maximum(t, switch)
        far = 2 * n / 3 / x**3 + (4 * n**2 - 4.8 * n) / x**5
        return np.minimum(log(2 / np.pi * np.where(t < switch, near, far)), 0.0)

    def sample_sums(self, n: int, trials: int, rng: np.random.Generator) -> Numeric:
        sums = np.zeros(trials)
        for _ in chunks(n, 1):  # A larger n extends the same sums.
            sums += rng.standard_t(3, trials)
        return sums / np.sqrt(3)


TERMS: dict[str, Term] = {
    "bounded": FairSign(),
    "gaussian": StandardGaussian(),
    "squared-gaussian": SquaredGaussian(),
    "heavy-tailed": HeavyTailed(),
}


def parabola(s: float, lam: Numeric) -> Numeric:
    """λ²s²/2, the log-MGF of a Gaussian with standard deviation s."""
    return Gaussian(0, s).log_mgf(lam)


def sub_gaussian_bound(term: Term, n: int, t: Numeric, s: float) -> Bound:
    """P(|S| ≥ t) ≤ 2exp(−t²/(2ns²)), if the term is sub-Gaussian with parameter s.

    >>> sub_gaussian_bound(SquaredGaussian(), n=100, t=60, s=2).reason
    'needs M(λ) finite'
    """
    least = term.least_parameter()
    reason = "needs a higher parabola" if least < np.inf else "needs M(λ) finite"
    value = np.log(2) - np.square(t, dtype=float) / (2 * n * s**2)
    return Bound("Sub-Gaussian", value, s >= least, reason)


def sub_exponential_bound(term: Term, n: int, t: Numeric, nu: float, b: float) -> Bound:
    """P(|S| ≥ t) ≤ 2exp(−min(t²/(2nν²), t/(2b))), if the term is sub-exponential with (ν, b).

    >>> print(f"{sub_exponential_bound(SquaredGaussian(), n=100, t=60, nu=2, b=4).value:.4f}")
    0.0222
    """
    least = term.least_parameter(b)
    reason = "needs a higher parabola" if least < np.inf else "needs M(λ) finite"
    exponent = np.minimum(np.square(t, dtype=float) / (2 * n * nu**2), np.divide(t, 2 * b))
    return Bound("Sub-exponential", np.log(2) - exponent, nu >= least, reason)


def bend(n: int, nu: float, b: float) -> float:
    """t = nν²/b, where the sub-exponential bound's exponent turns from t² to t."""
    return n * nu**2 / b


def chebyshev_bound(term: Term, n: int, t: Numeric) -> Bound:
    """P(|S| ≥ t) ≤ nσ²/t², which asks only for a variance."""
    return Bound("Chebyshev", log_chebyshev(n * term.variance, t), np.greater(t, 0), "needs t > 0")


def tail_estimate(t: Numeric, sums: Numeric) -> Proportion:
    """The share of the sums with |S| ≥ t."""
    return share_outside(sums, np.negative(t), t)
