"""Pictures that the experiments of this page share."""

from collections.abc import Sequence

import numpy as np

from core import partitions
from core.arrays import Floats, Ints
from core.graphs import Graph
from lab import Axis, Chart, Label, Line, Mark, Picture, Points, cloud
from lab.marks import GROUP_COLOURS

MOST_DOTS = 300
MOST_IN_A_PLANE = 180
MOST_PIXELS = 250


def matrix(
    graph: Graph, order: Ints | None = None, *, layer: str | None = None, until: str | None = None
) -> Picture:
    """The adjacency matrix in the unit square. Black is an edge, or a patch dense with them."""
    shares = partitions.adjacency_picture(graph, order, pixels=MOST_PIXELS)
    # Averages differ little, so their greys are stretched.
    black = np.quantile(shares[shares > 0], 0.98) if shares.any() else 1
    white = min(np.quantile(shares, 0.02), black / 2)
    return Picture(
        (black - shares) / (black - white), extent=(0, 1, 0, 1), layer=layer, until=until
    )


def strip(groups: Ints, layer: str, *, below: bool = False) -> Picture:
    """The group of each column, along a matrix. A negative group is left blank."""
    shown = groups[:: len(groups) // 600 + 1]
    colours = np.where(shown < 0, 0, 1 + shown % len(GROUP_COLOURS))
    extent = (0, 1, -0.1, -0.02) if below else (0, 1, 1.02, 1.1)
    return Picture(colours[None], palette=(None, *GROUP_COLOURS), extent=extent, layer=layer)


def matrix_chart(
    marks: Sequence[Mark | None], title: str, *, width: float = 1, bottom: float = 0
) -> Chart:
    return Chart(Axis("", 0, 1), Axis("", bottom, 1.1), marks, title=title, equal=True, width=width)


def dots(
    x: Axis, y: Axis, points: Floats, groups: Ints, layer: str, size: float = 7
) -> Points | Picture:
    """Rows (x, y) in their groups' colours. Those beyond the axes are drawn at the edge."""
    low, high = np.array([(x.low, y.low), (x.high, y.high)])
    margin = 0.01 * (high - low) * [not x.log, not y.log]
    inside = np.clip(points, low + margin, high - margin)
    if len(points) > MOST_DOTS:
        return cloud(x, y, inside, groups=groups, layer=layer)
    return Points(*inside.T, size=size, groups=groups, layer=layer)


def plane_chart(points: Floats, groups: Ints, title: str, layer: str | None) -> Chart:
    """The first of the points, scaled to fill a square without axes."""
    shown, side = points[:MOST_IN_A_PLANE], Axis("", -1.05, 1.05)
    marks = [
        Points(*shown.T / np.abs(shown).max(), groups=groups[: len(shown)], layer=layer),
        Label(0, 0, "?", until=layer) if layer else None,
    ]
    return Chart(side, side, marks, title=title, equal=True)


def guessing(accuracy: float) -> Line:
    return Line(y=accuracy, label="guessing", label_at=0.9)
