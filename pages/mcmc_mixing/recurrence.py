from core import recurrence as lattice
from core.arrays import Ints
from core.logspace import Exp
from core.randomness import stream
from core.recurrence import SimulatedReturns
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Switch, experiment

from .recurrence_charts import CHARTS, path_chart

VIEWS = {"returned": "Has come home", "home": "Is at home", "visits": "Visits home"}
STEPS = 10_000

exact_returns = shared(lattice.exact_returns)


@shared
def simulate(d: int, seed: int) -> tuple[SimulatedReturns, Ints]:
    crowd = lattice.simulate_returns(d, STEPS, 2000, stream(seed, "walks"))
    return crowd, lattice.path(d, STEPS, stream(seed, "path"))


@experiment(
    Integer("t", "Steps t", 2, STEPS, step=2, log=True, default=500),
    Integer("d", "Dimensions d", 1, lattice.LARGEST_SIMULATED_DIMENSION, default=2),
    Choice("view", "Show", VIEWS, default="returned"),
    Switch("turned", "Turn it by 45°", default=False, when=lambda d: d == 2),
    exercises={
        "plane": Calculation("at_origin", {"t": [4, 6, 8, 10]}),
        "rare": Challenge(lambda ever: ever < 0.2, "d=4"),
    },
)
def recurrence(t: int, d: int, view: str, turned: bool, seed: int) -> Frame:
    exact, (crowd, path) = exact_returns(d, STEPS), simulate(d, seed)
    readouts = {
        "simulated": crowd.returned(t),
        "returned": exact.returned[t],
        "ever": lattice.polya_constant(d),
        "at_origin": exact.at_origin[t],
        "stirling": lattice.stirling_at_origin(d, t),
        "visits": exact.visits[t],
        "total_visits": lattice.total_visits(d),
        "central_binomial": Exp(lattice.log_central_binomial(t)),
        "central_stirling": Exp(lattice.log_stirling_binomial(t, 0.5)),
    }

    walk = lattice.turned(path) if turned else path
    charts = [
        path_chart(walk[: t + 1], against_time=turned or d == 1),
        CHARTS[view](d, t, exact, crowd),
    ]
    fate = "recurrent" if d <= 2 else "transient"
    picture = "turned" if turned else "line" if d == 1 else "plane" if d == 2 else "shadow"
    return Frame(charts, readouts, verdict=[view, f"{view}-{fate}"], notes=[picture, "crowd"])
