"""The exact chain on a small problem's solutions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, special

from .arrays import Floats, Ints
from .chains import Chain
from .constraint_dynamics import update_laws
from .constraints import Dynamics, Problem, solutions
from .errors import InputError
from .evolution import evolve, starting_law
from .mixing import total_variation


@dataclass(frozen=True, eq=False)
class SolutionChain:
    """State i of `chain` is `solutions[i]`.

    `target` is always stationary. It is the limit only if single changes connect all solutions.
    """

    solutions: Ints
    target: Floats
    chain: Chain

    def index(self, solution: Ints) -> int:
        (found,) = np.nonzero((self.solutions == solution).all(axis=1))
        if len(found) == 0:
            raise InputError("A start must break no constraint.")
        return int(found[0])

    def reachable(self, start: Ints) -> int:
        """How many solutions single changes lead to from `start`; 1 means that it is frozen."""
        return len(self.chain.classes[self.chain.class_of[self.index(start)]])

    def laws(self, start: Ints, times: ArrayLike) -> Floats:
        """The exact law from `start`, a row for each of `times`, which must not decrease."""
        law, laws = starting_law(self.chain, self.index(start)), []
        for gap in np.diff(times, prepend=0):
            law = evolve(self.chain, law, gap).laws[-1].copy()
            laws.append(law)
        return np.array(laws)

    def distance(self, start: Ints, times: ArrayLike) -> Floats:
        """The total variation between the law from `start` and the target."""
        return np.asarray(total_variation(self.laws(start, times), self.target))

    def distance_between(self, starts: Ints, times: ArrayLike) -> Floats:
        """The total variation between two starts' laws: no coupling is apart less often."""
        return np.asarray(total_variation(self.laws(starts[0], times), self.laws(starts[1], times)))


def solution_chain(problem: Problem, dynamics: Dynamics, most: int = 2048) -> SolutionChain | None:
    """The chain, or None if there is no solution or there are too many to list.

    Three colours freeze a triangle, so its distance to the uniform law stays at 5/6:

    >>> from .constraints import colourings
    >>> from .families import clique
    >>> triangle = colourings(clique(3), 3)
    >>> solution_chain(triangle, "glauber").distance(np.array([0, 1, 2]), [0, 100]).round(4)
    array([0.8333, 0.8333])
    """
    states = solutions(problem, most)
    if states is None or len(states) == 0:
        return None
    laws = update_laws(problem, dynamics, states)
    before, vertex, value = np.nonzero(laws)
    changed = states[before]
    changed[np.arange(len(changed)), vertex] = value
    after = np.searchsorted(_as_words(states), _as_words(changed))
    chances = laws[before, vertex, value] / problem.graph.n
    P = sparse.csr_array((chances, (before, after)), shape=(len(states), len(states)))
    target = special.softmax(np.log(problem.weights)[states].sum(axis=1))
    return SolutionChain(states, target, Chain(P))


def _as_words(rows: Ints) -> Ints:
    """Each row as one string of bytes, so that rows can be looked up in dictionary order."""
    return np.ascontiguousarray(rows, dtype=">u2").view(f"S{2 * rows.shape[1]}").ravel()
