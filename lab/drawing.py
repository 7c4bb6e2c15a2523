"""Reduces marks to the five things that the browser draws: lines, dots, paths, text, images."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.arrays import Floats, Numeric

from . import marks
from .charts import Axis, Chart
from .rasters import data_uri

type Shape = dict[str, Any]

_CURVE_LOOKS: dict[type, Shape] = {
    marks.Exact: {"style": "solid", "colour": "ink", "width": 3},
    marks.Bound: {"style": "dashed", "width": 2.5},
    marks.Limit: {"style": "dotted", "colour": "purple", "width": 3},
    marks.Curve: {"style": "solid", "colour": "blue", "width": 1.5},
}


def draw(chart: Chart) -> Shape:
    bound_colours = itertools.cycle(marks.BOUND_COLOURS)
    shapes = []
    for mark in chart.drawn:
        colour = mark.colour or (next(bound_colours) if isinstance(mark, marks.Bound) else None)
        common = {"layer": mark.layer, "until": mark.until, "labelAt": mark.label_at}
        for shape in _shapes(mark, chart):
            chosen = "grey" if shape.pop("void", False) else colour or shape["colour"]
            shapes.append(_compact(common | shape | {"colour": chosen}, chart))
    cursor = None if chart.cursor is None else _tidy(chart.x.place(chart.cursor), chart.x)[0]
    return {
        "x": _axis(chart.x),
        "y": _axis(chart.y),
        "shapes": shapes,
        "cursor": cursor,
        **{name: getattr(chart, name) for name in ("title", "guess", "equal", "width", "below")},
    }


def _axis(axis: Axis) -> Shape:
    ticks = axis.ticks and [(axis.place(at)[0], text) for at, text in axis.ticks.items()]
    flags = {"log": axis.log, "percent": axis.percent, "whole": axis.whole}
    return {"title": axis.title, "range": axis.ends, "ticks": ticks, **flags}


def _shapes(mark: marks.Mark, chart: Chart) -> Iterator[Shape]:
    x, y = chart.x.place, chart.y.place
    match mark:
        case marks.Curve():
            yield from _curve(mark, chart)
        case marks.Simulated():
            yield from _simulated(mark, chart)
        case marks.Points():
            yield _points(mark, x(mark.x), y(mark.y))
        case marks.Band():
            across, low, high = np.broadcast_arrays(x(mark.x), y(mark.low), y(mark.high))
            outline = np.r_[across, across[::-1]], np.r_[high, low[::-1]]
            yield _path(*outline, opacity=0.2, colour="grey", label=mark.label)
        case marks.Bars():
            yield _bars(mark, chart)
        case marks.Line():
            across = np.array(chart.x.ends) if mark.x is None else x(mark.x).repeat(2)
            up = np.array(chart.y.ends) if mark.y is None else y(mark.y).repeat(2)
            look = {"style": mark.style, "colour": "grey", "width": 2, "label": mark.label}
            yield {"type": "line", "x": across, "y": up, **look}
        case marks.Segments():
            yield from _segments(mark, chart)
        case marks.Label():
            yield {
                "type": "text",
                "x": x(mark.x),
                "y": y(mark.y),
                "label": mark.text,
                "colour": "ink",
            }
        case marks.Picture():
            box = mark.extent
            corners = (x(box[:2]), y(box[2:])) if box else (chart.x.ends, chart.y.ends)
            across, up = np.array(corners)
            yield {"type": "image", "x": across, "y": up, "source": data_uri(mark), "colour": "ink"}


def _curve(mark: marks.Curve, chart: Chart) -> Iterator[Shape]:
    x, y = np.broadcast_arrays(chart.x.place(mark.x), chart.y.place(mark.y))
    line: Shape = {
        "type": "line",
        "x": x,
        "y": y,
        "label": mark.label,
        "steps": mark.steps,
        "marked": True,
    }
    line |= _CURVE_LOOKS[type(mark)]
    if not isinstance(mark, marks.Bound):
        yield line
        return
    holds = np.broadcast_to(mark.holds, x.shape)
    if chart.y.chance:
        lowest, highest = chart.y.place([0, 1])
        empty = y >= highest if mark.side == "upper" else y <= lowest
        here = empty if chart.cursor is None else _at_cursor(empty, x, chart)
        if here.all() and mark.label:
            line["label"] += " says nothing here"
            line["labelAt"] = float(np.flatnonzero(empty).mean() / len(x))
        y = np.clip(y, lowest, highest)
    yield line | {"y": np.where(holds, y, np.nan), "label": line["label"] * bool(holds.any())}
    if mark.why:
        # The grey part runs on to the next point that holds, so that the curve is unbroken.
        grey = np.convolve(~holds, np.ones(3))[1:-1] > 0
        label = f"{mark.label} {mark.why}" * bool(holds.mean() < 0.6)
        yield line | {"y": np.where(grey, y, np.nan), "label": label, "void": True, "marked": False}


def _at_cursor(values: Numeric, x: Floats, chart: Chart) -> Numeric:
    return values[np.argmin(abs(x - chart.x.place(chart.cursor)))]


def _simulated(mark: marks.Simulated, chart: Chart) -> Iterator[Shape]:
    ends = map(chart.y.place, mark.estimate.interval())
    x, y, low, high, holds = np.broadcast_arrays(
        chart.x.place(mark.x), chart.y.place(mark.estimate.value), *ends, mark.holds
    )
    seen = y > -np.inf
    dots = {"type": "dots", "x": x, "colour": "blue", "size": 8, "shape": mark.shape}
    bars = {"low": low, "high": high}
    label = mark.label * bool((seen & (holds > 0)).any())
    yield dots | bars | {"y": np.where(seen & (holds > 0), y, np.nan), "label": label}
    if mark.why:
        yield dots | {"y": np.where(seen & (holds == 0), y, np.nan), "void": True}
    if chart.y.log:
        label = "no hits: below this" if label else f"{mark.label}: no hits, so below this"
        limits = {"shape": "triangle-down-open", "label": label * bool(mark.label)}
        yield dots | limits | {"y": np.where(seen | (holds == 0), np.nan, high)}


def _points(mark: marks.Points, x: Floats, y: Floats) -> Shape:
    x, y = np.broadcast_arrays(x, y)
    dots: Shape = {"type": "dots", "x": x, "y": y, "colour": "blue", "shape": mark.shape}
    dots |= {"size": np.round(mark.size, 1).tolist(), "label": mark.label, "toggles": mark.toggles}
    if mark.names is not None:
        dots["names"] = [str(name)[:30] for name in mark.names]
    if mark.shades is not None:
        dots["shades"] = np.round(mark.shades, 3).tolist()
    if mark.groups is not None:
        groups = np.asarray(mark.groups, int)
        dots["colours"] = np.take(marks.GROUP_COLOURS, groups, mode="wrap").tolist()
        dots["shape"] = np.take(marks.GROUP_SHAPES, groups, mode="wrap").tolist()
    return dots


def _path(x: Floats, y: Floats, **look: Any) -> Shape:
    """One drawn element however many pieces it has; NaN lifts the pen."""
    return {"type": "path", "x": x, "y": y, **look}


def _pieces(*corners: Floats) -> Floats:
    """Joins the coordinates of many small figures, given corner by corner."""
    return np.column_stack(np.broadcast_arrays(*corners, np.nan)).ravel()


def _bars(mark: marks.Bars, chart: Chart) -> Shape:
    x, top = chart.x.place(mark.x), chart.y.place(mark.y)
    width = mark.width if mark.width is not None else np.gradient(x) if len(x) > 1 else 1
    floor = chart.y.place(0)
    left, right = x - width / 2, x + width / 2
    outline = _pieces(left, left, right, right), _pieces(floor, top, top, floor)
    return _path(*outline, opacity=0.45, colour="blue", label=mark.label)


def _segments(mark: marks.Segments, chart: Chart) -> Iterator[Shape]:
    start, end = (
        chart.x.place(points[:, 0]) + 1j * chart.y.place(points[:, 1])
        for points in (np.reshape(mark.starts, (-1, 2)), np.reshape(mark.ends, (-1, 2)))
    )
    if mark.arrows:
        size = (0.02 + 0.005 * mark.width) * max(np.ptp(chart.x.ends), np.ptp(chart.y.ends))
        head = np.exp(1j * np.angle(end - start)) * np.minimum(size, abs(end - start))
        corners = end, end - head * (1 + 0.4j), end - head * (1 - 0.4j)
        heads = _pieces(*np.real(corners)), _pieces(*np.imag(corners))
        yield _path(*heads, opacity=1, colour="grey")
        end = end - 0.9 * head
    lines = _pieces(start.real, end.real), _pieces(start.imag, end.imag)
    yield _path(*lines, width=mark.width, colour="grey")


def _compact(shape: Shape, chart: Chart) -> Shape:
    for name, axis in (("x", chart.x), ("y", chart.y), ("low", chart.y), ("high", chart.y)):
        if name in shape:
            shape[name] = _tidy(shape[name], axis)
    return {name: value for name, value in shape.items() if value is not None}


def _tidy(places: Floats, axis: Axis) -> Floats:
    """Finite, and with no more digits than a zoomed screen can show."""
    low, high = sorted(axis.ends)
    span = high - low
    near = np.clip(places, low - 10 * span, high + 10 * span)
    return np.ascontiguousarray(near.round(5 - math.floor(math.log10(span))))
