"""The pictures of the `metropolis-gibbs` experiment."""

import numpy as np

from core import sampler_runs, samplers
from core.arrays import Floats, Numeric
from core.sampler_runs import Run
from core.samplers import GibbsStep
from core.stages import shared
from lab import (
    Axis,
    Band,
    Bars,
    Chart,
    Curve,
    Exact,
    Label,
    Limit,
    Line,
    Mark,
    Picture,
    Points,
    Simulated,
    picture_chart,
)

from .timelines import log_times, time_axis

TRAIL = 30


def step_chart(run: Run, t: int, side: int) -> Chart:
    """The target, with the watched walker's last steps on it."""
    step, target = run.step(t), run.sampler.target
    # The square root keeps the lowlands visible.
    darkness = np.sqrt(target / target.max()).reshape(side, side)[::-1]
    block, _ = _centres(np.flatnonzero(samplers.on_taller_peak(side)), side)
    low, high = block.min() - 0.5, block.max() + 0.5
    trail = run.states[max(t - TRAIL, 0) : t + 1, 0]
    marks: list[Mark] = [
        Picture(1 - 0.65 * darkness),
        Curve([low, high, high, low, low], [low, low, high, high, low], colour="green"),
        Label((low + high) / 2, high + 0.35, "the block", colour="green"),
        Curve(*_centres(trail, side), colour="orange"),
    ]
    if isinstance(step, GibbsStep):
        x, y = _centres(step.line, side)
        marks.append(Band([x[0] - 0.5, x[-1] + 0.5], y[0] - 0.5, y[-1] + 0.5, colour="blue"))
        offered = step.after
    else:
        offered = step.proposal
    marks += [
        Points(*_centres(step.before, side), size=11, colour="red"),
        Points(*_centres(offered, side), size=32, shape="circle-open", colour="red"),
        Points(*_centres(step.after, side), size=26, shape="star", colour="red"),
    ]
    return picture_chart(marks, (side, side), title="Target π: darker is likelier", width=0.72)


def visits_chart(target: Floats, visits: Floats, limit: Floats | None, side: int) -> Chart:
    """The histogram of the walker's column, in which both peaks show."""

    def by_column(law: Floats) -> Floats:
        return np.asarray(law.reshape(side, side).sum(axis=0))

    columns, pi = np.arange(1, side + 1), by_column(target)
    marks = [
        Bars(columns, by_column(visits), colour="red", width=0.8, layer="walker"),
        Curve(columns, pi, "π", colour="green"),
        None if limit is None else Limit(columns, by_column(limit), colour="purple", layer="exact"),
    ]
    x = Axis("Column of the grid", 0.5, side + 0.5, whole=True)
    return Chart(x, Axis("Share of visits", 0, 1.6 * pi.max()), marks)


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
    y = Axis("Share in the block", -0.03, 1.03)
    return Chart(time_axis("Steps t", steps), y, marks, cursor=t, guess="y", below=True)


@shared
def _crowd(run: Run, side: int, drop_rejected: bool) -> list[Mark]:
    steps, f = len(run.draws), samplers.on_taller_peak(side)
    times, probes = log_times(steps, 120), log_times(steps, 17)
    found = run.crowd_mean(f, probes, drop_rejected=drop_rejected)
    if drop_rejected:
        return [Simulated(probes, found, "crowd", truth=None, label_at=0.5)]
    expected = sampler_runs.expected_running_mean(run.sampler, int(run.states[0, 0]), f, steps)
    return [
        Exact(times, expected[times]),
        Simulated(probes, found, "crowd", truth=expected[probes], label_at=0.5),
    ]


def _centres(states: Numeric, side: int) -> tuple[Numeric, Numeric]:
    return states % side + 0.5, states // side + 0.5
