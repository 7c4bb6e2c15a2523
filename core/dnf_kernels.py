"""The inner loops of DNF sampling. A variable is drawn only when a clause first asks for it."""

import numpy as np

from .arrays import Bools, Floats, Ints
from .jit import compiled

NONE, ONE, ALL = np.uint64(0), np.uint64(1), ~np.uint64(0)


@compiled
def coin_flips(chance: float, rng: np.random.Generator) -> np.uint64:
    """64 independent bits, each set with this chance.

    Each bit compares a uniform number of its own with `chance`, one binary digit at a time.
    """
    below, tied = NONE, ALL
    while tied and chance > 0:
        digits = np.uint64(rng.random() * 2**32) << np.uint64(32) | np.uint64(rng.random() * 2**32)
        chance *= 2
        if chance >= 1:
            chance -= 1
            below |= tied & ~digits
            tied &= digits
        else:
            tied &= ~digits
    return below


@compiled
def scan_clauses(
    literals: Ints,
    starts: Ints,
    chances: Floats,
    forced: Ints,
    whole_formula: bool,
    rng: np.random.Generator,
) -> tuple[Ints, Ints, int]:
    """Draws assignment s given that clause `forced[s]` holds, or freely where that is −1.

    Returns each one's first true clause (m if none), its number of true clauses (counted only as
    far as the first, unless `whole_formula`), and the steps spent. A word holds one variable's
    value in 64 assignments, so one AND tests a literal in all of them.
    """
    m, samples = len(starts) - 1, len(forced)
    first, cover, steps = np.full(samples, m), np.zeros(samples, np.int64), 0
    values, drawn_for = np.empty(len(chances), np.uint64), np.full(len(chances), -1, np.int32)
    for batch in range(0, samples, 64):
        size = min(64, samples - batch)
        for lane in range(size):
            clause, bit = forced[batch + lane], ONE << np.uint64(lane)
            if clause < 0:
                continue
            for at in range(starts[clause], starts[clause + 1]):
                v = abs(literals[at])
                if drawn_for[v] != batch:
                    values[v], drawn_for[v] = coin_flips(chances[v], rng), batch
                    steps += 8
                values[v] = values[v] | bit if literals[at] > 0 else values[v] & ~bit
                steps += 1

        wanted = ALL >> np.uint64(64 - size)
        for clause in range(m):
            holds = wanted
            # Unsigned, which spares every index a test for being negative.
            for at in range(np.uint64(starts[clause]), np.uint64(starts[clause + 1])):
                v = np.uint64(abs(literals[at]))
                if drawn_for[v] != batch:
                    values[v], drawn_for[v] = coin_flips(chances[v], rng), batch
                    steps += 8
                holds &= values[v] ^ (ALL * np.uint64(literals[at] < 0))
                steps += 1
                if not holds:
                    break
            if holds:
                for lane in range(size):
                    if holds >> np.uint64(lane) & ONE:
                        first[batch + lane] = min(first[batch + lane], clause)
                        cover[batch + lane] += 1
                steps += 16
                if not whole_formula:
                    wanted &= ~holds
                    if not wanted:
                        break
    return first, cover, steps


@compiled
def probe_clauses(
    literals: Ints,
    starts: Ints,
    chances: Floats,
    forced: Ints,
    tests: int,
    rng: np.random.Generator,
) -> tuple[int, int, int]:
    """For each forced clause, draws one of its models and tests random clauses until one holds.

    Stops after `tests` tests. Returns the trials finished, the tests made and the steps spent.
    """
    m, made, steps = len(starts) - 1, 0, 0
    values: Bools = np.empty(len(chances), np.bool_)
    drawn_for = np.full(len(chances), -1, np.int32)
    for trial, chosen in enumerate(forced):
        for at in range(starts[chosen], starts[chosen + 1]):
            values[abs(literals[at])], drawn_for[abs(literals[at])] = literals[at] > 0, trial
            steps += 1
        holds = False
        while not holds:
            if made == tests:
                return trial, made, steps
            clause, holds, made, steps = int(rng.random() * m), True, made + 1, steps + 8
            for at in range(starts[clause], starts[clause + 1]):
                v = abs(literals[at])
                if drawn_for[v] != trial:
                    values[v], drawn_for[v] = rng.random() < chances[v], trial
                steps += 1
                if values[v] != (literals[at] > 0):
                    holds = False
                    break
    return len(forced), made, steps
