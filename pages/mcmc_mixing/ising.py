import numpy as np

from core import ising as model
from core import ising_dynamics
from core.arrays import Ints
from core.ising_dynamics import Extremes
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Calculation,
    Challenge,
    Chart,
    Curve,
    Frame,
    Integer,
    Line,
    Mark,
    Picture,
    Real,
    Simulated,
    experiment,
    picture_chart,
)

from .timelines import log_times, time_axis

SWEEPS = 1000
STARTS = ("from all up", "from all down")


@shared
def simulate(side: int, beta: float, h: float, seed: int) -> Extremes:
    return ising_dynamics.from_both_extremes(side, beta, h, SWEEPS, stream(seed, "spins"))


@shared
def many_runs(side: int, beta: float, h: float, seed: int) -> list[Mark]:
    """One small lattice is too noisy to read, so many are averaged."""
    times = log_times(SWEEPS, 13)
    found = ising_dynamics.mean_from_extremes(side, beta, h, times, 300, stream(seed, "runs"))
    return [
        Simulated(times, found[:, 0], STARTS[0], truth=None, colour="red", label_at=0.1),
        Simulated(times, found[:, 1], STARTS[1], truth=None, shape="diamond", label_at=0.1),
    ]


def one_run(run: Extremes, t: int) -> list[Mark]:
    times = np.union1d(log_times(SWEEPS, 250), max(t, 1))
    up, down = run.mean_spin[times].T
    return [
        Curve(times, up, STARTS[0], colour="red", layer="simulated", label_at=0.15),
        Curve(times, down, STARTS[1], layer="simulated", label_at=0.15),
    ]


def lattice_chart(is_up: Ints, title: str) -> Chart:
    spins = Picture(is_up, palette=("blue", "orange"))
    return picture_chart([spins], is_up.shape, title=title.capitalize(), width=0.7)


@experiment(
    Integer("t", "Sweeps t", 0, SWEEPS, log=True, default=20),
    Real("beta", "Coldness β", 0, 1, step=0.01, default=0.38),
    Real("h", "Field h", -0.5, 0.5, step=0.01, default=0),
    Integer("side", "Side", 3, 256, log=True, default=100),
    exercises={
        "redraw": Calculation("up_chance", {"beta": [0.1, 0.25, 0.4], "h": [-0.3, -0.1, 0.2]}),
        "thaw": Challenge(
            lambda beta, side, met_by: beta >= 0.6 and side >= 64 and met_by <= SWEEPS,
            "beta=0.6 h=0.3",
        ),
    },
)
def ising(t: int, beta: float, h: float, side: int, seed: int) -> Frame:
    run = simulate(side, beta, h, seed)
    promised, exact = (
        model.fast_mixing_sweeps(side, beta, 0.25),
        model.exact_mean_spin(side, beta, h),
    )
    readouts = {
        "spins": side**2,
        "up_chance": ising_dynamics.chance_of_up(2, beta, h),
        "mixing_bound": promised,
        "from_up": run.mean_spin[t, 0],
        "from_down": run.mean_spin[t, 1],
        "disagreement": run.disagreement[t],
        "met_by": run.met_by,
        "exact": exact,
    }

    small = side <= model.LARGEST_ENUMERATED_SIDE
    truth = Line(y=exact, label="exact", colour="ink", layer="exact", label_at=0.05)
    bound = Line(x=promised, label="mixed by", style="dashed", colour="green", layer="bound")
    marks = [
        None if exact is None else truth,
        None if promised is None else bound,
        *(many_runs(side, beta, h, seed) if small else one_run(run, t)),
    ]
    x, y = time_axis("Sweeps t", SWEEPS), Axis("Mean spin", -1.08, 1.08)
    traces = Chart(x, y, marks, cursor=t, guess="x")
    now = "apart" if run.disagreement[t] else "met"
    later = "never" if run.met_by is None else "later"
    return Frame(
        [*map(lattice_chart, run.are_up(t), STARTS, strict=True), traces],
        readouts,
        verdict=[now, now == "apart" and later, "exact"],
        notes=["key", small and "averaged", promised is None and "unpromised"],
    )
