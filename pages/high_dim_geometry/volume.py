import numpy as np

from core import ball
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Simulated,
    experiment,
)

LOW_DIMENSIONS = np.arange(1, 26)


@shared
def throw(trials: int, seed: int) -> ball.Darts:
    return ball.throw_darts(trials, stream(seed, "darts"))


def sizes_chart(d: int, darts: ball.Darts) -> Chart:
    grid = np.linspace(1, 25, 121)
    # A linear axis would draw no hits as a size of 0; the other chart shows them as limits.
    hit = LOW_DIMENSIONS[darts.share(LOW_DIMENSIONS).hits > 0]
    volumes, areas = Exp(ball.log_ball_volume(hit)), Exp(ball.log_sphere_area(hit))
    marks = [
        Exact(grid, Exp(ball.log_ball_volume(grid)), "volume", label_at=0.17),
        Exact(grid, Exp(ball.log_sphere_area(grid)), "area", colour="green", label_at=0.35),
        Simulated(hit, darts.volume(hit), "", truth=volumes),
        Simulated(hit, darts.area(hit), "", truth=areas, shape="diamond", colour="green"),
    ]
    x, y = Axis("Dimension d", 0, 25.5, whole=True), Axis("Size of the unit ball", 0, 40)
    return Chart(x, y, marks, cursor=d if d <= 25 else None, guess="x")


def share_chart(d: int, last: int, darts: ball.Darts) -> Chart:
    grid = np.union1d(np.linspace(1, last, 100).round(), d)
    probes = np.unique(np.linspace(1, last, 25).round().astype(int))
    shares = Exp(ball.log_share_of_cube(grid))
    marks = [
        Exact(grid, shares, "exact", label_at=0.85),
        Simulated(
            probes,
            darts.share(probes),
            "darts",
            truth=Exp(ball.log_share_of_cube(probes)),
            label_at=0.4,
        ),
    ]
    x = Axis("Dimension d", 0, 1.02 * last, whole=True)
    y = Axis("Ball ÷ cube", shares[-1] / 10, 1, log=True, chance=True)
    return Chart(x, y, marks, cursor=d)


@experiment(
    Integer("d", "Dimension d", 1, 10**6, focus=lambda reach: (1, reach), default=10),
    Integer("trials", "Darts", 100, 10**7, log=True, default=10**6),
    Integer("reach", "Show d up to", 25, 10**6, log=True, default=25),
    exercises={
        "formula": Calculation("volume", {"d": [4, 6, 8, 12, 14]}),
        "needle": Challenge(lambda d, hits: d >= 18 and hits > 0, "d=18 trials=10000000"),
    },
)
def volume(d: int, trials: int, reach: int, seed: int) -> Frame:
    darts = throw(trials, seed)
    share = Exp(ball.log_share_of_cube(d))
    readouts = {
        "volume": Exp(ball.log_ball_volume(d)),
        "area": Exp(ball.log_sphere_area(d)),
        "stirling": Exp(ball.log_stirling_volume(d)),
        "share": share,
        "darts_per_hit": 1 / share,
        "hits": darts.share(d).hits,
        "simulated": darts.volume(d),
    }

    return Frame(
        [sizes_chart(d, darts), share_chart(d, max(d, reach), darts)],
        readouts,
        verdict=["size", "hit" if readouts["hits"] else "missed", d > 1 and "wait"],
        notes=["darts"],
    )
