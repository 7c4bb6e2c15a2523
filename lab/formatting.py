"""Values as people read them, in plain text or in TeX."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from core.estimates import Estimate, Negligible
from core.logspace import Exp, log

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_LISTED = 8


class Unrounded(float):
    """A number that the user chose, and so is repeated with its digits."""


def show(value: Any, style: str = "") -> str:
    """`style` is a count of significant digits (3 if none), "%", or "bound" for one on a chance.

    >>> show(2.818e-7, "2"), show(141_923.5, "2"), show(0.99996), show(0.25, "%"), show(1769)
    ('2.8 × 10⁻⁷', '140,000', '0.99996', '25%', '1,769')
    >>> show(2.73, "bound"), show(Negligible()), show(-0.9998, "2")
    ('2.73 (says nothing here)', 'below 10⁻¹⁰', '−0.9998')
    """
    if value is None:
        return "—"
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Estimate):
        low, high = value.interval()
        no_hits = _is_zero(value.value) and _is_zero(low) and not _is_zero(high)
        return f"below {show(high, style)}" if no_hits else show(value.value, style)
    if isinstance(value, Negligible):
        return f"below {show(value.LIMIT)}"
    if isinstance(value, Mapping):
        pairs = islice(value.items(), _MOST_LISTED + 1)
        return show([f"{name} ({show(each, style)})" for name, each in pairs])
    if isinstance(value, list | tuple) or np.ndim(value):
        shown = [show(each, style) for each in value[:_MOST_LISTED]]
        if len(value) and np.ndim(value[0]):
            shown = [f"({each})" for each in shown]
        return ", ".join(shown + ["…"] * (len(value) > _MOST_LISTED)) or "none"
    if style == "bound":
        return show(value) + " (says nothing here)" * bool(value >= 1)
    if style == "%":
        return _number(value * 100.0, 3, never=100) + "%"
    if isinstance(value, int | np.integer) and abs(int(value)) < 10**15 and not style:
        return f"{value:,}".replace("-", "−")
    return _number(value, int(style or (6 if isinstance(value, Unrounded) else 3)), never=1)


def show_interval(estimate: Estimate, style: str = "") -> str:
    low, high = estimate.interval()
    return f"{show(low, style)} to {show(high, style)}"


def as_tex(text: str) -> str:
    r"""What `show` wrote, for use inside a formula.

    >>> print(as_tex("2.8 × 10⁻⁷"), as_tex("1,769"), as_tex("below 4%"))
    2.8 \times 10^{-7} 1{,}769 \text{below }4\%
    """
    text = re.sub(r"[\\{}$&#^_~]", "", text)
    text = re.sub(r" ?[A-Za-z][A-Za-z ]*", lambda words: rf"\text{{{words[0]}}}", text)
    plain_digits = {raised: chr(plain) for plain, raised in _SUPERSCRIPTS.items()}
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"^{{{power[0].translate(plain_digits)}}}", text)
    text = re.sub(r"(?<=\d),(?=\d)", "{,}", text)
    signs = {"×": r"\times", "%": r"\%", "−": "-", "∞": r"\infty", "…": r"\dots", " (": r"\ ("}
    for sign, command in signs.items():
        text = text.replace(sign, command)
    return text


def _is_zero(value: Any) -> bool:
    return bool(value.log == -math.inf if isinstance(value, Exp) else value == 0)


def _number(value: Any, digits: int, *, never: int) -> str:
    """Rounded, with more digits where fewer would make "almost always" read as "always"."""
    if isinstance(value, Fraction):
        value = Exp(log(value.numerator) - log(value.denominator)) if value > 0 else float(value)
    if isinstance(value, int) and value > 0:
        value = Exp(log(value))
    if _is_zero(value):
        return "0"
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    if not exponent:
        return mantissa.replace("inf", "∞").replace("-", "−")
    if not -4 <= int(exponent) < 7:
        mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
        power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
        return power if mantissa == "1" else f"{mantissa} × {power}".replace("-", "−")
    rounded = float(f"{mantissa}e{exponent}")
    if abs(rounded) == never and never - abs(float(value)) > 1e-9 * never:
        return _number(value, digits + 1, never=never)
    return f"{rounded:,.12g}".replace("-", "−")
