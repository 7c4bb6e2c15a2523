"""Cuts of a chain with a unique stationary law π.

The flow out of a set S is Q(S) = Σ π(x)P(x, y) over x ∈ S and y ∉ S, and it equals the flow back
in. The cut's conductance is Φ(S) = Q(S)/min(π(S), π(S̄)).
"""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints
from .chains import Chain
from .errors import InputError
from .progress import chunks

MOST_STATES = 24
_TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Cut:
    """The set S that `inside` marks, with Q(S), π(S) and π(S̄)."""

    inside: Bools
    flow: float
    mass: float
    mass_outside: float

    @property
    def conductance(self) -> float | None:
        """Φ(S); None if a side has no mass, which makes it 0/0."""
        lighter = min(self.mass, self.mass_outside)
        return self.flow / lighter if lighter > 0 else None

    def lighter_side(self) -> Cut:
        """The same cut, with π(S) ≤ ½."""
        if self.mass <= self.mass_outside * (1 + _TIE):
            return self
        return Cut(~self.inside, self.flow, self.mass_outside, self.mass)


@dataclass(frozen=True, eq=False)
class AllCuts:
    """Φ(S) for each of the 2ⁿ⁻¹ − 1 ways to split the states, in increasing order."""

    values: Floats

    def narrower_than(self, conductance: float) -> int:
        """How many cuts beat this value; 0 means that it is Φ."""
        return int(self.values.searchsorted(conductance * (1 - _TIE)))

    def histogram(self, bins: int = 40) -> tuple[Ints, Floats]:
        """The numbers of cuts in equal bins from 0 to the largest value, and the bins' edges."""
        edges = np.linspace(0, self.values[-1], bins + 1)
        below = self.values.searchsorted(edges[:-1] * (1 - _TIE))
        return np.diff(below, append=len(self.values)), edges


def cut(chain: Chain, states: Iterable[int] | Bools) -> Cut:
    """The cut around some states, given as a collection or a mask.

    >>> print(f"{cut(Chain([[0.9, 0.1], [0.3, 0.7]]), {1}).conductance:.3g}")
    0.3
    """
    inside, pi = _mask(chain.n, states), chain.stationary
    flow = pi[inside] @ (chain.P @ ~inside)[inside]
    return Cut(inside, float(flow), float(pi[inside].sum()), float(pi[~inside].sum()))


def narrowest_cut(chain: Chain) -> Cut:
    """The lighter side of a cut of least conductance, found by trying them all.

    Of equally narrow cuts it takes the first in binary order, whatever the rounding.
    """
    least, best, seen = np.inf, 0, 0
    for values in _conductances(chain):
        if (lowest := float(values.min())) < least * (1 - _TIE):
            least, best = lowest, seen + int(np.argmax(values <= lowest * (1 + _TIE)))
        seen += len(values)
    return cut(chain, (best + 1) >> np.arange(chain.n) & 1 == 1).lighter_side()


def all_cuts(chain: Chain) -> AllCuts:
    values = np.concatenate(list(_conductances(chain)))
    values.sort()
    return AllCuts(values)


def _conductances(chain: Chain) -> Iterator[Floats]:
    """Φ(S) in batches, for S = 1, 2, …, 2ⁿ⁻¹ − 1 read as bits: the last state stays outside.

    S is a subset a of the first states and a subset b of the rest. Its flow is a sum of products
    of something about a and something about b, so all flows are one matrix product. Nothing is
    subtracted, which keeps the digits of a tiny flow.
    """
    n, half = chain.n, chain.n // 2
    if not 2 <= n <= MOST_STATES:
        raise InputError(f"Trying every cut needs 2 to {MOST_STATES} states, not {n:,}.")
    if not chain.irreducible or chain.stationary.min() == 0:
        raise InputError("Comparing cuts needs an irreducible chain, with mass at every state.")
    pi, A, B = chain.stationary, slice(half), slice(half, n)
    Q = pi[:, None] * chain.P.toarray()  # `chain.flows()`, without the cost of making it sparse.
    a, b = _subsets(half, 2**half), _subsets(n - half, 2 ** (n - half - 1))
    within_a, within_b = (a @ Q[A, A] * (1 - a)).sum(axis=1), (b @ Q[B, B] * (1 - b)).sum(axis=1)
    of_a = np.vstack([(1 - a).T, a.T, within_a, np.ones(len(a))])
    of_b = np.column_stack([b @ Q[B, A], (1 - b) @ Q[A, B].T, np.ones(len(b)), within_b])
    # The masses inside and outside are products too, which is quicker than broadcasting a sum.
    mass_a = np.array([[each @ pi[A], np.ones(len(a))] for each in (a, 1 - a)])
    mass_b = np.array([np.column_stack([np.ones(len(b)), each @ pi[B]]) for each in (b, 1 - b)])
    for rows in chunks(len(b), 2**14 // len(a)):
        skip_empty_set = slice(1 if rows.start == 0 else 0, None)
        flows = (of_b[rows] @ of_a).ravel()[skip_empty_set]
        inside, outside = mass_b[:, rows] @ mass_a
        flows /= np.minimum(inside, outside, out=inside).ravel()[skip_empty_set]
        yield flows


@functools.cache
def _subsets(size: int, count: int) -> Floats:
    return (np.arange(count)[:, None] >> np.arange(size) & 1).astype(float)


def _mask(n: int, states: Iterable[int] | Bools) -> Bools:
    given = states if isinstance(states, np.ndarray) else np.array(list(states))
    if given.dtype == bool and given.shape == (n,):
        return given
    if given.dtype == bool or not np.isin(given, np.arange(n)).all():
        raise InputError(f"A set needs states from 0 to {n - 1}, or a mask of length {n}.")
    return np.isin(np.arange(n), given)
