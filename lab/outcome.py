"""A frame put into words: its verdict, notes and readouts, each with the layers it gives away."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from core.estimates import Estimate

from . import templates, uploads
from .declaration import Experiment, Frame
from .formatting import Unrounded, show, show_interval
from .marks import Bound, Simulated
from .settings import Settings


class Clause(NamedTuple):
    # Alternately plain and stressed.
    parts: list[str]
    layers: list[str]

    def __str__(self) -> str:
        return "".join(self.parts)


class Readout(NamedTuple):
    label: str
    text: str
    interval: str
    layers: list[str]
    # Shown beside the chart, and not only in the table below it.
    main: bool


@dataclass(frozen=True, eq=False)
class Outcome:
    """A frame without its charts: small enough to keep."""

    # What templates and challenges may name: the parameters and the readouts.
    values: dict[str, Any]
    readouts: list[Readout]
    verdict: list[Clause]
    notes: list[Clause]


def describe(experiment: Experiment, settings: Settings, frame: Frame) -> Outcome:
    prose = experiment.prose
    values = {**settings.values, **frame.readouts}
    values |= {name: "upload" for name, text in settings.text.items() if uploads.is_upload(text)}
    for name, value in settings.values.items():
        if isinstance(value, float) and name not in frame.readouts:
            values[name] = Unrounded(value)

    def clauses(names: Iterable[object]) -> list[Clause]:
        said = []
        for entry in (prose.sentences[str(name)] for name in names if name):
            if templates.is_complete(entry.text, values):
                told = [prose.readouts.get(name) for name in templates.mentioned(entry.text)]
                layers = {*each.layers for each in (entry, *told) if each}
                parts = [templates.fill(part, values) for part in entry.text.split("**")]
                said.append(Clause(parts, sorted(layers)))
        return said

    readouts = [
        Readout(
            label=templates.fill(entry.text.strip("*"), values),
            text=show(value, entry.style),
            interval=show_interval(value, entry.style) if isinstance(value, Estimate) else "",
            layers=list(entry.layers),
            main=entry.text.startswith("**"),
        )
        for name, entry in prose.readouts.items()
        if (value := frame.readouts[name]) is not None
    ]
    return Outcome(values, readouts, clauses(frame.verdict), clauses(frame.notes) + _greyed(frame))


def _greyed(frame: Frame) -> list[Clause]:
    """The reasons why marks are grey somewhere, each with the marks that it concerns."""
    reasons: dict[str, dict[str, str | None]] = {}
    for mark in (*chart.drawn for chart in frame.charts):
        if isinstance(mark, Bound | Simulated) and mark.why and not np.all(mark.holds):
            reasons.setdefault(mark.why, {})[mark.label] = mark.layer
    return [
        Clause([f"Grey, for {', '.join(grey)}: {why}."], sorted(filter(None, {*grey.values()})))
        for why, grey in reasons.items()
    ]
