"""Exact DNF counts. The problem is #P-complete, so each method here is exponential at worst."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import numpy as np

from .arrays import Numeric
from .dnf import HALF, Formula, OutOfReach
from .logspace import Exp, log
from .progress import checkpoint

MAX_TABLE_VARIABLES = 26
# A truth table's row covers 14 variables in 256 words: long enough for NumPy to run at full speed.
ROW_VARIABLES = 14
# Effort is counted in cases of the sweep. A million take about half a second.
EFFORT = 10**6
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class ExactCount:
    """The chance that a formula holds, and what follows from it."""

    formula: Formula
    chance: Fraction

    @property
    def count(self) -> int | Fraction:
        """The number of models or, with weights, the chance."""
        return self.chance if self.formula.weights else int(self.chance * 2**self.formula.n)

    @property
    def density(self) -> Exp:
        """The hit rate of plain sampling."""
        return Exp(log(self.chance.numerator) - log(self.chance.denominator))

    @property
    def value(self) -> Exp:
        """The count, for comparing with an estimate."""
        return self.density * self.formula.universe

    @property
    def hit_rate(self) -> float:
        """Karp–Luby's ρ = count / Σ #Sᵢ, which is at least 1/m; 0 if there is no clause."""
        if not self.chance:
            return 0.0
        rate = float(self.density / self.formula.total_chance)
        # Logarithms leave disjoint clauses a rounding error away from 1.
        return 1.0 if rate > 1 - 1e-12 else rate

    def __str__(self) -> str:
        """The count in full where that is short, and otherwise rounded, after a ≈."""
        top, bottom = self.count.as_integer_ratio()
        if max(top, bottom) < 10**15:
            return f"{top:,}" if bottom == 1 else f"{top}/{bottom}"
        twos = (top & -top).bit_length() - 1
        if bottom == 1 and (odd := top >> twos) < 10**15:
            return f"{odd:,}·" * (odd > 1) + "2" + str(twos).translate(_SUPERSCRIPTS)
        return f"≈ {self.value:.6g}"


def exact_count(formula: Formula, *, effort: int = EFFORT) -> ExactCount | OutOfReach:
    """The exact count, where the formula has few variables, few clauses or only local overlap.

    >>> print(exact_count(Formula.from_clauses(2000, [[1], [2]])))
    3·2¹⁹⁹⁸
    """
    if not formula.satisfiable or formula.widths.min() == 0:
        return ExactCount(formula, Fraction(formula.satisfiable))
    rest = formula.unshared
    used = len(rest.used_variables)
    fits_a_table = not formula.weights and used <= MAX_TABLE_VARIABLES
    if fits_a_table and formula.m * (40 + 2**used // 2**18) <= effort:
        shared = int(formula.widths[0] - rest.widths[0])
        return ExactCount(formula, chance_by_truth_table(rest) / 2**shared)
    chance = chance_by_sweep(formula, effort=effort)
    if chance is None:
        return OutOfReach(
            f"Counting {formula.m:,} clauses on {len(formula.used_variables):,} variables "
            "exactly would take too long."
        )
    return ExactCount(formula, chance)


def sum_of_sizes(formula: Formula) -> int | Exp:
    """Σ #Sᵢ, as a whole number unless there are weights.

    >>> sum_of_sizes(Formula.from_clauses(20, [[1, 2, 3], [1, -5]]))
    393216
    """
    if formula.weights:
        return formula.total_size
    widths, clauses = np.unique(formula.widths, return_counts=True)
    return sum(int(m) << (formula.n - int(k)) for k, m in zip(widths, clauses, strict=True))


def chance_by_truth_table(formula: Formula) -> Fraction:
    """Marks each clause's models in a table of bits, and counts the marks. Ignores weights."""
    variables = formula.used_variables.tolist()
    within_row, across_rows = variables[:ROW_VARIABLES], variables[ROW_VARIABLES:]
    # At least one whole word: a repeated table has the same share of ones.
    columns = np.arange(max(64, 2 ** len(within_row)), dtype=np.uint16)
    pattern = {}
    for bit, variable in enumerate(within_row):
        pattern[variable] = np.packbits(columns >> bit & 1).view(np.uint64)
        pattern[-variable] = ~pattern[variable]

    full_row = ~np.zeros(len(columns) // 64, np.uint64)
    # Clauses that mark the same rows are joined first, to save passes over the table.
    marks: dict[frozenset[int], Numeric] = defaultdict(int)
    for clause in formula.clauses:
        row = reduce(np.bitwise_and, (pattern[j] for j in clause if j in pattern), full_row)
        marks[frozenset(j for j in clause if j not in pattern)] |= row

    table = np.zeros([2] * len(across_rows) + [len(full_row)], np.uint64)
    for literals, row in marks.items():
        values = {abs(j): int(j > 0) for j in literals}
        table[tuple(values.get(variable, slice(None)) for variable in across_rows)] |= row
    return Fraction(int(np.bitwise_count(table).sum()), 64 * table.size)


def chance_by_sweep(formula: Formula, *, effort: int = EFFORT) -> Fraction | None:
    """Sets one variable after another, merging the cases that leave the same clauses alive.

    A set of clauses is an integer, with a bit for each. No clause may be empty. Gives None when
    the effort runs out.
    """
    # Long integers make a case dearer.
    if len(formula.literals) * (1 + formula.m // 2000) > effort:
        return None
    containing: dict[int, int] = defaultdict(int)
    for clause, literal in zip(formula.owners.tolist(), formula.literals.tolist(), strict=True):
        containing[literal] |= 1 << clause
    # Taking variables as they first appear finishes clauses early, which keeps the cases few.
    order = {variable: rank for rank, variable in enumerate(dict.fromkeys(map(abs, containing)))}
    finished_by: dict[int, int] = defaultdict(int)
    for clause, literals in enumerate(formula.clauses):
        finished_by[max(map(abs, literals), key=order.__getitem__)] |= 1 << clause

    # A case's chance is its mass over `whole`.
    cases, satisfied, whole, spent = {(1 << formula.m) - 1: 1}, 0, 1, 0
    for variable in order:
        spent += len(cases) * (1 + formula.m // 500 + whole.bit_length() // 1000)
        if spent > effort:
            return None
        checkpoint(spent / effort)
        true, either = formula.weights.get(variable, HALF).as_integer_ratio()
        satisfied, whole, finished = satisfied * either, whole * either, finished_by[variable]
        following: dict[int, int] = defaultdict(int)
        for literal, weight in (variable, true), (-variable, either - true):
            spared = ~containing[-literal]
            for alive, mass in cases.items():
                alive &= spared
                if alive & finished:
                    satisfied += mass * weight
                elif alive:
                    following[alive] += mass * weight
        cases = following
    return Fraction(satisfied, whole)
