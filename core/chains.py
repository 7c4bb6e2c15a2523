"""Finite Markov chains. P(x, y) is the chance of a step from x to y, and laws are row vectors.

A *class* is a largest set of states that all reach each other; it is *closed* if no step leaves it.
Each closed class carries one stationary law, and every stationary law is a mixture of those.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csgraph

from .arrays import Bools, Floats, Ints, Sparse
from .errors import InputError
from .graphs import Graph
from .visits import solve_visits

# Wide enough for rows rounded to single precision.
_ROW_SUM_TOLERANCE = 1e-6


class Chain:
    """The chain with transition matrix P, dense or sparse; it is kept as the sparse array `P`.

    >>> chain = Chain([[0.9, 0.1], [0.3, 0.7]])
    >>> chain.stationary
    array([0.75, 0.25])
    >>> chain.irreducible, chain.period, chain.reversible
    (True, 1, True)
    """

    def __init__(self, P: ArrayLike | Sparse) -> None:
        self.P: Sparse = _stochastic(P)
        self.n = int(self.P.shape[0])

    def lazy(self) -> Chain:
        """(I + P)/2: the same stationary laws, and no period."""
        return Chain((sparse.eye_array(self.n) + self.P) / 2)

    @property
    def is_lazy(self) -> bool:
        """Whether every state holds with chance at least ½."""
        return bool(self.P.diagonal().min() >= 0.5 - 1e-14)

    @cached_property
    def moves(self) -> Sparse:
        """P without its diagonal."""
        return self.P - sparse.diags_array(self.P.diagonal())

    @cached_property
    def class_of(self) -> Ints:
        """Each state's class; classes are numbered in the order of their first states."""
        _, found = csgraph.connected_components(self.P, connection="strong")
        _, first_states = np.unique(found, return_index=True)
        return np.asarray(np.argsort(np.argsort(first_states))[found])

    @cached_property
    def classes(self) -> list[Ints]:
        ends = np.cumsum(np.bincount(self.class_of))
        return np.split(np.argsort(self.class_of, kind="stable"), ends[:-1])

    @cached_property
    def transient(self) -> Bools:
        """Marks the states that the chain leaves for good: those outside the closed classes."""
        sources, targets = (self.class_of[ends] for ends in self.P.nonzero())
        return np.isin(self.class_of, sources[sources != targets])

    @cached_property
    def closed_classes(self) -> list[Ints]:
        return [states for states in self.classes if not self.transient[states[0]]]

    @property
    def irreducible(self) -> bool:
        return len(self.classes) == 1

    @property
    def balance_rank(self) -> int:
        """The rank of [P − I, 1], the equations for π: n exactly when they have one solution."""
        return self.n + 1 - len(self.closed_classes)

    @cached_property
    def periods(self) -> Ints:
        """For each class, the gcd of its return times; 0 for a state that cannot return."""
        x, y = self.P.nonzero()
        within = self.class_of[x] == self.class_of[y]
        x, y = x[within], y[within]
        steps = Graph.from_edges(self.n, np.column_stack([x, y]), directed=True).adjacency
        roots = [states[0] for states in self.classes]
        depth = csgraph.dijkstra(steps, indices=roots, min_only=True).astype(int)
        periods = np.zeros(len(roots), int)
        np.gcd.at(periods, self.class_of[x], depth[x] + 1 - depth[y])
        return periods

    @property
    def period(self) -> int:
        """The period with which Pᵗ repeats in the long run: the lcm over the closed classes."""
        return math.lcm(*self.periods[self.class_of[~self.transient]].tolist())

    @cached_property
    def _class_laws(self) -> Floats:
        """The stationary laws of all the closed classes, side by side in one vector."""
        laws = np.where(self.transient, 0.0, 1.0)
        for states in self.closed_classes:
            if len(states) > 1:
                moves = self.moves if self.irreducible else self.moves[states][:, states]
                weights = _balanced_weights(moves)
                weights = _visits_between_returns(moves) if weights is None else weights
                laws[states] = weights / weights.sum()
        return laws

    @property
    def stationary_laws(self) -> Floats:
        """One row π with πP = π for each closed class."""
        closed = np.unique(self.class_of[~self.transient])
        return np.where(self.class_of == closed[:, None], self._class_laws, 0.0)

    @property
    def stationary(self) -> Floats:
        """The stationary law π, which is unique exactly when there is one closed class."""
        if (count := len(self.closed_classes)) > 1:
            raise InputError(f"With {count} closed classes, the stationary law is not unique.")
        return self._class_laws

    def flows(self, law: Floats | None = None) -> Sparse:
        """Q(x, y) = π(x)P(x, y), or the same for another law."""
        return sparse.diags_array(self.stationary if law is None else law) @ self.P

    @cached_property
    def reversible(self) -> bool:
        """Whether every stationary law has detailed balance: π(x)P(x, y) = π(y)P(y, x)."""
        return all(
            len(states) == 1 or _balanced_weights(self.moves[states][:, states]) is not None
            for states in self.closed_classes
        )

    def exit_times(self, inside: Bools) -> Floats:
        """From each state, the mean number of steps until the chain is outside a set.

        The set must not contain a whole closed class.
        """
        if any(inside[states].all() for states in self.closed_classes):
            raise InputError("The set contains a closed class, which the chain never leaves.")
        return self._total_before_exit(inside, np.ones(self.n))

    @cached_property
    def absorption_times(self) -> Floats:
        """From each state, the mean number of steps until the chain is in a closed class."""
        return self.exit_times(self.transient)

    @cached_property
    def absorption_probabilities(self) -> Floats:
        """The chance of ending in each closed class (a column) from each state (a row)."""
        if len(self.closed_classes) == 1:
            return np.ones((self.n, 1))
        member = (self.class_of[:, None] == np.unique(self.class_of[~self.transient])).astype(float)
        chances = member + self._total_before_exit(self.transient, self.P @ member)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def limit(self, start: int) -> Floats:
        """The limit of the running average from `start`, and of the law if there is no period.

        >>> Chain([[1, 0, 0], [0.2, 0.5, 0.3], [0, 0, 1]]).limit(1)
        array([0.4, 0. , 0.6])
        """
        return np.asarray(self.absorption_probabilities[start] @ self.stationary_laws)

    def _total_before_exit(self, inside: Bools, reward: Floats) -> Floats:
        total = np.zeros(reward.shape)
        if inside.any():
            leaving = self.moves[inside]
            total[inside] = solve_visits(leaving[:, inside], leaving @ ~inside, reward[inside])
        return total


