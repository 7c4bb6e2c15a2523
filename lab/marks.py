"""What a chart is made of. The type of a mark fixes its look, the same on every page.

Coordinates are numbers or arrays, or an `Exp` of them, in the units of the axes.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from core.arrays import Numeric
from core.estimates import Estimate

type Colour = Literal[
    "ink", "blue", "red", "green", "purple", "orange", "sky", "brown", "grey", "faint"
]
type Shape = Literal["circle", "diamond", "square", "triangle-up", "x", "star", "circle-open"]
type Style = Literal["solid", "dashed", "dotted"]

# For groups of points, and for the bounds of a chart in turn.
GROUP_COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "purple", "red", "sky", "brown")
GROUP_SHAPES: tuple[Shape, ...] = ("circle", "diamond", "square", "triangle-up", "x")
BOUND_COLOURS: tuple[Colour, ...] = ("red", "green", "purple", "orange", "brown", "sky")


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    # It shows from the reveal of `layer` (always, if None) until the reveal of `until`.
    layer: str | None = None
    until: str | None = None
    colour: Colour | None = None
    # Where its label would best sit: 0 at its first visible point, 1 at its last.
    label_at: float = 0.75


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    """A thin solid line that claims nothing: one run's trace, a walker's path, an outline."""

    x: Numeric
    y: Numeric
    label: str = ""
    _: KW_ONLY
    # Holds each value until the next x.
    steps: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Exact(Curve):
    """The true value: a solid line."""

    layer: str | None = "exact"


@dataclass(frozen=True, eq=False, kw_only=True)
class Limit(Curve):
    """A limit law, an approximation or a slope: dotted. Its label should say which."""

    layer: str | None = "limit"


@dataclass(frozen=True, eq=False, kw_only=True)
class Bound(Curve):
    """What a theorem promises: dashed, and grey where its conditions fail."""

    # The exact values at the same x, which the tests hold it to. None only if none can be had.
    truth: Numeric | None
    side: Literal["upper", "lower"] = "upper"
    holds: Numeric = True
    # The condition, to follow the label: "needs δ ≤ 1".
    why: str = ""
    layer: str | None = "bound"


@dataclass(frozen=True, eq=False)
class Simulated(Mark):
    """Dots with 95% intervals. On a log axis, no hits is drawn as an upper limit."""

    x: Numeric
    estimate: Estimate
    label: str = "simulated"
    _: KW_ONLY
    # The exact values at the same x, which the tests hold it to. None only if none can be had.
    truth: Numeric | None
    shape: Shape = "circle"
    # Grey where the interval cannot be trusted, for the reason `why`.
    holds: Numeric = True
    why: str = ""
    layer: str | None = "simulated"


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """Dots without intervals: data, vertices, or values measured without chance."""

    x: Numeric
    y: Numeric
    label: str = ""
    _: KW_ONLY
    # Diameters in pixels.
    size: Numeric = 8
    shape: Shape = "circle"
    # Either a small integer for each point, told apart by colour and shape, or a shade in [0, 1].
    groups: Numeric | None = None
    shades: Numeric | None = None
    # Written on each point that is large enough, else above it.
    names: Sequence[str] | None = None
    # The `Vertices` parameter to which a click on point i adds i, or from which it removes it.
    toggles: str | None = None
    # Values that y must equal, which the tests hold it to.
    truth: Numeric | None = None


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The area between two curves."""

    x: Numeric
    low: Numeric
    high: Numeric
    label: str = ""


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    """Bars centred on x; by default they touch, as in a histogram."""

    x: Numeric
    y: Numeric
    label: str = ""
    _: KW_ONLY
    width: Numeric | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(Mark):
    """A line across the chart, at one x or at one y."""

    x: Numeric | None = None
    y: Numeric | None = None
    label: str = ""
    style: Style = "solid"


@dataclass(frozen=True, eq=False)
class Segments(Mark):
    """Lines from each row (x, y) of `starts` to that of `ends`. Arrows need equal scales."""

    starts: Numeric
    ends: Numeric
    _: KW_ONLY
    width: float = 1.5
    arrows: bool = False


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text centred on a point."""

    x: Numeric
    y: Numeric
    text: str


@dataclass(frozen=True, eq=False)
class Picture(Mark):
    """A raster, first row on top: brightness in [0, 1], or integers that index `palette`."""

    pixels: Numeric
    _: KW_ONLY
    # None is transparent.
    palette: Sequence[Colour | Literal["white", "black"] | None] | None = None
    # (left, right, bottom, top); by default it fills the chart.
    extent: tuple[float, float, float, float] | None = None
    # Sent as JPEG, which is smaller and quicker.
    photo: bool = False
