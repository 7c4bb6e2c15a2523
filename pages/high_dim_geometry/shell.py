import numpy as np

from core import ball
from core.arrays import Floats
from core.estimates import Proportion
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Curve,
    Exact,
    Frame,
    Integer,
    Points,
    Real,
    Simulated,
    diagram,
    experiment,
)

from .outlines import UNIT_SQUARE, circle, surface

MOST_D = 10**6
DRAWN = 250


def reach(eps: float) -> tuple[int, int]:
    """The dimensions over which the shell takes over."""
    return 1, min(round(50 / eps), MOST_D)


def radii_in(d: float, trials: int, seed: int) -> Floats:
    return np.asarray(ball.BallRadius(d).sample(trials, stream(seed, "radii")))


@shared
def simulate(eps: float, trials: int, seed: int) -> tuple[Floats, Proportion]:
    probes = np.unique(np.geomspace(*reach(eps), 16).round())
    hits = [ball.share_in_shell(radii_in(d, trials, seed), eps).hits for d in probes]
    return probes, Proportion(np.array(hits), trials)


def picture(radii: Floats, eps: float, seed: int) -> Chart:
    angles = stream(seed, "directions").uniform(0, 2 * np.pi, len(radii))
    x, y = circle(1 - eps)
    marks = [
        Curve(x, y, colour="grey"),
        surface(),
        Points(
            radii * np.cos(angles),
            radii * np.sin(angles),
            size=7,
            groups=radii < 1 - eps,
            layer="simulated",
        ),
    ]
    return diagram(marks, UNIT_SQUARE, title="Points at their true radii", width=0.8)


@experiment(
    Integer("d", "Dimension d", 1, MOST_D, log=True, focus=reach, default=20),
    Real("eps", "Thickness ε", 1e-12, 0.99, log=True, focus=lambda: (1e-6, 0.99), default=0.1),
    Integer("trials", "Trials", 100, 10**5, log=True, default=1000),
    exercises={
        "peel": Calculation("exact", {"d": [10, 20, 30, 50], "eps": [0.01, 0.02, 0.04]}),
        "skin": Challenge(lambda eps, exact: eps <= 0.001 and exact > 0.99, "d=5000 eps=0.001"),
    },
)
def shell(d: int, eps: float, trials: int, seed: int) -> Frame:
    radii = radii_in(d, trials, seed)
    least = ball.shell_share_floor(d, eps)
    readouts = {
        # Rounded up to 1, it would no longer be a lower bound.
        "floor": least if least < 1 else None,
        "simulated": ball.share_in_shell(radii, eps),
        "exact": ball.shell_share(d, eps),
        "inner": Exp(ball.log_inner_share(d, eps)),
        "inner_bound": ball.inner_share_bound(d, eps).value,
        "half_width": ball.shell_width(d, 1 / 2),
    }

    last = max(d, *reach(eps))
    grid = np.union1d(np.geomspace(1, last, 120), d)
    probes, shares = simulate(eps, trials, seed)
    truth, floor = ball.shell_share(grid, eps), ball.shell_share_floor(grid, eps)
    marks = [
        Exact(grid, truth, "exact", label_at=0.35),
        Bound(grid, floor, "1 − exp(−εd)", truth=truth, side="lower", label_at=0.4),
        Simulated(probes, shares, truth=ball.shell_share(probes, eps)),
    ]
    x = Axis("Dimension d", 0.9, 1.1 * last, log=True, whole=True)
    y = Axis("Share within ε of the surface", 0, 1.03, percent=True)
    return Frame(
        [picture(radii[:DRAWN], eps, seed), Chart(x, y, marks, cursor=d, guess="y")],
        readouts,
        verdict=["share" if readouts["exact"] < 0.999 else "nearly-all", "half"],
        notes=["sampling"],
    )
