from core import covers, families, mixing
from core.constraints import Dynamics
from core.covers import Covers
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .vertex_cover_charts import chance_chart, cover_chart, time_chart

GRAPHS = {
    "petersen": "Petersen's graph",
    "bipartite": "Two joined to five",
    "cycle": "A cycle of 9",
    "star": "A star of 7",
}
VIEWS = {"chance": "Chance of a minimum", "time": "Mixing time"}
DYNAMICS = {"glauber": "Glauber", "metropolis": "Metropolis"}
WALKERS = 150


@shared
def build(graph: str) -> Covers:
    networks = {
        "petersen": families.petersen(),
        "bipartite": covers.complete_bipartite(2, 5),
        "cycle": families.cycle(9),
        "star": families.star(7),
    }
    return Covers(networks[graph])


@experiment(
    Real("beta", "Penalty β", 0, 8, step=0.1, default=5),
    Integer("steps", "Steps", 10, 10_000, log=True, default=1000),
    Choice("graph", "Graph", GRAPHS, default="petersen"),
    Choice("view", "Show", VIEWS, default="chance"),
    Choice("dynamics", "Dynamics", DYNAMICS, default="glauber"),
    exercises={
        "star": Calculation("minimum_mass", {"graph": ["star"], "beta": [1, 1.5, 2, 3]}),
        "sweet-spot": Challenge(lambda exact: exact >= 0.9, "beta=5 steps=10000"),
    },
)
def vertex_cover(
    beta: float, steps: int, graph: str, view: str, dynamics: Dynamics, seed: int
) -> Frame:
    every = build(graph)
    held = every.simulate(beta, dynamics, steps, WALKERS, stream(seed, "walkers"))
    readouts = {
        "covers": len(every.members),
        "minimum_size": every.minimum_size,
        "minimum_covers": every.counts[every.minimum_size],
        "trap_size": every.trap.sum(),
        "size": held[0].sum(),
        "minimum_mass": every.minimum_mass(beta),
        "simulated": every.share_of_minimum(held),
        "exact": every.chance_of_minimum(beta, dynamics, steps),
        "mixing_time": mixing.mixing_time(every.exact(beta, dynamics).chain).steps,
    }

    if view == "chance":
        chart = chance_chart(every, beta, dynamics, steps, WALKERS, seed)
    else:
        chart = time_chart(every, beta, dynamics, steps)
    charts = [cover_chart(every, held[0]), chart]
    return Frame(charts, readouts, verdict=["mass", "found", "time"], notes=["key"])