def _stochastic(matrix: ArrayLike | Sparse) -> Sparse:
    """A checked copy of a transition matrix, with the rounding taken out of its row sums."""
    try:
        entries: Sparse = matrix if sparse.issparse(matrix) else np.asarray(matrix, dtype=float)
    except TypeError, ValueError:
        raise InputError("A transition matrix needs rows of numbers, all of one length.") from None
    if entries.ndim != 2 or not entries.shape[0] == entries.shape[1] > 0:
        raise InputError(f"A transition matrix must be square, not of shape {entries.shape}.")
    P = sparse.csr_array(entries, dtype=float, copy=True)
    P.sum_duplicates()
    P.eliminate_zeros()
    if (wrong := ~((P.data > 0) & (P.data <= 1 + _ROW_SUM_TOLERANCE))).any():
        raise InputError(f"A transition probability lies in [0, 1], unlike {P.data[wrong][0]:g}.")
    sums = P.sum(axis=1)
    worst = np.abs(sums - 1).argmax()
    if abs(sums[worst] - 1) > _ROW_SUM_TOLERANCE:
        raise InputError(f"The chances from state {worst} add up to {sums[worst]:.7g}, not 1.")
    P.data /= np.repeat(sums, np.diff(P.indptr))
    return P


def _balanced_weights(moves: Sparse) -> Floats | None:
    """Weights in detailed balance for an irreducible chain, if there are any.

    The ratios π(y)/π(x) = P(x, y)/P(y, x) along a spanning tree fix them; the other edges check.
    """
    there, back = moves.sorted_indices().tocoo(), moves.T.tocsr().sorted_indices().tocoo()
    if not (np.array_equal(there.row, back.row) and np.array_equal(there.col, back.col)):
        return None
    _, parent = csgraph.breadth_first_order(moves, 0)
    parent[0] = 0
    log_ratio = np.log(there.data) - np.log(back.data)
    in_tree = parent[there.col] == there.row
    log_weight = np.zeros(len(parent))
    log_weight[there.col[in_tree]] = log_ratio[in_tree]
    while parent.any():  # Each pass doubles the stretch of the path to the root that is summed.
        log_weight, parent = log_weight + log_weight[parent], parent[parent]
    mismatch = np.abs(log_weight[there.col] - log_weight[there.row] - log_ratio).max()
    if mismatch > 1e-13 * (10 + np.abs(log_weight).max()):
        return None
    return np.asarray(np.exp(log_weight - log_weight.max()))


def _visits_between_returns(moves: Sparse) -> Floats:
    """The mean visits to each state between returns to one of them: a multiple of π."""
    # Any state would do, but returns to a popular one are quick, which keeps the numbers small.
    crowd, leaving, arriving = np.ones(moves.shape[0]), moves.sum(axis=1), moves.T
    for _ in range(30):
        crowd += (arriving @ crowd - crowd * leaving) / 2
    home = int(crowd.argmax())
    away = np.arange(len(crowd)) != home
    outside, first_step = moves[away], moves[[home]].toarray()[0, away]
    visits = solve_visits(outside[:, away], outside @ ~away, first_step, from_left=True)
    return np.insert(visits, home, 1.0)
