"""The kinds of parameter. Each has one text form, for links and the command line alike."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from core.errors import InputError
from core.numerals import parse_number

from .rules import Rule, apply, needs
from .stops import round_stops

type Values = Mapping[str, Any]


class Setting(NamedTuple):
    """A value, its text form, and what had to be changed to bring it within range."""

    value: Any
    text: str
    adjustment: str = ""


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    label: str
    _: KW_ONLY
    default: Any
    # The control shows only while this holds. The function receives a value all the same.
    when: Rule[bool] = True

    kind: ClassVar[str]

    @property
    def needs(self) -> set[str]:
        return needs(self.default, self.when)

    def encode(self, value: Any) -> str:
        return str(value)

    def read(self, text: str, values: Values) -> Setting:
        """Checks `text`, given the values that it depends on. Raises `InputError`."""
        raise NotImplementedError

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        """What the browser needs to draw the control."""
        return {}


@dataclass(frozen=True, eq=False)
class Real(Parameter):
    """A number with a slider. Typed values may fall between its stops."""

    low: Rule[float]
    high: Rule[float]
    _: KW_ONLY
    log: bool = False
    # The distance between stops, where about 100 would be too many.
    step: float = 0
    # The part of the range that the slider covers, as (low, high), where not all is of interest.
    focus: Callable[..., tuple[float, float]] | None = None
    # Keeps its place along the slider, rather than its value, when its range moves.
    follows: bool = False

    kind = "slider"

    @property
    def needs(self) -> set[str]:
        return super().needs | needs(self.low, self.high, self.focus)

    def encode(self, value: Any) -> str:
        return repr(float(value) + 0.0).removesuffix(".0")

    def limits(self, values: Values) -> tuple[float, float]:
        return apply(self.low, values), apply(self.high, values)

    def stops(self, values: Values) -> Sequence[float]:
        low, high = self.limits(values)
        ends = apply(self.focus, values) or (low, high)
        first, last = (self._typed(min(max(end, low), high)) for end in ends)
        return round_stops(first, last, log=self.log, unit=self.step)

    def read(self, text: str, values: Values) -> Setting:
        if self.follows and text.startswith("~"):
            stops = self.stops(values)
            share = min(abs(parse_number(text[1:])), Fraction(1))
            return self._setting(stops[round(share * (len(stops) - 1))])
        exact = parse_number(text)
        number = float(exact) if abs(exact) < 1e300 else math.inf if exact > 0 else -math.inf
        low, high = self.limits(values)
        if low <= number <= high:
            return self._exactly(number)
        limit, rule, most = (low, self.low, "least") if number < low else (high, self.high, "most")
        if not callable(rule):
            raise InputError(f"{text} is not between {self.encode(low)} and {self.encode(high)}.")
        return self._setting(limit, f"the {most} that the other settings allow")

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        stops = self.stops(values)
        at = min(range(len(stops)), key=lambda index: abs(stops[index] - setting.value))
        control = {"stops": [self.encode(stop) for stop in stops], "at": at}
        if self.follows:
            held = f"~{at / max(len(stops) - 1, 1):.4g}"
            control |= {"held": held, "follows": sorted(self.needs)}
        return control

    def _typed(self, number: float) -> float:
        return float(number)

    def _exactly(self, number: float) -> Setting:
        return self._setting(number)

    def _setting(self, number: float, adjustment: str = "") -> Setting:
        return Setting(self._typed(number), self.encode(self._typed(number)), adjustment)


@dataclass(frozen=True, eq=False)
class Integer(Real):
    """A whole number; with `step`, a multiple of it."""

    _: KW_ONLY
    step: int = 1

    def encode(self, value: Any) -> str:
        return str(int(value))

    def _typed(self, number: float) -> int:
        return self.step * round(number / self.step)

    def _exactly(self, number: float) -> Setting:
        if number % self.step:
            wanted = "a whole number" if self.step == 1 else f"a multiple of {self.step}"
            raise InputError(f"{number:.15g} is not {wanted}.")
        return self._setting(number)


@dataclass(frozen=True, eq=False)
class Choice(Parameter):
    """One of a few options, given as {name in links: label}."""

    options: Mapping[str, str]

    kind = "choice"

    def read(self, text: str, values: Values) -> Setting:
        if text not in self.options:
            raise InputError(f"“{text[:40]}” is not one of {', '.join(self.options)}.")
        return Setting(text, text)

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        return {"options": list(self.options.items())}


@dataclass(frozen=True, eq=False)
class Switch(Parameter):
    kind = "switch"

    def encode(self, value: Any) -> str:
        return "1" if value else "0"

    def read(self, text: str, values: Values) -> Setting:
        on = text.lower() in ("1", "true", "on", "yes")
        if not on and text.lower() not in ("0", "false", "off", "no"):
            raise InputError(f"“{text[:40]}” is neither 1 (on) nor 0 (off).")
        return Setting(on, self.encode(on))


@dataclass(frozen=True, eq=False)
class Vertices(Parameter):
    """A sorted tuple of vertices below `count`, typed or clicked (see `Points.toggles`)."""

    count: Rule[int]

    kind = "text"

    @property
    def needs(self) -> set[str]:
        return super().needs | needs(self.count)

    def encode(self, value: Any) -> str:
        return ",".join(map(str, sorted(value)))

    def read(self, text: str, values: Values) -> Setting:
        words = re.findall(r"[^\s,，{}]+", text)
        if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
            raise InputError(f"“{text[:40]}” is not a list of vertices such as 0,1,5.")
        asked, count = set(map(int, words)), apply(self.count, values)
        kept = tuple(sorted(vertex for vertex in asked if vertex < count))
        adjustment = f"since the last vertex is {count - 1}" if len(kept) < len(asked) else ""
        return Setting(kept, self.encode(kept), adjustment)


@dataclass(frozen=True, eq=False)
class Text(Parameter):
    """Short text, such as a formula, which `check` accepts or refuses with an `InputError`."""

    _: KW_ONLY
    check: Callable[[str], object] = str

    kind = "text"
    longest: ClassVar[int] = 2000

    def read(self, text: str, values: Values) -> Setting:
        if len(text) > self.longest:
            raise InputError(f"That is over {self.longest:,} characters: upload it as a file.")
        self.check(text)
        return Setting(text, text)


@dataclass(frozen=True, eq=False)
class Matrix(Text):
    """A small matrix, edited cell by cell. As text, spaces part its cells and `;` its rows."""

    _: KW_ONLY
    square: bool = False

    kind = "matrix"

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        rows = [row.replace(",", " ").split() for row in re.split(r"[;\n]", setting.text)]
        return {"cells": [row for row in rows if row], "square": self.square}
