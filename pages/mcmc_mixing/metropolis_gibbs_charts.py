"""The pictures of the `metropolis-gibbs` experiment."""

import numpy as np

from core import sampler_runs, samplers
from core.arrays import Floats, Numeric
from core.sampler_runs import Run
from core.samplers import GibbsStep, MetropolisStep
from core.stages import shared
from lab import (
    Axis,
    Band,
    Chart,
    Curve,
    Exact,
    Line,
    Mark,
    Picture,
    Points,
    Simulated,
    picture_chart,
)
from lab.marks import Colour

from .timelines import log_times, time_axis


def step_chart(target: Floats, step: MetropolisStep | GibbsStep, side: int) -> Chart:
    marks: list[Mark] = [_shaded(target, target, side)]
    if isinstance(step, GibbsStep):
        x, y = _centres(step.line, side)
        marks.append(Band([x[0] - 0.5, x[-1] + 0.5], y[0] - 0.5, y[-1] + 0.5, colour="orange"))
        offered = step.before
    else:
        offered = step.proposal
    marks += [
        Points(*_centres(step.before, side), size=8, colour="red"),
        Points(*_centres(offered, side), size=22, shape="circle-open", colour="red"),
        Points(*_centres(step.after, side), size=22, shape="star", colour="red"),
    ]
    return picture_chart(marks, (side, side), title="Target π", width=0.62)


def visits_chart(target: Floats, visits: Floats, side: int) -> Chart:
    x, _ = _centres(np.flatnonzero(samplers.on_taller_peak(side)), side)
    marks = [
        _shaded(visits, target, side, layer="walker"),
        _square(0, side, "", "faint"),
        _square(x.min() - 0.5, x.max() + 0.5, "block", "green"),
    ]
    return picture_chart(marks, (side, side), title="Its visits", width=0.62)


def mean_chart(
    run: Run, t: int, side: int, drop_rejected: bool, exact: float, limit: float | None
) -> Chart:
    steps = len(run.draws)
    times = np.union1d(log_times(steps, 180), t)
    own = run.running_mean(samplers.on_taller_peak(side), drop_rejected=drop_rejected)
    marks = [
        Line(y=exact, label="π of the block", colour="green", layer="exact", label_at=0.1),
        Line(
            y=limit,
            label="with the slip",
            style="dotted",
            colour="purple",
            layer="exact",
            label_at=0.1,
        )
        if limit is not None
        else None,
        Curve(times, own[times], "one walker", colour="red", layer="walker"),
        *_crowd(run, side, drop_rejected),
    ]
    y = Axis("Share of time in the block", -0.03, 1.03)
    return Chart(time_axis("Steps t", steps), y, marks, cursor=t, guess="y")


@shared
def _crowd(run: Run, side: int, drop_rejected: bool) -> list[Mark]:
    steps, f = len(run.draws), samplers.on_taller_peak(side)
    times, probes = log_times(steps, 120), log_times(steps, 17)
    found = run.crowd_mean(f, probes, drop_rejected=drop_rejected)
    if drop_rejected:
        return [Simulated(probes, found, "crowd", truth=None, label_at=0.5)]
    expected = sampler_runs.expected_running_mean(run.sampler, int(run.states[0, 0]), f, steps)
    return [
        Exact(times, expected[times], "expected", label_at=0.6),
        Simulated(probes, found, "crowd", truth=expected[probes], label_at=0.5),
    ]


def _shaded(law: Floats, target: Floats, side: int, layer: str | None = None) -> Picture:
    """On the target's scale; the square root keeps the lowlands visible."""
    darkness = np.sqrt(np.minimum(law / target.max(), 1))
    return Picture(1 - 0.85 * darkness.reshape(side, side)[::-1], layer=layer)


def _square(low: float, high: float, label: str, colour: Colour) -> Curve:
    return Curve([low, high, high, low, low], [low, low, high, high, low], label, colour=colour)


def _centres(states: Numeric, side: int) -> tuple[Numeric, Numeric]:
    return states % side + 0.5, states // side + 0.5
