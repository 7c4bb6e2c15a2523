"""The exact law of a chain as time passes, and its running average.

The average a(t) = (p(0) + … + p(t−1))/t begins at t = 1; here a(0) stands for p(0).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats
from .chains import Chain
from .errors import InputError
from .mixing import l1_distance, total_variation
from .powers import MOST_STATES, Powers
from .progress import checkpoint, chunks


@dataclass(frozen=True, eq=False)
class Evolution:
    """`laws[t]` is p(t) and `averages[t]` is a(t)."""

    laws: Floats
    averages: Floats

    def chance_in(self, inside: Bools) -> Floats:
        """P(Xₜ ∈ S) at each time."""
        return np.minimum(self.laws @ inside, 1)

    def distances(self, pi: Floats) -> Distances:
        return Distances(total_variation(self.laws, pi), l1_distance(self.averages, pi))


@dataclass(frozen=True, eq=False)
class Distances:
    """From π at each time: the `law`'s in total variation, the running `average`'s in L1.

    Values below about 10⁻¹³ are rounding, not distance.
    """

    law: Floats
    average: Floats


def starting_law(chain: Chain, start: int | Floats) -> Floats:
    """A start is a state or a law; either way, this is p(0)."""
    if np.ndim(start) == 0:
        if start not in range(chain.n):
            raise InputError(f"The start must be a state from 0 to {chain.n - 1}, not {start}.")
        return np.eye(1, chain.n, int(start)).ravel()
    law = np.asarray(start, dtype=float)
    if not (law.shape == (chain.n,) and law.min() >= 0 and abs(law.sum() - 1) <= 1e-6):
        raise InputError(f"A starting law needs {chain.n} chances that add up to 1.")
    return np.asarray(law / law.sum())


def evolve(chain: Chain, start: int | Floats, steps: int) -> Evolution:
    """p(t+1) = p(t)P, for the times 0, …, `steps`.

    >>> evolve(Chain([[0, 1], [1, 0]]), 0, 4).averages[3].round(2)
    array([0.67, 0.33])
    """
    laws, forward = np.empty((steps + 1, chain.n)), chain.P.T.tocsr()
    laws[0] = starting_law(chain, start)
    for part in chunks(steps, 256):
        for t in range(part.start, part.stop):
            laws[t + 1] = forward @ laws[t]
    averages = laws[:-1].cumsum(axis=0) / np.arange(1, steps + 1)[:, None]
    return Evolution(np.minimum(laws, 1), np.minimum(np.vstack([laws[0], averages]), 1))


def worst_distances(chain: Chain, times: ArrayLike) -> Distances:
    """d(t) and its counterpart for the running average, each from that time's worst start.

    >>> worst_distances(Chain([[0.9, 0.1], [0.3, 0.7]]), [0, 1, 2]).law
    array([0.75, 0.45, 0.27])
    """
    if chain.n > MOST_STATES:
        raise InputError(f"{chain.n:,} states are too many to follow from every start.")
    stops, place = np.unique(np.asarray(times, dtype=np.int64), return_inverse=True)
    if (stops < 0).any():
        raise InputError(f"A time cannot be negative, as {stops[0]} is.")
    powers, pi, distances = Powers(chain), chain.stationary, np.empty((2, len(stops)))
    laws: Floats = np.eye(chain.n)
    now, average = 0, laws
    for i, t in enumerate(stops.tolist()):
        checkpoint(i / len(stops))
        if t > now:
            average = (now * average + (t - now) * powers.average(laws, t - now)) / t
            now, laws = t, powers.after(laws, t - now)
        distances[:, i] = total_variation(laws, pi).max(), l1_distance(average, pi).max()
    return Distances(*distances[:, place])
