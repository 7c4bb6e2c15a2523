"""The Johnson–Lindenstrauss lemma, for f(v) = Gv/√k with G a k × d matrix of standard normals.

The *ratio* of a fixed v ≠ 0 is ‖f(v)‖/‖v‖, and v *fails* if that lies outside [1 − ε, 1 + ε], for
0 < ε < 1. With `squared=True` the same is asked of the ratio's square, which takes about four
times the k. Nothing depends on d.
"""

from dataclasses import dataclass, replace

import numpy as np

from .annulus import TEXTBOOK_CONSTANT, annulus_bounds, log_chi_square_chernoff
from .arrays import Floats, Numeric
from .bounds import Bound
from .continuous import ContinuousLaw
from .estimates import Proportion
from .gaussian_vectors import GaussianLength
from .logspace import log
from .progress import checkpoint


@dataclass(frozen=True, eq=False)
class Ratio(ContinuousLaw):
    """The law of one ratio, or of its square. k times the square is chi-square with k degrees."""

    k: Numeric
    squared: bool = False

    @property
    def mean(self) -> Numeric:
        """Squared lengths are right on average, so lengths come out a little short."""
        return 1.0 if self.squared else GaussianLength(self.k).mean / np.sqrt(self.k)

    @property
    def scale(self) -> Numeric:
        """The standard deviation of a squared ratio, and very nearly that of a ratio."""
        return np.sqrt(np.divide(2 if self.squared else 1 / 2, self.k))

    def log_below(self, x: Numeric) -> Numeric:
        return GaussianLength(self.k).log_below(self._length(x))

    def log_above(self, x: Numeric) -> Numeric:
        return GaussianLength(self.k).log_above(self._length(x))

    def density(self, x: Numeric) -> Numeric:
        """It is taken to be 0 at 0, where a squared ratio's is unbounded for k = 1."""
        positive = np.greater(x, 0)
        length = self._length(np.where(positive, x, 1.0))
        slope = self.k / (2 * length) if self.squared else np.sqrt(self.k)
        return GaussianLength(self.k).density(length) * slope * positive

    def _length(self, x: Numeric) -> Numeric:
        """‖Gv‖ for a unit v whose ratio is x."""
        return np.sqrt(self.k) * np.maximum(x, 0.0) ** (0.5 if self.squared else 1)


def band(eps: Numeric) -> tuple[Numeric, Numeric]:
    """The ends of the allowed ratios."""
    return np.subtract(1, eps), np.add(1, eps)


def log_failure(k: Numeric, eps: Numeric, *, squared: bool = False) -> Numeric:
    """The exact chance that one vector fails.

    >>> [f"{np.exp(log_failure(100, 0.1, squared=s)):.3f}" for s in (False, True)]
    ['0.157', '0.479']
    """
    return Ratio(k, squared).log_outside(*band(eps))


def failure_bounds(k: Numeric, eps: Numeric, *, squared: bool = False) -> dict[str, Bound]:
    """Every bound on the chance that one vector fails.

    textbook        3exp(−kε²/96), for lengths: the annulus theorem at β = ε√k
    half            2exp(−kε²/2), for lengths
    dasgupta-gupta  2exp(−(k/2)(ε²/2 − ε³/3)), for squared lengths
    chernoff        the optimised Chernoff bounds of both tails, added

    A bound stated for the other convention is used at the ε that implies the one asked for.
    """
    length_eps, square_eps = tolerances(eps, squared=squared)
    annulus = annulus_bounds(k, length_eps * np.sqrt(k))
    low, high = (end ** (1 if squared else 2) for end in band(eps))
    return {
        "textbook": replace(annulus["textbook"], reason="needs ε ≤ 1"),
        "half": annulus["half"],
        "dasgupta-gupta": Bound("Dasgupta–Gupta", np.log(2) - _rate(square_eps) * k / 2),
        "chernoff": Bound("Chernoff", log_chi_square_chernoff(k, low, high)),
    }


def tolerances(eps: Numeric, *, squared: bool = False) -> tuple[Numeric, Numeric]:
    """The widest ε for lengths, and for squared lengths, that each keep a ratio in its band."""
    eps = np.asarray(eps, dtype=float)[()]
    return (eps / (1 + np.sqrt(1 + eps)), eps) if squared else (eps, eps * (2 - eps))


def sample_ratios(
    ks: Numeric, trials: int, rng: np.random.Generator, *, squared: bool = False
) -> Floats:
    """One vector's ratio under independent projections (rows) that grow through the rising `ks`.

    The coordinates of Gv are independent normals, so each batch of new rows adds a chi-square.
    """
    squares = np.empty((len(ks), trials))
    for stop, new_rows in enumerate(np.diff(ks, prepend=0)):
        checkpoint(stop / len(ks))
        squares[stop] = 2 * rng.standard_gamma(new_rows / 2, trials)
    ratios: Floats = np.cumsum(squares, axis=0).T / ks
    return ratios if squared else np.sqrt(ratios)


