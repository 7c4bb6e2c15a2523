"""Metropolis and Glauber dynamics on a problem's solutions, one random vertex a step.

`times` count steps and must not decrease.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints
from .constraints import Dynamics, Problem
from .errors import InputError
from .estimates import Proportion
from .jit import compiled
from .progress import checkpoint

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
def _advance_pairs(rule: _Rule, pairs: Ints, steps: int, rng: np.random.Generator) -> None:
    """Both walkers update the same vertex, and agree on it as often as their two laws allow."""
    law_x, law_y, both = np.empty((3, len(rule.weights)))
    for pair in pairs:
        x, y = pair[0], pair[1]
        for _ in range(steps):
            vertex = int(rng.random() * len(x))
            _update_law(rule, x, vertex, law_x)
            _update_law(rule, y, vertex, law_y)
            for value in range(len(both)):
                both[value] = min(law_x[value], law_y[value])
                law_x[value] -= both[value]
                law_y[value] -= both[value]
            coin, overlap = rng.random(), both.sum()
            if coin < overlap or min(law_x.sum(), law_y.sum()) == 0:
                x[vertex] = y[vertex] = _draw(both, coin)
            else:
                x[vertex], y[vertex] = _draw(law_x, coin - overlap), _draw(law_y, coin - overlap)


def crowd(
    problem: Problem,
    dynamics: Dynamics,
    start: Ints,
    times: ArrayLike,
    walkers: int,
    rng: np.random.Generator,
) -> Ints:
    """Independent walkers from one solution: values[time, walker, vertex]."""
    rule, states = _rule(problem, dynamics), np.tile(_checked(problem, [start]), (walkers, 1))
    snapshots = []
    for stretches in _stretches(times, walkers):
        for steps, share_done in stretches:
            checkpoint(share_done)
            _advance(rule, states, steps, rng)
        snapshots.append(states.copy())
    return np.array(snapshots)


@dataclass(frozen=True, eq=False)
class Coupling:
    """Coupled pairs from two starts. P(not met) bounds the distance between those starts' laws."""

    apart: Proportion  # the share of pairs that have not met, at each time
    first_pair: Ints  # [time, walker, vertex]


def couple(
    problem: Problem,
    dynamics: Dynamics,
    starts: Ints,
    times: ArrayLike,
    pairs: int,
    rng: np.random.Generator,
) -> Coupling:
    """Runs independent pairs under Jerrum's coupling; each walker alone follows `dynamics`."""
    if len(starts) != 2:
        raise InputError(f"A coupling needs two starts, not {len(starts)}.")
    rule, states = _rule(problem, dynamics), np.tile(_checked(problem, starts), (pairs, 1, 1))
    apart, first_pair = [], []
    for stretches in _stretches(times, pairs):
        for steps, share_done in stretches:
            checkpoint(share_done)
            _advance_pairs(rule, states, steps, rng)
        running = (states[:, 0] != states[:, 1]).any(axis=1)
        apart.append(running.sum())
        first_pair.append(states[0].copy())
        running[0] = True  # Pairs that have met stay met, so only the one on show goes on.
        states = states[running]
    return Coupling(Proportion(np.array(apart), pairs), np.array(first_pair))


def _stretches(times: ArrayLike, walkers: int) -> list[list[tuple[int, float]]]:
    """For each time, the short stretches (steps, share done before them) that lead up to it."""
    ends, size = np.asarray(times, dtype=int).tolist(), _UPDATES_AT_ONCE // walkers + 1
    return [
        [(min(size, end - t), t / ends[-1]) for t in range(begin, end, size)]
        for begin, end in zip([0, *ends], ends, strict=False)
    ]


def _checked(problem: Problem, states: ArrayLike) -> Ints:
    """Compiled code checks no index, so it is handed only true solutions."""
    rows = np.asarray(states)
    if not problem.are_solutions(rows):
        raise InputError("A start must give every vertex a value, and break no constraint.")
    return np.ascontiguousarray(rows, dtype=np.int16)
