"""Weights for a typed formula: `rain=0.3, flood=1/100`."""

import re
from dataclasses import replace
from fractions import Fraction

from .dnf import Formula
from .errors import InputError
from .numerals import parse_number


def parse_weights(text: str) -> dict[str, Fraction]:
    """Each named variable's chance of being true."""
    weights: dict[str, Fraction] = {}
    for entry in re.findall(r"[^\s,;，；]+", re.sub(r"\s*=\s*", "=", text)):
        name, _, number = entry.partition("=")
        if not (name and number):
            raise InputError(f"“{entry[:40]}” should be a variable and its chance, such as x1=0.3.")
        if name in weights:
            raise InputError(f"“{name[:40]}” has two weights.")
        weights[name] = parse_number(number)
        if not 0 <= weights[name] <= 1:
            raise InputError(f"The weight in “{entry[:40]}” is not a chance between 0 and 1.")
    return weights


def with_weights(formula: Formula, text: str) -> Formula:
    """The same clauses, with the weights that `text` gives.

    >>> with_weights(Formula.from_clauses(2, [[1, -2]]), "x2 = 1/3").weights
    {2: Fraction(1, 3)}
    """
    weights = {_variable(formula, name): chance for name, chance in parse_weights(text).items()}
    weighted = Formula.from_literals(formula.n, formula.literals, formula.widths, weights=weights)
    return replace(weighted, names=formula.names)


def _variable(formula: Formula, name: str) -> int:
    if formula.names:
        if name in formula.names:
            return formula.names.index(name) + 1
    elif (match := re.fullmatch(r"[xX]_?([1-9][0-9]{0,17})", name)) and int(match[1]) <= formula.n:
        return int(match[1])
    raise InputError(f"“{name[:40]}” has a weight, but is not a variable of the formula.")
