"""DNF formulas, typed or in a DIMACS file."""

import re

from ..dnf import Formula
from ..errors import InputError
from .dimacs import parse_dimacs
from .formula_text import Parsed, normalise
from .phrases import counted, sentence
from .reading import Reading
from .text import decode
from .typed_formula import parse_typed

PREVIEW_CLAUSES = 5

# A header, or a line that starts with two integers or holds just one.
_DIMACS_LINE = re.compile(r"^ *+(?:p ++[dc]nf\b|[+-]?\d++(?: *+$|[ ,;]++[+-]?\d))", re.M | re.I)


def parse_formula(text: str) -> Formula:
    """A typed formula, with `& | !`, `∧ ∨ ¬` or `and or not`.

    If the variables are all of the form x1, x2, …, the highest number says how many there are.

    >>> print(parse_formula("x1 & !x2 | x3"))
    (x1 ∧ ¬x2) ∨ x3
    >>> print(parse_formula("rain and not umbrella or flood"))
    (rain ∧ ¬umbrella) ∨ flood
    """
    return parse_typed(normalise(text)).formula


def read_formula(data: bytes) -> Reading[Formula]:
    r"""A DIMACS file, with or without weights, or a typed formula.

    >>> read_formula(b"p dnf 3 2\n1 -1 0\n2 2 3 0\n").summary
    '3 variables (2 used), 1 clause of 2 literals; left out 1 clause that can never hold.'
    """
    text = normalise(decode(data))
    if not text.strip():
        raise InputError("The file is empty.")
    parsed = parse_dimacs(text) if _DIMACS_LINE.search(text) else parse_typed(text)
    formula = parsed.formula
    rows = [(str(i + 1), formula.clause_text(i)) for i in range(min(formula.m, PREVIEW_CLAUSES))]
    return Reading(formula, _summary(parsed), (("Clause", "Literals"), *rows))


def _summary(parsed: Parsed) -> str:
    formula = parsed.formula
    size = counted(formula.n, "variable")
    if (used := len(formula.used_variables)) < formula.n:
        size += f" ({used:,} used)"
    size += f", {counted(formula.m, 'clause')}"
    if formula.m:
        least, most = int(formula.widths.min()), int(formula.widths.max())
        size += " of " + f"{least:,} to " * (least < most) + counted(most, "literal")
    remarks = [size, *parsed.remarks]
    if impossible := parsed.clauses_written - formula.m:
        remarks.append(f"left out {counted(impossible, 'clause')} that can never hold")
    if formula.weights:
        remarks.append(f"{counted(len(formula.weights), 'weight')}, so the count is a probability")
    return sentence(remarks)
