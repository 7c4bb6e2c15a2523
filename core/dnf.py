"""Formulas in disjunctive normal form: an OR of m clauses, each an AND of literals.

Variables are 1, …, n. The literal j says that variable j is true, and −j that it is false.
Variables are independent, and true with chance 1/2 unless they have a weight. A formula's *count*
is its number of models or, if it has weights, the chance that it holds.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints
from .errors import InputError
from .logspace import Exp, log

MAX_VARIABLES = 10**6
HALF = Fraction(1, 2)


@dataclass(frozen=True, eq=False)
class Formula:
    """Clause i is `literals[starts[i]:starts[i + 1]]`. Each can hold, and repeats no variable.

    >>> formula = Formula.from_clauses(3, [[1, -2], [3, 3], [2, -2]])
    >>> print(formula)
    (x1 ∧ ¬x2) ∨ x3
    >>> print(f"{formula.total_size:g}")
    6
    """

    n: int
    literals: Ints
    starts: Ints
    # The chance of being true, for the variables that were given one.
    weights: Mapping[int, Fraction] = field(default_factory=dict)
    names: Sequence[str] | None = None

    @classmethod
    def from_clauses(
        cls,
        n: int,
        clauses: Iterable[Sequence[int]],
        *,
        weights: Mapping[int, Fraction] | None = None,
        names: Sequence[str] | None = None,
    ) -> Formula:
        """Merges repeated literals, and leaves out the clauses that can never hold."""
        rows = list(clauses)
        literals = [*row for row in rows]
        formula = cls.from_literals(n, literals, [len(row) for row in rows], weights=weights)
        return replace(formula, names=names)

    @classmethod
    def from_literals(
        cls,
        n: int,
        literals: ArrayLike,
        widths: ArrayLike,
        *,
        weights: Mapping[int, Fraction] | None = None,
    ) -> Formula:
        """As `from_clauses`, with the clauses laid end to end."""
        literals, widths = np.asarray(literals, np.int64), np.asarray(widths, np.int64)
        weights = {variable: Fraction(weight) for variable, weight in (weights or {}).items()}
        if not 0 <= n <= MAX_VARIABLES:
            raise InputError(f"A formula can have up to {MAX_VARIABLES:,} variables, not {n:,}.")
        if np.any((literals == 0) | (np.abs(literals) > n)):
            raise InputError(f"Each literal must be one of ±1, …, ±{n}.")
        if not all(1 <= variable <= n and 0 <= weight <= 1 for variable, weight in weights.items()):
            raise InputError(f"Each weight must be a chance, for one of the variables 1, …, {n}.")

        # Sorting by (clause, variable, sign) puts repeats and contradictions side by side.
        keys = np.repeat(np.arange(len(widths)) << 32, widths)
        keys += 2 * np.abs(literals) + (literals < 0)
        keys.sort()
        keys = keys[np.diff(keys, prepend=-1) != 0]
        owners, variables = keys >> 32, (keys.astype(np.int32) >> 1)
        literals = np.where(keys & 1, -variables, variables)

        never_true = [-v if weight else v for v, weight in weights.items() if weight in (0, 1)]
        possible = np.ones(len(widths), bool)
        possible[owners[1:][np.diff(keys >> 1) == 0]] = False
        possible[owners[np.isin(literals, never_true)]] = False
        kept_widths = np.bincount(owners, minlength=len(widths))[possible]
        return cls(n, literals[possible[owners]], np.append(0, kept_widths.cumsum()), weights)

    @property
    def m(self) -> int:
        return len(self.starts) - 1

    @property
    def widths(self) -> Ints:
        return np.diff(self.starts)

    @property
    def owners(self) -> Ints:
        """The clause that each literal belongs to."""
        return np.repeat(np.arange(self.m), self.widths)

    @property
    def clauses(self) -> list[list[int]]:
        literals = self.literals.tolist()
        return [literals[start:stop] for start, stop in pairwise(self.starts.tolist())]

    @property
    def used_variables(self) -> Ints:
        return np.flatnonzero(np.bincount(np.abs(self.literals)))

    @property
    def satisfiable(self) -> bool:
        """Deciding is easy, unlike counting: one clause that can hold is enough."""
        return self.m > 0

    @property
    def universe(self) -> Exp:
        """The count of a formula that always holds: 2ⁿ, or 1 if there are weights."""
        return Exp(0.0 if self.weights else self.n * math.log(2))

    @cached_property
    def chances(self) -> Floats:
        """`chances[j]` is the chance that variable j is true."""
        chances = np.full(self.n + 1, 0.5)
        chances[list(self.weights)] = [float(weight) for weight in self.weights.values()]
        return chances

    @cached_property
    def log_clause_chances(self) -> Floats:
        """ln P(clause i holds). Without weights, a clause of k literals has chance 2⁻ᵏ."""
        if not self.weights:
            return -math.log(2) * self.widths
        of_literal = np.full(2 * self.n + 1, -math.log(2))
        for variable, weight in self.weights.items():
            true, whole = weight.as_integer_ratio()
            of_literal[variable] = log(true) - log(whole)
            of_literal[-variable] = log(whole - true) - log(whole)
        return np.bincount(self.owners, of_literal[self.literals], self.m).astype(float)

    @cached_property
    def total_chance(self) -> Exp:
        """Σ P(clause i holds): the union bound on the chance that the formula holds."""
        return Exp(np.logaddexp.reduce(self.log_clause_chances, initial=-np.inf))

    @property
    def total_size(self) -> Exp:
        """#U = Σ #Sᵢ, the clauses' own counts added up."""
        return self.total_chance * self.universe

    @property
    def largest_size(self) -> Exp:
        """The greatest #Sᵢ, which the count cannot fall below."""
        return Exp(self.log_clause_chances.max(initial=-np.inf)) * self.universe

    @property
    def shared_chance(self) -> Exp:
        """The chance that the literals common to all clauses are true. It needs a clause."""
        return Exp(self.log_clause_chances[0] - self.unshared.log_clause_chances[0])

    @cached_property
    def unshared(self) -> Formula:
        """What is left once the literals that all clauses share are known to be true."""
        shifted = self.literals + self.n
        is_own: Bools = np.bincount(shifted) < self.m
        if is_own.all():
            return replace(self)
        kept = is_own[shifted]
        starts = np.append(0, kept.cumsum())[self.starts]
        return replace(self, literals=self.literals[kept], starts=starts)

    def clause_text(self, i: int, *, most: int = 12) -> str:
        """Clause i in symbols, cut short after `most` literals."""
        clause = self.literals[self.starts[i] : self.starts[i + 1]]
        words = [
            "¬" * (literal < 0)
            + (self.names[abs(literal) - 1] if self.names else f"x{abs(literal)}")
            for literal in clause[:most].tolist()
        ]
        return " ∧ ".join(words + ["…"] * (len(clause) > most)) or "true"

    def __str__(self) -> str:
        texts = [self.clause_text(i) for i in range(min(self.m, 8))]
        words = [f"({text})" if "∧" in text else text for text in texts]
        return " ∨ ".join(words + ["…"] * (self.m > 8)) or "false"


