"""DIMACS files: `p dnf VARIABLES CLAUSES`, then clauses of signed integers, each closed by 0.

A line that starts with `c` is a comment. `w 3 1/4`, `w 3 0.25` and `c p weight 3 0.25 0` all give
variable 3 the chance 1/4 of being true; with −3 they give its chance of being false.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

import numpy as np

from ..arrays import Ints
from ..dnf import MAX_VARIABLES, Formula
from ..errors import InputError
from ..numerals import parse_number
from ..progress import checkpoint
from .formula_text import Parsed, line_at

MAX_CLAUSES = 5_000_000
MAX_LITERALS = 30_000_000

# These match from the line break before a line, which is much quicker to search for than `^`.
_WORDED_LINE = re.compile(r"\n *+([A-Za-z%].*)")
_HEADER = re.compile(r"p +([dc]nf) +([0-9]{1,18}) +([0-9]{1,18})(?: +0)?", re.I)
_WEIGHT = re.compile(r"(?:w|c +p +weight) +([+-]?[0-9]{1,9}) +([^ /]+(?: */ *\S+)?)(?: +0)?", re.I)
_INTEGERS = re.compile(r"(?:[ \n]*+[+-]?+[0-9]{1,9}+(?=[ \n]))*+[ \n]*+")
# Some benchmark collections end every file like this.
_TRAILER = re.compile(r"\n% *+\n\s*+0\s*+\Z")


def parse_dimacs(text: str) -> Parsed:
    """Clauses may share a line or span several, if there is a header to check their number by."""
    preamble = _Preamble()
    # What is left is the clauses, on their own lines. Line k follows the kth line break.
    body = preamble.extract(_TRAILER.sub("\n", f"\n{text}\n"))
    numbers = _integers(body)
    if len(numbers) and numbers[-1] != 0:
        numbers = np.append(numbers, 0)
        preamble.remarks.append("the last clause has no closing 0, so the file may be cut short")
    ends = np.flatnonzero(numbers == 0)
    if len(ends) > MAX_CLAUSES or len(numbers) - len(ends) > MAX_LITERALS:
        raise InputError(
            f"The file is over the limit of {MAX_CLAUSES:,} clauses or {MAX_LITERALS:,} literals."
        )

    n = preamble.variables if preamble.header_line else MAX_VARIABLES
    limit = "the header declares" if preamble.header_line else "the limit is"
    if (beyond := np.abs(numbers) > n).any():
        index = int(beyond.argmax())
        _refuse(_line_of(body, index), f"variable {abs(numbers[index])} is used, but {limit} {n:,}")
    for literal, (_, line) in preamble.weights.items():
        if abs(literal) > n:
            _refuse(line, f"variable {abs(literal)} has a weight, but {limit} {n:,}")
    if not preamble.header_line:
        _refuse_open_line(body)
        n = max([int(np.abs(numbers).max(initial=0)), *map(abs, preamble.weights)])
        preamble.remarks.append("no “p dnf” header, so the highest variable is taken as the last")
    elif len(ends) != preamble.clauses:
        mismatch = f"the header declares {preamble.clauses:,} clauses, but there are {len(ends):,}"
        if len(ends) < preamble.clauses:
            _refuse_open_line(body, f", and {mismatch}")
        _refuse(preamble.header_line, mismatch)

    widths = np.diff(ends, prepend=-1) - 1
    if not widths.all():
        preamble.remarks.append("a lone 0 is an empty clause, so the formula always holds")
    formula = Formula.from_literals(n, numbers[numbers != 0], widths, weights=preamble.chances())
    return Parsed(formula, len(ends), tuple(dict.fromkeys(preamble.remarks)))


@dataclass
class _Preamble:
    """What the lines that start with a word say, wherever they stand."""

    header_line: int = 0
    variables: int = 0
    clauses: int = 0
    # For each literal, its weight and the line that gave it.
    weights: dict[int, tuple[Fraction, int]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def extract(self, text: str) -> str:
        """Takes those lines in, and returns the text with them blank."""
        line = position = 0

        def take(match: re.Match[str]) -> str:
            nonlocal line, position
            line, position = line + text.count("\n", position, match.end()), match.end()
            checkpoint(position / len(text))
            self._take(match[1].rstrip(), line)
            return "\n"

        return _WORDED_LINE.sub(take, text)

    def _take(self, content: str, line: int) -> None:
        words = content.lower().split(maxsplit=3)
        if words[0] == "p":
            self._take_header(content, line)
        elif words[0] == "w" or words[:3] == ["c", "p", "weight"]:
            self._take_weight(content, line)
        elif words[:2] == ["c", "ind"] or words[:3] == ["c", "p", "show"]:
            self.remarks.append("the file's projection is ignored, and all variables are counted")
        elif content[0] not in "cC%":
            _refuse(line, f"“{content[:30]}” is no clause, header, weight or comment (c …)")

    def _take_header(self, content: str, line: int) -> None:
        if self.header_line:
            _refuse(line, f"a second header, after the one on line {self.header_line}")
        if not (header := _HEADER.fullmatch(content)):
            _refuse(line, f"the header should be “p dnf VARIABLES CLAUSES”, not “{content[:40]}”")
        self.header_line, self.variables, self.clauses = line, int(header[2]), int(header[3])
        if self.variables > MAX_VARIABLES:
            _refuse(line, f"{self.variables:,} variables are over the limit of {MAX_VARIABLES:,}")
        if self.clauses > MAX_CLAUSES:
            _refuse(line, f"{self.clauses:,} clauses are over the limit of {MAX_CLAUSES:,}")
        if header[1].lower() == "cnf":
            self.remarks.append("the header says cnf, but the file is read as a DNF, an OR of ANDs")

    def _take_weight(self, content: str, line: int) -> None:
        if not (parts := _WEIGHT.fullmatch(content)) or not (literal := int(parts[1])):
            _refuse(line, f"a weight should look like “w 3 1/4”, not “{content[:40]}”")
        try:
            weight = parse_number(parts[2])
        except InputError as error:
            _refuse(line, str(error).removesuffix("."))
        if not 0 <= weight <= 1:
            _refuse(line, f"a weight is a chance, from 0 to 1, and {parts[2]} is not")
        earlier, earlier_line = self.weights.setdefault(literal, (weight, line))
        if earlier != weight:
            _refuse(line, f"literal {literal} was given another weight on line {earlier_line}")

    def chances(self) -> dict[int, Fraction]:
        """Each weighted variable's chance of being true."""
        chances = {literal: weight for literal, (weight, _) in self.weights.items() if literal > 0}
        for literal, (weight, line) in self.weights.items():
            if literal > 0:
                continue
            if -literal not in chances:
                chances[-literal] = 1 - weight
                self.remarks.append("a weight on −j is read as the chance that j is false")
            # Programs print the two with six digits, or as doubles.
            elif abs(chances[-literal] + weight - 1) > 1e-6:
                _refuse(line, f"the weights of {-literal} and {literal} do not add up to 1")
        return chances


def _integers(body: str) -> Ints:
    valid = _INTEGERS.match(body)
    if valid and valid.end() < len(body):
        word = re.split(r"[ \n]", body[valid.end() : valid.end() + 30])[0]
        cause = f"“{word}” is not a literal; a clause is integers between spaces, as in “1 -2 0”"
        _refuse(line_at(body, valid.end()) - 1, cause)
    return np.zeros(0, np.int32) if body.isspace() else np.fromstring(body, np.int32, sep=" ")


def _line_of(body: str, index: int) -> int:
    """The line that holds the integer with this index."""
    blank = np.frombuffer(body.encode(), np.uint8) <= ord(" ")
    return line_at(body, int(np.flatnonzero(blank[:-1] & ~blank[1:])[index]) + 1) - 1


def _refuse_open_line(body: str, context: str = "") -> None:
    """Refuses the first line of literals that does not end in 0, if there is one."""
    for line, content in enumerate(body.split("\n")):
        if content.strip() and int(content.rsplit(maxsplit=1)[-1]) != 0:
            _refuse(line, f"the clause is not closed by 0{context}")


def _refuse(line: int, cause: str) -> NoReturn:
    raise InputError(f"Line {line}: {cause}.")
