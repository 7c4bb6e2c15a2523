"""Metropolis and Gibbs: two ways to build a chain whose stationary law is a given target π > 0.

A step is a function of the state and two uniform numbers, `pick` and `coin`, and returns a record
of what happened. Steps broadcast, so a crowd of walkers moves in one call.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .arrays import Floats, Numeric
from .chains import Chain
from .errors import InputError
from .graphs import Graph


@dataclass(frozen=True, eq=False)
class MetropolisStep:
    """It moves to the `proposal` if coin < ratio. With no neighbour picked, that is `before`."""

    before: Numeric
    proposal: Numeric
    ratio: Numeric
    coin: Numeric
    after: Numeric


class Metropolis:
    """Proposes each neighbour with chance 1/r, and accepts with chance min(1, π(y)/π(x)).

    It needs r ≥ the largest degree, and only ratios of π. `upside_down` makes the classic slip of
    using π(x)/π(y), which samples 1/π instead.

    >>> triangle = Graph.from_edges(3, [(0, 1), (1, 2), (0, 2)])
    >>> Metropolis(triangle, [1, 2, 7], r=2).chain.stationary
    array([0.1, 0.2, 0.7])
    """

    def __init__(
        self, graph: Graph, target: ArrayLike, r: float, *, upside_down: bool = False
    ) -> None:
        self.target, self.r, self.upside_down = _positive_law(target).ravel(), r, upside_down
        if len(self.target) != graph.n:
            raise InputError(f"The target has {len(self.target)} weights for {graph.n} states.")
        graph = graph.simple()
        self._most = int(graph.degrees.max())
        if not r >= max(self._most, 1):
            raise InputError(f"r must be at least the largest degree, {self._most}, not {r:g}.")
        x, y = graph.adjacency.nonzero()
        # Row x lists x's neighbours, and then x itself for the picks that propose nothing.
        self._options = np.repeat(np.arange(graph.n)[:, None], self._most + 1, axis=1)
        self._options[x, np.arange(len(x)) - graph.adjacency.indptr[x]] = y
        chances = np.minimum(1, self.ratio(x, y)) / r
        moves = sparse.csr_array((chances, (x, y)), shape=(graph.n, graph.n))
        self.chain = Chain(moves + sparse.diags_array(_remainder(moves.sum(axis=1))))

    def ratio(self, x: Numeric, y: Numeric) -> Numeric:
        pi = self.target
        return pi[x] / pi[y] if self.upside_down else pi[y] / pi[x]

    def step(self, x: Numeric, pick: Numeric, coin: Numeric) -> MetropolisStep:
        y = self._options[x, np.minimum(pick * self.r, self._most).astype(int)]
        ratio = self.ratio(x, y)
        return MetropolisStep(x, y, ratio, coin, np.where(coin < ratio, y, x)[()])


@dataclass(frozen=True, eq=False)
class GibbsStep:
    """The coin picks among the `line` of states along one `axis`, by their `conditional` law."""

    before: Numeric
    axis: Numeric
    line: Numeric
    conditional: Numeric
    coin: Numeric
    after: Numeric


class Gibbs:
    """Redraws a uniformly chosen coordinate from π, given the other coordinates.

    `target` has one axis for each coordinate, all of one length; states index its flattened form.

    >>> Gibbs(np.ones((2, 2))).chain.P.toarray()[0]
    array([0.5 , 0.25, 0.25, 0.  ])
    """

    def __init__(self, target: ArrayLike) -> None:
        law = _positive_law(target)
        if len(set(law.shape)) != 1:
            raise InputError(f"The target's axes must have one length, unlike {law.shape}.")
        self.target, self._d = law.ravel(), law.ndim
        n, side = law.size, len(law)
        x, stride = np.arange(n)[:, None, None], side ** np.arange(self._d)[::-1, None]
        # The tables have a row for each state and axis, and a column for each new value.
        self._lines = (x + (np.arange(side) - x // stride % side) * stride).reshape(-1, side)
        weights = self.target[self._lines]
        self._conditionals = weights / weights.sum(axis=-1, keepdims=True)
        self._boundaries = np.cumsum(self._conditionals, axis=-1)
        self._boundaries[:, -1] = np.inf  # Rounding must not leave a coin beyond the last value.
        ends = np.repeat(np.arange(n), self._d * side), self._lines.ravel()
        self.chain = Chain(sparse.csr_array((self._conditionals.ravel() / self._d, ends), (n, n)))

    def step(self, x: Numeric, pick: Numeric, coin: Numeric) -> GibbsStep:
        axis = np.multiply(pick, self._d).astype(int)
        row = x * self._d + axis
        value = (self._boundaries.take(row, 0) > np.asarray(coin)[..., None]).argmax(axis=-1)
        line, conditional = self._lines.take(row, 0), self._conditionals.take(row, 0)
        return GibbsStep(x, axis, line, conditional, coin, self._lines[row, value])


def two_peaks(side: int, width: float = 0.08) -> Floats:
    """A law on the side × side grid: bumps of heights 1 and 2, at ¼ and ¾ along its diagonal.

    `width` is each bump's standard deviation as a share of the side; narrow bumps mix slowly.
    """
    along = (np.arange(side) + 0.5) / side
    low, high = (np.exp(-(((along - centre) / width) ** 2) / 2) for centre in (0.25, 0.75))
    # A thin floor keeps 1/π, which the upside-down ratio samples, from being a single corner.
    return _positive_law(np.outer(low, low) + 2 * np.outer(high, high) + 0.03)


def on_taller_peak(side: int) -> Floats:
    """For each state of `two_peaks`, 1 in the 3 × 3 block round the taller summit, else 0."""
    near = np.abs(np.arange(side) - 3 * side // 4) <= 1
    return np.outer(near, near).ravel().astype(float)


def _positive_law(weights: ArrayLike) -> Floats:
    law = np.asarray(weights, dtype=float)
    if law.size == 0 or not np.all((law > 0) & np.isfinite(law)):
        raise InputError("The target needs a positive, finite weight for every state.")
    return np.asarray(law / law.sum())


def _remainder(moving: Floats) -> Floats:
    """The chance of holding. A rounding error must not pass for one: it would hide a period."""
    return np.where(moving > 1 - 1e-14, 0.0, 1 - moving)
