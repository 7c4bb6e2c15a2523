"""The two mixing times, both from the worst start.

`mixing_time` is about the law p(t), in total variation. `average_mixing_time` is about the running
average a(t) = (p(0) + … + p(t−1))/t, in the L1 distance, which is twice the total variation.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .chains import Chain
from .errors import InputError
from .estimates import Negligible
from .powers import MOST_STATES, Powers
from .progress import checkpoint, chunks

SMALLEST_EPS = 1e-9
_MOST_DOUBLINGS = 200
_MOST_SPARSE_WORK = 2e10
# A distance that equals ε, as ¼ often does, must not miss it by a rounding error.
_TIE = 1 + 1e-12


@dataclass(frozen=True)
class MixingTime:
    """A number of `steps`, or else the `reason` for none: it `never` mixes, or is out of reach."""

    steps: int | None
    reason: str = ""
    never: bool = False


_TOO_SLOW = MixingTime(None, "it takes more than 10⁶⁰ steps")


def l1_distance(p: Floats, q: Floats) -> Numeric:
    """Σ|p − q|, for each row."""
    return np.abs(p - q).sum(axis=-1)


def total_variation(p: Floats, q: Floats) -> Numeric:
    """Σ(p − q)⁺, half the L1 distance: the most that two laws disagree about any event."""
    return l1_distance(p, q) / 2


def without_noise(distance: Numeric) -> float:
    """The distance, or a `Negligible` 0 below 10⁻¹⁰, where its digits may be only rounding.

    >>> without_noise(0.25), without_noise(3e-15)
    (0.25, 0.0)
    """
    return float(distance) if distance >= Negligible.LIMIT else Negligible()


def mixing_time(chain: Chain, eps: float = 0.25) -> MixingTime:
    """The least t at which p(t) is within total variation ε of π, from every start.

    >>> mixing_time(Chain([[0.9, 0.1], [0.3, 0.7]]), 0.01).steps
    9
    >>> mixing_time(Chain([[0, 1], [1, 0]])).reason
    'it has period 2, so its law keeps cycling'
    """
    if obstacle := _no_single_limit(chain, eps):
        return obstacle
    # The law stays on one of `period` parts of equal mass, so its distance falls only this far.
    if eps * _TIE < 1 - 1 / chain.period:
        return MixingTime(None, f"it has period {chain.period}, so its law keeps cycling", True)
    if 1 - chain.stationary.min() <= eps * _TIE:
        return MixingTime(0)
    if (steps := _by_stepping(chain, eps * _TIE)) is not None:
        return MixingTime(steps)
    return _too_large(chain) or _by_squaring(chain, eps * _TIE)


def average_mixing_time(chain: Chain, eps: float = 0.25) -> MixingTime:
    """The least t at which a(t) is within L1 distance ε of π, from every start.

    A period does no harm. The distance is not monotone, so it may pass ε again later.

    >>> average_mixing_time(Chain([[0, 1], [1, 0]]), 0.1).steps
    2
    """
    if obstacle := _no_single_limit(chain, eps) or _too_large(chain):
        return obstacle
    powers, starts, t = Powers(chain), np.eye(chain.n), 1
    while t < 2**_MOST_DOUBLINGS:
        distances = l1_distance(powers.average(starts, t), chain.stationary)
        if distances.max() <= eps * _TIE:
            return MixingTime(t)
        # No time can do for all starts before it does for the one that is now the worst.
        worst, best = starts[distances.argmax()], 2**_MOST_DOUBLINGS
        for first in range(t + 1, t + 1 + chain.period):
            best = _first_close_average(chain, powers, worst, eps, first, best)
        t = best
    return _TOO_SLOW


def _no_single_limit(chain: Chain, eps: float) -> MixingTime | None:
    if not SMALLEST_EPS <= eps < np.inf:
        raise InputError(f"ε must be a number of at least {SMALLEST_EPS:g}, not {eps:g}.")
    if (count := len(chain.closed_classes)) == 1:
        return None
    return MixingTime(None, f"it has {count} closed classes, so it never forgets its start", True)


def _too_large(chain: Chain) -> MixingTime | None:
    if chain.n <= MOST_STATES:
        return None
    return MixingTime(None, f"its {chain.n:,} states are too many to follow from every start")


def _by_stepping(chain: Chain, eps: float) -> int | None:
    """Follows a few starts at a time by sparse steps; None if that would cost too much."""
    n, pi, forward = chain.n, chain.stationary, chain.P.T.tocsr()
    affordable = n**3 / 2 if n <= MOST_STATES else _MOST_SPARSE_WORK
    most_steps = int(affordable / (n * (forward.nnz + 4 * n)))
    if n < 128 or most_steps < 2:
        return None
    slowest = 0
    for part in chunks(n, 32):
        laws, t = np.eye(n, part.stop - part.start, -part.start), 0
        while t < slowest or total_variation(laws.T, pi).max() > eps:
            if t == most_steps:
                return None
            laws, t = forward @ laws, t + 1
        slowest = t
    return slowest


def _by_squaring(chain: Chain, eps: float) -> MixingTime:
    """Doubles t until it is enough, then bisects: no start's distance ever increases."""
    powers, pi = Powers(chain), chain.stationary
    doublings = 0
    while total_variation(powers.square(doublings), pi).max() > eps:
        doublings += 1
        if doublings > _MOST_DOUBLINGS:
            return _TOO_SLOW
    if doublings == 0:
        return MixingTime(1)
    t, unmixed = 2 ** (doublings - 1), powers.square(doublings - 1)
    for k in reversed(range(doublings - 1)):
        checkpoint(1 - k / doublings)
        later = unmixed @ powers.square(k)
        if (far := total_variation(later, pi) > eps).any():
            t, unmixed = t + 2**k, later[far]
    return MixingTime(t + 1)


def _first_close_average(
    chain: Chain, powers: Powers, start: Floats, eps: float, t: int, latest: int
) -> int:
    """The first of t, t + period, … at which a(t) is within ε, or `latest` if that is sooner."""
    pi, period = chain.stationary, chain.period
    over_a_period = powers.average(start, period)
    while t < latest:
        distance = l1_distance(powers.average(start, t), pi)
        if distance <= eps * _TIE:
            return t
        # t·distance falls by at most `pull` a step from here on, so these times cannot succeed.
        pull = l1_distance(powers.after(over_a_period, t), pi)
        t += period * max(1, int(float(t) * (distance - eps) / (eps + pull) / period))
    return latest
