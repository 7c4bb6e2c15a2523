"""The simple random walk on Zᵈ, started at 0, and whether it comes back.

Exact curves are arrays indexed by the time t = 0, …, steps. Visits count the one at time 0.
"""

import functools
from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Ints, Numeric
from .errors import InputError
from .estimates import Mean, Proportion
from .progress import checkpoint, chunks
from .skewed_mean import SkewedMean

LARGEST_SIMULATED_DIMENSION = 5
LONGEST_SIMULATED_WALK = 10**6


def binary_entropy(p: Numeric) -> Numeric:
    """H(p) = −p log₂ p − (1 − p) log₂(1 − p), in bits."""
    return (special.entr(p) + special.entr(1 - p)) / np.log(2)


def log_stirling_binomial(n: Numeric, p: Numeric) -> Numeric:
    """Stirling's form C(n, pn) ~ 2^(nH(p)) / √(2πnp(1 − p)), for fixed 0 < p < 1.

    >>> print(f"{np.exp(log_stirling_binomial(100, 0.5)):.3e}")
    1.011e+29
    """
    return n * binary_entropy(p) * np.log(2) - np.log(2 * np.pi * n * p * (1 - p)) / 2


def log_central_binomial(t: int) -> float:
    """ln C(t, t/2): the walks on the line that are at 0 after an even number t of steps."""
    return float(special.gammaln(t + 1) - 2 * special.gammaln(t // 2 + 1))


def stirling_at_origin(d: int, t: Numeric) -> Numeric:
    """The limit law P(Xₜ = 0) ~ 2 (d/(2πt))^(d/2) for even t > 0.

    At t = 2n it is 1/√(πn) on the line, and 1/(πn) in the plane.
    """
    return 2 * (d / (2 * np.pi * np.asarray(t))) ** (d / 2)


def planar_floor(t: Numeric) -> Numeric:
    """In the plane, P(X₂ₙ = 0) ≥ 1/(4n) for t = 2n > 0, so the sum diverges."""
    return 1 / (2 * np.asarray(t))


@dataclass(frozen=True, eq=False)
class Returns:
    """Exact values at each time t."""

    at_origin: Floats  # P(Xₜ = 0)
    returned: Floats  # P(the walk is at 0 at some time in 1, …, t)
    visits: Floats  # the expected number of visits to 0 in times 0, …, t


def exact_returns(d: int, steps: int) -> Returns:
    """The three curves up to time `steps`.

    >>> exact_returns(1, 4).returned
    array([0.   , 0.   , 0.5  , 0.5  , 0.625])
    """
    at_origin, first_return = np.zeros((2, steps + 1))
    at_origin[::2] = _at_origin(d, steps // 2)
    first_return[::2] = _first_returns(at_origin[::2])
    return Returns(at_origin, np.cumsum(first_return), np.cumsum(at_origin))


def _at_origin(d: int, pairs: int) -> Floats:
    """P(X₂ₙ = 0) for n = 0, …, pairs."""
    n = np.arange(1, pairs + 1)
    line = np.concatenate([[1.0], np.cumprod(1 - 1 / (2 * n))])  # C(2n, n)/4ⁿ
    if d <= 2:
        return np.asarray(line**d)
    # Of 2n steps, a binomial number 2k fall in one plane and the rest in the other d − 2 axes.
    k = np.arange(pairs + 1)
    log_factorial = special.gammaln(2 * k + 1)
    plane = np.log(line**2) + 2 * k * np.log(2 / d) - log_factorial
    rest = np.log(_at_origin(d - 2, pairs)) + 2 * k * np.log(1 - 2 / d) - log_factorial
    chances = np.empty(pairs + 1)
    for m in range(pairs + 1):
        checkpoint(m / len(k))
        terms = log_factorial[m] + plane[: m + 1] + rest[m::-1]
        chances[m] = np.exp(terms[terms > -100]).sum()  # the others cannot change a digit
    return chances


def _first_returns(at_origin: Floats) -> Floats:
    """Solves the renewal equation uₙ = f₁uₙ₋₁ + … + fₙu₀ for the first-return chances f."""
    first, backwards = np.zeros(len(at_origin)), at_origin[::-1].copy()
    for n in range(1, len(first)):
        first[n] = at_origin[n] - first[:n] @ backwards[-n - 1 : -1]
    return first


@functools.cache
def total_visits(d: int) -> float:
    """The expected visits to 0 in all time: ∫ (e^(−t/d) I₀(t/d))ᵈ dt, which is ∞ for d ≤ 2."""
    if d <= 2:
        return np.inf
    # With t = d·eˣ the integrand decays exponentially both ways, and the trapezoid rule is exact
    # to rounding.
    x, spacing = np.linspace(-40, 80, 961, retstep=True)
    return float(d * spacing * np.sum(np.exp(x) * special.i0e(np.exp(x)) ** d))


def polya_constant(d: int) -> float:
    """The chance of ever returning, 1 − 1/(expected visits). Pólya: it is 1 exactly when d ≤ 2.

    >>> [round(polya_constant(d), 4) for d in (1, 2, 3, 4, 5)]
    [1.0, 1.0, 0.3405, 0.1932, 0.1352]
    """
    return 1 - 1 / total_visits(d)


def path(d: int, steps: int, rng: np.random.Generator) -> Ints:
    """One walk: its position at each time, as rows."""
    axes = np.eye(d, dtype=int)
    moves = np.concatenate([axes, -axes])[rng.integers(2 * d, size=steps)]
    return np.concatenate([np.zeros((1, d), int), np.cumsum(moves, axis=0)])


def turned(planar_path: Ints) -> Ints:
    """(x + y, x − y): turned by 45°, a planar walk is two independent walks on the line."""
    x, y = planar_path.T
    return np.column_stack([x + y, x - y])


@dataclass(frozen=True, eq=False)
class SimulatedReturns:
    """Estimates `Returns` from independent `walks`: walk `who[i]` was at 0 at time `when[i]`."""

    who: Ints
    when: Ints
    walks: int

    def at_origin(self, t: Numeric) -> Proportion:
        return Proportion(np.sum(self.when == np.expand_dims(t, -1), axis=-1), self.walks)

    def returned(self, t: Numeric) -> Proportion:
        return Proportion(np.sum(self._counts(t) > 1, axis=0), self.walks)

    def visits(self, t: Numeric) -> SkewedMean:
        # A walk that returns starts afresh, so one more return brings about the mean count again.
        seen = Mean.of(self._counts(t))
        return SkewedMean(seen, jump=seen.value)

    def _counts(self, t: Numeric) -> Ints:
        """[walk, time]: the visits so far."""
        counts = [np.bincount(self.who[self.when <= each]) for each in np.ravel(t)]
        return np.transpose(counts).reshape(self.walks, *np.shape(t))


def simulate_returns(d: int, steps: int, walks: int, rng: np.random.Generator) -> SimulatedReturns:
    """Follows each of `walks` (at least 2) walks for `steps`."""
    if d > LARGEST_SIMULATED_DIMENSION or steps > LONGEST_SIMULATED_WALK:
        raise InputError(
            f"Walks are simulated in at most {LARGEST_SIMULATED_DIMENSION} dimensions, "
            f"for at most {LONGEST_SIMULATED_WALK:,} steps."
        )
    # A position is one integer with a field of bits for each axis. Within the limits above, the
    # chance that a walk overflows a field is below 10⁻¹⁷.
    axes = 1 << (63 // d * np.arange(d))
    moves = np.concatenate([axes, -axes])
    who, when = [], []
    for part in chunks(walks, 2**18 // (steps + 1) + 1):
        positions = moves.take(rng.integers(2 * d, size=(part.stop - part.start, steps + 1)))
        positions[:, 0] = 0
        walk, time = np.nonzero(np.cumsum(positions, axis=1, out=positions) == 0)
        who.append(part.start + walk)
        when.append(time)
    return SimulatedReturns(np.concatenate(who), np.concatenate(when), walks)