def random_formula(n: int, m: int, width: int, rng: np.random.Generator) -> Formula:
    """m independent clauses, each on `width` of the n variables, with random signs.

    The same generator with a greater width extends the same clauses.
    """
    if width > n:
        raise InputError(f"A clause of {width} literals needs {width} variables, not {n}.")
    variables = np.empty((m, width), np.int64)
    signs = np.empty((m, width), np.int64)
    for column in range(width):
        # Draw a rank among the variables still free, then step over those already taken.
        drawn = rng.integers(1, n - column + 1, m)
        for taken in np.sort(variables[:, :column]).T:
            drawn += drawn >= taken
        variables[:, column], signs[:, column] = drawn, rng.choice([-1, 1], m)
    return Formula.from_literals(n, (signs * variables).ravel(), np.full(m, width))


def overlapping_formula(
    m: int, width: int, rng: np.random.Generator, *, own: int = 3, pool: int = 12
) -> Formula:
    """m clauses that share all but `own` literals, which are drawn from `pool` variables.

    One more shared literal adds a variable and halves the density, and leaves the overlap alone.

    >>> formula = overlapping_formula(20, 30, np.random.default_rng(1))
    >>> formula.n, formula.m
    (39, 20)
    """
    own = min(own, width)
    different = random_formula(pool, m, own, rng).literals.reshape(m, own)
    shared = np.tile(pool + 1 + np.arange(width - own), (m, 1))
    literals = np.hstack([different, shared]).ravel()
    return Formula.from_literals(pool + width - own, literals, np.full(m, width))


@dataclass(frozen=True)
class OutOfReach:
    """A count that would take too long, and why."""

    reason: str
