import math

import numpy as np

from core import monte_carlo
from core.dnf import Formula
from core.dnf_exact import ExactCount
from core.dnf_stopping import Run
from core.logspace import Exp
from lab import Axis, Band, Bound, Chart, Exact, Points, Simulated
from lab.formatting import show

LOOSEST, TIGHTEST = 0.5, 0.005
EVERY = np.geomspace(LOOSEST, TIGHTEST, 21)
TICKS = {0.5: "0.5", 0.1: "0.1", 0.03: "0.03", 0.01: "0.01"}


def count_charts(
    formula: Formula, run: Run, exact: ExactCount | None, eps: float, delta: float
) -> list[Chart]:
    """What one run answers, and after how many samples, at each tolerance down to ε."""
    passed = np.append(EVERY[1.1 * eps < EVERY], eps)
    passed = passed[run.reaches(passed, delta)]
    found = run.stop(passed, delta)
    x = Axis("Tolerance ε", TIGHTEST / 1.1, 1.1 * LOOSEST, log=True, ticks=TICKS)

    unit, title = _unit(run.ceiling), "Chance" if formula.weights else "Models"
    truth = exact and exact.value / unit
    # The loosest guarantee is drawn out to the edge, so that it shows even when it is alone.
    rim = np.append(np.full(len(passed[:1]), x.high), passed)
    low, high = (end / unit for end in run.stop(np.minimum(rim, LOOSEST), delta).guarantee)
    counts = [
        Band(rim, low, high, "guarantee", colour="blue", layer="simulated", label_at=0.05),
        Bound(EVERY, run.ceiling / unit, "at most", truth=truth, label_at=0.9),
        Bound(EVERY, formula.largest_size / unit, "largest clause", truth=truth, side="lower"),
        Exact(EVERY, truth, "exact", label_at=0.9) if truth else None,
        Simulated(passed, found.estimate.over(unit), "estimate", truth=truth),
    ]
    top = float(run.ceiling / unit) or 1
    y = Axis(
        title if unit.log == 0 else f"{title}, in units of {show(unit)}", -top / 40, 1.12 * top
    )
    answers = Chart(x, y, counts, cursor=eps, guess="y" if unit.log == 0 else None, width=1.5)
    if not formula.satisfiable:
        return [answers]

    worst = Exp(monte_carlo.log_stopping_samples(EVERY, delta, 1 / formula.m))
    mean = exact and Exp(monte_carlo.log_stopping_samples(EVERY, delta, exact.value / run.space))
    samples = [
        Bound(EVERY, worst, "worst mean", truth=mean, label_at=0.6),
        Exact(EVERY, mean, "mean", label_at=0.8) if mean else None,
        Points(passed, found.samples, "this run", layer="simulated", label_at=0.5),
    ]
    return [answers, Chart(x, Axis("Samples N", 10, 2 * worst[-1], log=True), samples, cursor=eps)]


def _unit(size: Exp) -> Exp:
    """A power of ten in which a plain axis can show this size."""
    ordinary = size <= 0 or 1e-3 < size < 1e5
    return Exp.ten_to(0 if ordinary else math.floor(size.log / math.log(10)))
