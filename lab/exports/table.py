"""The plotted numbers as CSV: one row a point."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.report import plain

from .. import marks
from ..declaration import Experiment
from ..settings import Settings
from .record import command

COLUMNS = ("chart", "series", "kind", "name", "x", "y", "low", "high", "holds", "settings")


def as_csv(experiment: Experiment, settings: Settings) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    recorded = command(experiment, settings)
    for number, chart in enumerate(experiment.compute(settings).charts, 1):
        axes = f"{chart.y.title} against {chart.x.title}" if chart.y.title else f"chart {number}"
        for mark in chart.drawn:
            series = {
                "chart": _as_text(chart.title or axes),
                "series": _as_text(getattr(mark, "label", "")),
                "kind": type(mark).__name__.lower(),
                "settings": recorded,
            }
            writer.writerows(series | point for point in _points(mark))
    # The byte-order mark makes Excel read Greek and Chinese rightly.
    return "\ufeff" + file.getvalue()


def _points(mark: marks.Mark) -> Iterator[dict[str, Any]]:
    if isinstance(mark, marks.Label):
        return
    columns = {name: getattr(mark, name, None) for name in ("x", "y", "low", "high", "holds")}
    if isinstance(mark, marks.Simulated):
        columns["y"] = mark.estimate.value
        columns["low"], columns["high"] = mark.estimate.interval()
    if isinstance(mark, marks.Points) and mark.names is not None:
        columns["name"] = [_as_text(str(name)) for name in mark.names]
    filled = {name: column for name, column in columns.items() if column is not None}
    cells = [np.array(plain(column), object, ndmin=1) for column in filled.values()]
    for row in zip(*np.broadcast_arrays(*cells), strict=True):
        yield dict(zip(filled, row, strict=True))


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a user's name for something as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
