"""Formulas as people type them: `x1 & !x2 | x3`, `(a ∧ ¬b) ∨ c`, `a and not b or c`."""

import re
from typing import NoReturn

from ..dnf import MAX_VARIABLES, Formula
from ..errors import InputError
from .formula_text import Parsed, line_at

MAX_CHARACTERS = 2_000_000
MAX_DEPTH = 50

_SPELLINGS = {
    "and": r"& && ∧ ⋀ /\ * · and \land \wedge",
    "or": r"| || ∨ ⋁ \/ + or \lor \vee",
    "not": r"! ¬ ~ - not \lnot \neg",
    "(": "( [",
    ")": ") ]",
    "true": "true",
    "false": "false",
}
_MEANING = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split()}
_TOKEN = re.compile(r"&&|\|\||/\\|\\/|\\?\w+|\S")
_NUMBERED = re.compile(r"[xX]_?([1-9][0-9]{0,17})")

type Clauses = list[list[int]]


def parse_typed(text: str) -> Parsed:
    """NOT binds tightest and OR loosest. Brackets may group anything that stays a DNF."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"A typed formula can have up to {MAX_CHARACTERS:,} characters; use a DIMACS file."
        )
    parser = _Parser(text)
    clauses = parser.disjunction(depth=0)
    if parser.word:
        parser.refuse("expected AND or OR")

    names = list(parser.variables)
    numbers = [int(match[1]) for name in names if (match := _NUMBERED.fullmatch(name))]
    if not names or len(numbers) < len(names):
        return Parsed(Formula.from_clauses(len(names), clauses, names=names), len(clauses))
    if (n := max(numbers)) > MAX_VARIABLES:
        raise InputError(f"The variable x{n} is past the limit of {MAX_VARIABLES:,} variables.")
    numbered = [[numbers[j - 1] if j > 0 else -numbers[-j - 1] for j in row] for row in clauses]
    return Parsed(Formula.from_clauses(n, numbered), len(clauses))


class _Parser:
    """Recursive descent. Each rule returns the clauses of what it read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.finditer(text)
        self.variables: dict[str, int] = {}
        self.advance()

    def advance(self) -> None:
        token = next(self.tokens, None)
        self.word, self.position = (token[0], token.start()) if token else ("", len(self.text))

    def accept(self, meaning: str) -> bool:
        if found := _MEANING.get(self.word.lower()) == meaning:
            self.advance()
        return found

    def disjunction(self, depth: int) -> Clauses:
        clauses = self.conjunction(depth)
        while self.accept("or"):
            clauses += self.conjunction(depth)
        return clauses

    def conjunction(self, depth: int) -> Clauses:
        start, factors = self.position, [self.negation(depth)]
        while self.accept("and"):
            factors.append(self.negation(depth))
        if len(factors) == 1:
            return factors[0]
        if any(len(factor) > 1 for factor in factors):
            self.refuse_at(start, "an OR inside an AND is not a DNF; multiply it out")
        return [[literal for (clause,) in factors for literal in clause]] if all(factors) else []

    def negation(self, depth: int) -> Clauses:
        start, negated = self.position, False
        while self.accept("not"):
            negated = not negated
        clauses = self.atom(depth)
        if not negated:
            return clauses
        if len(clauses) != 1 or len(clauses[0]) != 1:
            self.refuse_at(start, "in a DNF, NOT applies to one variable; use De Morgan's laws")
        return [[-clauses[0][0]]]

    def atom(self, depth: int) -> Clauses:
        if self.accept("("):
            if depth == MAX_DEPTH:
                self.refuse_at(self.position, f"brackets can go {MAX_DEPTH} deep at most")
            clauses = self.disjunction(depth + 1)
            if not self.accept(")"):
                self.refuse("expected AND, OR or a closing bracket")
            return clauses
        if self.accept("true"):
            return [[]]
        if self.accept("false"):
            return []
        if not self.word.isidentifier() or self.word.lower() in _MEANING:
            self.refuse("expected a variable such as x1")
        variable = self.variables.setdefault(self.word, len(self.variables) + 1)
        self.advance()
        return [[variable]]

    def refuse(self, expectation: str) -> NoReturn:
        found = f"found “{self.word[:30]}”" if self.word else "the formula ends"
        self.refuse_at(min(self.position, len(self.text.rstrip())), f"{expectation}, but {found}")

    def refuse_at(self, position: int, cause: str) -> NoReturn:
        column = position - self.text.rfind("\n", 0, position)
        raise InputError(f"Line {line_at(self.text, position)}, character {column}: {cause}.")
