"""Numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

from .errors import InputError

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?"
_NUMERAL = re.compile(rf"({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?", re.IGNORECASE | re.ASCII)
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_POWER_OF_TEN = re.compile(r"(?:^|\s*[x×*]\s*)10\^")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")


def parse_number(text: str) -> Fraction:
    """The exact value of a decimal, a fraction or a percentage.

    >>> {parse_number(text) for text in ["0.04", "4e-2", "1/25", "4%", "4 × 10⁻²"]}
    {Fraction(1, 25)}
    """
    # NFKC turns the full-width digits of a Chinese keyboard into ASCII.
    plain = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text))
    plain = _POWER_OF_TEN.sub(lambda power: "e" if power.start() else "1e", plain.strip())
    plain = plain.replace("−", "-")
    if _GROUPED.fullmatch(plain):
        plain = plain.replace(",", "")
    match = _NUMERAL.fullmatch(plain) if len(plain) <= 100 else None
    if not match:
        raise InputError(f"“{text[:40]}” is not a number such as 0.04, 4e-2, 1/25 or 4%.")
    numerator, denominator, percent = match.groups()
    divisor = Fraction(denominator or (100 if percent else 1))
    if divisor == 0:
        raise InputError(f"“{text}” divides by zero.")
    return Fraction(numerator) / divisor