def failure_rate(ratios: Floats, eps: float) -> Proportion:
    """The share of independent projections (rows) whose ratio fails."""
    low, high = band(eps)
    return Proportion(np.count_nonzero((ratios < low) | (ratios > high), axis=0), len(ratios))


def pairs(n: Numeric) -> Numeric:
    """C(n, 2)."""
    return np.multiply(n, np.subtract(n, 1)) // 2


def log_expected_bad_pairs(
    n: Numeric, k: Numeric, eps: Numeric, *, squared: bool = False
) -> Numeric:
    """The exact mean number of failing pairs of n distinct points: the union bound on any."""
    return log(pairs(np.asarray(n, dtype=float))) + log_failure(k, eps, squared=squared)


def jl_dimension(n: Numeric, eps: Numeric, *, c: float = TEXTBOOK_CONSTANT) -> Numeric:
    """⌈3 ln n/(cε²)⌉ dimensions keep all distances (not squared) among n ≥ 2 points within 1 ± ε.

    They fail to with chance at most 3/(2n) for the textbook's c, and at most 1/n for c = 1/2.

    >>> print(jl_dimension(1000, 0.1), jl_dimension(1000, 0.1, c=1 / 2))
    198944 4145
    """
    return _round_up(3 * log(n) / (c * np.square(eps)))


def promised_error(
    n: Numeric, k: Numeric, *, c: float = TEXTBOOK_CONSTANT, squared: bool = False
) -> Bound:
    """The least ε for which k dimensions meet the lemma, or what that allows squared distances.

    >>> print(f"{promised_error(1000, 4145, c=1 / 2).value:.4f}")
    0.1000
    """
    eps = np.sqrt(3 * log(n) / np.multiply(c, k))
    return Bound("JL lemma", log(eps * (2 + eps) if squared else eps), eps < 1, "needs a larger k")


def dasgupta_gupta_dimension(n: Numeric, eps: Numeric, *, g: float = 0) -> Numeric:
    """⌈(4 + 2g)ln n/(ε²/2 − ε³/3)⌉ dimensions keep all squared distances within 1 ± ε.

    They fail to with chance at most n⁻ᵍ. The familiar g = 0 promises success only 1/n.

    >>> print(dasgupta_gupta_dimension(1000, 0.1))
    5921
    """
    return _round_up((4 + 2 * g) * log(n) / _rate(eps))


def union_bound_dimension(
    n: Numeric, eps: Numeric, delta: Numeric, *, squared: bool = False
) -> Numeric:
    """The least k at which at most δ < 1 of the pairs of n ≥ 2 points are expected to fail.

    >>> print(union_bound_dimension(1000, 0.1, 0.0015))
    1769
    """
    length_eps, _ = tolerances(eps, squared=squared)
    enough = _round_up(2 * (2 * log(n) - log(delta)) / length_eps**2)
    too_few = np.zeros_like(enough)
    while np.any(enough - too_few > 1):
        k = (too_few + enough + 1) // 2
        works = log_expected_bad_pairs(n, k, eps, squared=squared) <= log(delta)
        too_few, enough = np.where(works, too_few, k), np.where(works, k, enough)
    return enough[()]


@dataclass(frozen=True, eq=False)
class Requirement:
    """With `k` dimensions, some pair fails with chance at most `failure`."""

    name: str
    k: Numeric
    failure: Numeric


def required_dimensions(
    n: Numeric, eps: Numeric, *, squared: bool = False
) -> dict[str, Requirement]:
    """What each argument asks for n ≥ 2 points, to fail with chance at most 3/(2n).

    The keys are textbook, half, dasgupta-gupta (with g = 1) and union (of the exact chances).
    """
    length_eps, square_eps = tolerances(eps, squared=squared)
    delta, smaller = np.divide(3 / 2, n), np.divide(1, n)
    exact = union_bound_dimension(n, eps, delta, squared=squared)
    dasgupta_gupta = dasgupta_gupta_dimension(n, square_eps, g=1)
    return {
        "textbook": Requirement("Textbook, c = 1/96", jl_dimension(n, length_eps), delta),
        "half": Requirement("Sharper, c = 1/2", jl_dimension(n, length_eps, c=1 / 2), smaller),
        "dasgupta-gupta": Requirement("Dasgupta–Gupta", dasgupta_gupta, smaller),
        "union": Requirement("Exact union bound", exact, delta),
    }


def _rate(eps: Numeric) -> Numeric:
    return np.power(eps, 2) / 2 - np.power(eps, 3) / 3


def _round_up(k: Numeric) -> Numeric:
    return np.ceil(k).astype(np.int64)
