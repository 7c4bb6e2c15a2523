"""What the two notations for formulas have in common."""

import re
import unicodedata
from dataclasses import dataclass

from ..dnf import Formula

_PLAIN = {"\t": " ", "\f": " ", "\v": " ", "−": "-", "–": "-", "\ufeff": "", "\u200b": ""}


@dataclass(frozen=True, eq=False)
class Parsed:
    """A formula, and what its reader should be told."""

    formula: Formula
    # Counting those that can never hold, which the formula leaves out.
    clauses_written: int
    remarks: tuple[str, ...] = ()


def normalise(text: str) -> str:
    """The same lines, with plain spaces, digits and minus signs, and no `#` comments."""
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    for fancy, plain in _PLAIN.items():
        text = text.replace(fancy, plain)
    return re.sub(r"#.*", "", text)


def line_at(text: str, position: int) -> int:
    """The number of the line that holds this position, counting from 1."""
    return text.count("\n", 0, position) + 1
