"""Charts: marks on a pair of axes whose ranges the experiment fixes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats, Numeric
from core.logspace import Exp, log

from .marks import Mark


@dataclass(frozen=True, eq=False)
class Axis:
    """An axis from `low` to `high`, which may be an `Exp` on a log axis. No title, no axis."""

    title: str
    low: Numeric
    high: Numeric
    _: KW_ONLY
    log: bool = False
    # It measures a chance, so an upper bound of 1 or more says nothing.
    chance: bool = False
    percent: bool = False
    # Ticks only at whole numbers, or only at these places.
    whole: bool = False
    ticks: Mapping[float, str] | None = None

    def place(self, values: Numeric) -> Floats:
        """Where values fall along the axis. A log axis holds exponents, which never underflow."""
        if self.log:
            positive = values if isinstance(values, Exp | int) else np.maximum(values, 0)
            return np.array(log(positive) / math.log(10), ndmin=1)
        return np.atleast_1d(np.asarray(values.value if isinstance(values, Exp) else values, float))

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.place(self.low)[0]), float(self.place(self.high)[0])


@dataclass(frozen=True, eq=False)
class Chart:
    x: Axis
    y: Axis
    # Drawn in order; None is skipped.
    marks: Sequence[Mark | None]
    _: KW_ONLY
    title: str = ""
    # The x of the current setting: a line there, and a dot where it meets each curve.
    cursor: Numeric | None = None
    # The axis along which the experiment's question is answered, where the class's guess is drawn.
    guess: Literal["x", "y"] | None = None
    # One unit is as long on both axes.
    equal: bool = False
    # Its share of the width; or, with `below`, it shares the column of the chart before it.
    width: float = 1
    below: bool = False

    @property
    def drawn(self) -> list[Mark]:
        return [mark for mark in self.marks if mark is not None]


def diagram(
    marks: Sequence[Mark | None], around: Numeric, *, title: str = "", width: float = 1
) -> Chart:
    """A drawing without axes, at equal scales, with room around the rows (x, y) of `around`."""
    low, high = np.min(around, axis=0), np.max(around, axis=0)
    room = 0.09 * (np.max(high - low) or 1)
    x, y = (Axis("", low[i] - room, high[i] + room) for i in range(2))
    return Chart(x, y, marks, title=title, equal=True, width=width)


def picture_chart(
    marks: Sequence[Mark | None], shape: tuple[int, ...], *, title: str = "", width: float = 1
) -> Chart:
    """A chart without axes for pictures of `shape` (rows, columns), a unit to the pixel."""
    x, y = Axis("", 0, shape[1]), Axis("", 0, shape[0])
    return Chart(x, y, marks, title=title, equal=True, width=width)
