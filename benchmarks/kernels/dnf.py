# mypy: disable-error-code="import-not-found"
"""Counting a DNF's models. The best approximate counter, pepin, is not on PyPI: NumPy stands in."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from operator import and_

import numpy as np
from oxidd.bdd import BDDManager

from core.arrays import Ints
from core.dnf import Formula, OutOfReach, overlapping_formula, random_formula
from core.dnf_exact import exact_count
from core.dnf_stopping import approximate_count
from core.monte_carlo import stopping_threshold

from .contest import Contest, Job, Side, Target, relative_gap, seeded

EPS, DELTA = 0.1, 0.05
SAMPLES_AT_ONCE = 512


def our_estimate(formula: Formula) -> float:
    count = approximate_count(formula, EPS, DELTA, seeded(1))
    return math.nan if isinstance(count, OutOfReach) else float(count.value / formula.universe)


def numpy_estimate(n: int, clauses: Ints) -> float:
    """Karp–Luby with the same stopping rule, and samples packed in bits. One clause a row."""
    (m, width), rng, lanes = clauses.shape, seeded(2), np.arange(SAMPLES_AT_ONCE)
    threshold, hits = stopping_threshold(EPS, DELTA), np.empty(0, bool)
    literals = np.where(clauses > 0, clauses - 1, n - clauses - 1).T.copy()
    while hits.sum() < threshold:
        chosen = rng.integers(m, size=len(lanes))
        values = rng.integers(2, size=(n, len(lanes)), dtype=bool)
        values[np.abs(clauses[chosen]) - 1, lanes[:, None]] = clauses[chosen] > 0
        packed = np.packbits(values, axis=1, bitorder="little").view(np.uint64)
        truth = np.vstack([packed, ~packed])
        holds = reduce(and_, (truth.take(column, axis=0) for column in literals))
        so_far = np.bitwise_or.accumulate(holds).view(np.uint8)
        earlier = so_far[chosen - 1, lanes // 8] >> lanes % 8 & 1
        hits = np.append(hits, (chosen == 0) | (earlier == 0))
    samples = hits.cumsum().searchsorted(threshold) + 1
    return float(m * 2.0**-width * threshold / samples)


def estimating(formula: Formula) -> Contest:
    clauses = formula.literals.reshape(formula.m, -1)
    peer = Side(partial(numpy_estimate, formula.n), clauses.copy, "NumPy, Karp–Luby in bits")
    # Each is within a factor 1 ± ε of the truth.
    tolerance = relative_gap(1 + EPS, 1 - EPS)
    return Contest(Side(our_estimate, lambda: replace(formula)), [peer], relative_gap, tolerance)


def random_estimates() -> Iterator[tuple[str, Contest]]:
    for n, m, width in (50, 100, 7), (1000, 10**4, 13), (10**4, 10**5, 17):
        formula = random_formula(n, m, width, seeded())
        yield f"n = {n:,}, m = {m:,}, width {width}", estimating(formula)


def overlapping_estimates() -> Iterator[tuple[str, Contest]]:
    small = overlapping_formula(100, 20, seeded(), own=4, pool=34)
    yield "n = 50, m = 100, width 20, 16 shared", estimating(small)
    large = overlapping_formula(10**4, 38, seeded(), own=8, pool=970)
    yield "n = 1,000, m = 10,000, width 38, 30 shared", estimating(large)
    # Every other clause negates the shared literals, so that none can be factored out.
    clauses = large.literals.reshape(large.m, -1).copy()
    clauses[::2, 8:] *= -1
    two_stems = Formula.from_clauses(large.n, clauses.tolist())
    yield "the same, in two halves that share no literal", estimating(two_stems)


def our_count(formula: Formula) -> float:
    found = exact_count(formula)
    return math.nan if isinstance(found, OutOfReach) else int(found.count)


def oxidd_count(n: int, clauses: list[list[int]], manager: BDDManager) -> int:
    """Joins the clauses in a balanced tree, which keeps the diagrams small for longest."""
    manager.add_vars(n)
    parts = [
        reduce(and_, (manager.var(j - 1) if j > 0 else manager.not_var(-j - 1) for j in clause))
        for clause in clauses
    ]
    while len(parts) > 1:
        pairs = zip(parts[::2], [*parts[1::2], manager.false()], strict=False)
        parts = [first | second for first, second in pairs]
    return int(parts[0].sat_count(n))


def counting(formula: Formula) -> Contest:
    count = partial(oxidd_count, formula.n, formula.clauses)
    peer = Side(count, lambda: BDDManager(2**24, 2**20, 1), "oxidd")
    return Contest(Side(our_count, lambda: replace(formula)), [peer], relative_gap, 0)


def exact_counts() -> Iterator[tuple[str, Contest]]:
    for n, m, width in (12, 20, 4), (26, 200, 8):
        yield f"n = {n}, m = {m}, width {width}", counting(random_formula(n, m, width, seeded()))
    windows = random_formula(16, 200, 6, seeded()).literals.reshape(200, 6)
    sliding = windows + np.sign(windows) * (np.arange(200) // 2)[:, None]
    described = "n = 115, m = 200, width 6, each within 16 adjacent variables"
    yield described, counting(Formula.from_clauses(115, sliding.tolist()))


JOBS = [
    Job("DNF estimate", random_estimates, Target(most_ms=20)),
    Job("DNF estimate, overlapping", overlapping_estimates, Target(most_ms=100)),
    Job("Exact DNF count", exact_counts, Target(10)),
]
