"""Metropolis and Glauber dynamics on a problem's solutions, one random vertex a step."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints, Numeric
from .constraints import Dynamics, Problem
from .errors import InputError
from .estimates import Proportion
from .jit import compiled
from .progress import chunks

_UPDATES_AT_ONCE = 2**17


class _Rule(NamedTuple):
    """A problem and its dynamics, as the plain arrays that compiled code takes."""

    offsets: Ints
    neighbours: Ints
    allowed: Bools
    weights: Floats
    glauber: bool


def _rule(problem: Problem, dynamics: Dynamics) -> _Rule:
    edges = problem.graph.adjacency
    offsets, neighbours = edges.indptr.astype(np.int64), edges.indices.astype(np.int64)
    return _Rule(offsets, neighbours, problem.allowed, problem.weights, dynamics == "glauber")


@compiled
def _update_law(rule: _Rule, x: Ints, vertex: int, law: Floats) -> None:
    """Fills `law` with the chance of each new value, when `vertex` of solution x is updated."""
    q, now = len(law), x[vertex]
    total = 0.0
    for value in range(q):
        feasible = True
        for edge in range(rule.offsets[vertex], rule.offsets[vertex + 1]):
            feasible &= rule.allowed[value, x[rule.neighbours[edge]]]
        law[value] = feasible * rule.weights[value]
        if not rule.glauber:
            law[value] = min(1.0, law[value] / rule.weights[now])
        total += law[value]
    if not rule.glauber:
        law[now] += q - total  # the proposals that are refused
        total = q
    for value in range(q):
        law[value] /= total


@compiled
def _draw(weights: Floats, coin: float) -> int:
    """The value whose stretch of the weights holds `coin`; never one of weight zero."""
    chosen = 0
    for value in range(len(weights)):
        if weights[value] > 0 and coin >= 0:
            chosen = value
        coin -= weights[value]
    return chosen


@compiled
def _all_update_laws(rule: _Rule, states: Ints) -> Floats:
    laws = np.empty((len(states), states.shape[1], len(rule.weights)))
    for state, vertex in np.ndindex(states.shape):
        _update_law(rule, states[state], vertex, laws[state, vertex])
    return laws


def update_laws(problem: Problem, dynamics: Dynamics, states: Ints) -> Floats:
    """[state, vertex, value]: the chance that updating this vertex gives it this value."""
    return _all_update_laws(_rule(problem, dynamics), _checked(problem, states))


@compiled
def _advance(rule: _Rule, walkers: Ints, steps: int, rng: np.random.Generator) -> None:
    law = np.empty(len(rule.weights))
    for x in walkers:
        for _ in range(steps):
            vertex = int(rng.random() * len(x))
            _update_law(rule, x, vertex, law)
            x[vertex] = _draw(law, rng.random())


@compiled
def _advance_pair(
    rule: _Rule, x: Ints, y: Ints, steps: int, until_met: bool, rng: np.random.Generator
) -> int:
    """Both update the same vertex, and agree on it as often as their two laws allow.

    Returns the number of times 0, …, `steps` at which they are apart.
    """
    law_x, law_y, both = np.empty((3, len(rule.weights)))
    differing = np.sum(x != y)
    apart = int(differing > 0)
    for _ in range(steps):
        if until_met and differing == 0:
            break
        vertex = int(rng.random() * len(x))
        _update_law(rule, x, vertex, law_x)
        _update_law(rule, y, vertex, law_y)
        for value in range(len(both)):
            both[value] = min(law_x[value], law_y[value])
            law_x[value] -= both[value]
            law_y[value] -= both[value]
        coin, overlap = rng.random(), both.sum()
        differing -= x[vertex] != y[vertex]
        if coin < overlap or min(law_x.sum(), law_y.sum()) == 0:
            x[vertex] = y[vertex] = _draw(both, coin)
        else:
            x[vertex], y[vertex] = _draw(law_x, coin - overlap), _draw(law_y, coin - overlap)
        differing += x[vertex] != y[vertex]
        apart += differing > 0
    return apart


def crowd(
    problem: Problem,
    dynamics: Dynamics,
    start: Ints,
    steps: int,
    walkers: int,
    rng: np.random.Generator,
) -> Ints:
    """Where independent walkers from one solution are after `steps`: values[walker, vertex]."""
    rule, states = _rule(problem, dynamics), np.tile(_checked(problem, [start]), (walkers, 1))
    for part in chunks(walkers, _UPDATES_AT_ONCE // (steps + 1) + 1):
        _advance(rule, states[part], steps, rng)
    return states


def coupled_pair(
    problem: Problem, dynamics: Dynamics, starts: Ints, steps: int, rng: np.random.Generator
) -> Ints:
    """Two walkers after `steps` of Jerrum's coupling; each alone follows `dynamics`."""
    x, y = pair = _checked(problem, starts).copy()
    _advance_pair(_rule(problem, dynamics), x, y, steps, False, rng)
    return pair


@dataclass(frozen=True, eq=False)
class Meetings:
    """When each of some independent coupled pairs met; past the last step if it never did."""

    times: Ints

    def apart(self, t: Numeric) -> Proportion:
        """Estimates P(not met by t), which bounds the distance between the two starts' laws."""
        return Proportion(np.sum(self.times > np.expand_dims(t, -1), axis=-1), len(self.times))


def meetings(
    problem: Problem,
    dynamics: Dynamics,
    starts: Ints,
    steps: int,
    pairs: int,
    rng: np.random.Generator,
) -> Meetings:
    """Follows coupled pairs until they meet, for at most `steps`."""
    rule, (x, y) = _rule(problem, dynamics), _checked(problem, starts)
    times = [_advance_pair(rule, x.copy(), y.copy(), steps, True, rng) for _ in chunks(pairs, 1)]
    return Meetings(np.array(times))


def _checked(problem: Problem, states: ArrayLike) -> Ints:
    """Compiled code checks no index, so it is handed only true solutions."""
    rows = np.asarray(states)
    if not problem.are_solutions(rows):
        raise InputError("A start must give every vertex a value, and break no constraint.")
    return np.ascontiguousarray(rows, dtype=np.int16)
