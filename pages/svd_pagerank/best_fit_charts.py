"""The pictures of the `best-fit` experiment. Only your line's `angle` is in degrees."""

from dataclasses import replace
from typing import Any

import numpy as np

from core import best_fit
from core.arrays import Floats
from core.stretch import direction
from lab import Axis, Bars, Chart, Curve, Exact, Line, Points, Segments, diagram

ORIGIN = np.zeros(2)


def cloud_chart(
    points: Floats, angle: float, best: float, centred: float | None, regression: float | None
) -> Chart:
    reach, turn = max(np.abs(points).max(), 2.2), np.radians(angle)
    feet = best_fit.feet(points, turn)
    if regression is not None:
        feet = points[:, :1] * (1, np.tan(turn))

    def line(at: float, label: str, through: Floats = ORIGIN, **look: Any) -> Curve:
        x, y = through[:, None] + np.outer(direction(at), [-3 * reach, 3 * reach])
        return replace(Exact(x, y, label, layer="best", label_at=0.9), **look)

    marks = [
        Segments([(-reach, 0), (0, -reach)], [(reach, 0), (0, reach)], colour="faint", width=1),
        Segments(points, feet, colour="red" if regression is None else "purple", width=1),
        line(turn, "yours", colour="blue", layer=None),
        line(best, "v₁"),
        None if regression is None else line(regression, "regression", colour="purple", label_at=0),
        None if centred is None else line(centred, "centred first", points.mean(0), colour="green"),
        Points(*points.T, colour="grey", size=8 if len(points) <= 100 else 5),
    ]
    return diagram(marks, [(-0.9 * reach,) * 2, (0.9 * reach,) * 2])


def sums_chart(points: Floats, angle: float, best: float, regression: float | None) -> Chart:
    degrees = np.union1d(np.arange(0, 181.0, 2), angle)
    fits = best_fit.fit_line(points, np.radians(degrees))
    if regression is None:
        marks = [
            Exact(degrees, fits.total, "their sum", colour="grey", label_at=0.85),
            Exact(degrees, fits.captured, "captured", colour="blue", label_at=0.25),
            Exact(degrees, fits.residual, "residual", colour="red", label_at=0.25),
        ]
    else:
        vertical = best_fit.vertical_residual(points, np.radians(degrees))
        marks = [
            Exact(degrees, fits.residual, "perpendicular", label_at=0.65),
            Exact(degrees, vertical, "vertical", colour="purple", label_at=0.1),
        ]
    lines = [
        Line(x=np.degrees(best), label="v₁", colour="ink", layer="best", label_at=1),
        None
        if regression is None
        else Line(x=np.degrees(regression), colour="purple", layer="best"),
    ]
    x = Axis("Angle of the line", 0, 180, ticks={at: f"{at}°" for at in range(0, 181, 45)})
    y = Axis("Sum of squares", 0, 1.15 * fits.total[0])
    return Chart(x, y, [*lines, *marks], cursor=angle, guess="x")


def subspaces_chart(shares: Floats, greedy: float, mean: float) -> Chart:
    counts, ends = np.histogram(np.minimum(shares, 1), 100, (0, 1))
    marks = [
        Bars((ends[:-1] + ends[1:]) / 2, counts, "random subspaces", layer="tries", label_at=0.2),
        Line(x=mean, label="mean k/d", layer="exact", label_at=0.95),
        Line(x=shares.max(), label="best try", colour="blue", layer="tries", label_at=0.7),
        Line(x=greedy, label="greedy", colour="ink", layer="best", label_at=0.95),
    ]
    x = Axis("Share of the squared lengths captured", 0, 1.02, percent=True)
    return Chart(x, Axis("Number of tries", 0.5, 5000, log=True, whole=True), marks, guess="x")
