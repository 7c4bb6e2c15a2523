"""The exact chain on a small problem's solutions."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from .arrays import Floats, Ints
from .chains import Chain
from .constraint_dynamics import update_laws
from .constraints import Dynamics, Problem, solutions
from .errors import InputError
from .evolution import starting_law
from .mixing import total_variation
from .powers import Powers
from .progress import chunks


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

    def law(self, start: Ints, t: int) -> Floats:
        """The exact law after t steps from `start`."""
        return Powers(self.chain).after(starting_law(self.chain, self.index(start)), t)

    def distances(self, starts: Ints, steps: int) -> tuple[Floats, Floats]:
        """Two total variations at each time 0, …, `steps`, for the laws from two starts.

        The first is from the first start's law to the target. The second is between the two laws:
        no coupling is apart less often.
        """
        laws = np.column_stack([starting_law(self.chain, self.index(start)) for start in starts])
        forward, found = self.chain.P.T.tocsr(), np.empty((2, steps + 1))
        for part in chunks(steps + 1, 64):
            for t in range(part.start, part.stop):
                first, second = laws.T
                found[:, t] = total_variation(first, self.target), total_variation(first, second)
                laws = forward @ laws
        return np.minimum(found[0], 1), np.minimum(found[1], 1)


def solution_chain(problem: Problem, dynamics: Dynamics, most: int = 2048) -> SolutionChain | None:
    """The chain, or None if there is no solution or there are too many to list.

    Three colours freeze a triangle, so its distance to the uniform law stays at 5/6:

    >>> from .constraints import colourings
    >>> from .families import clique
    >>> triangle = colourings(clique(3), 3)
    >>> solution_chain(triangle, "glauber").distances([[0, 1, 2], [1, 2, 0]], 2)[0].round(4)
    array([0.8333, 0.8333, 0.8333])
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
