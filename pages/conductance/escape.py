from core import conductance, cuts, evolution, families, graph_walks
from core import walkers as crowds
from core.arrays import Floats
from core.chains import Chain
from core.estimates import Estimate, Proportion
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, experiment

from .escape_charts import leaving_chart, outside_chart, spreading

GRAPHS = {name: name.title() for name in ("barbell", "cycle", "path", "grid", "hypercube")}
STARTS = {"spread": "From π inside S", "border": "At a border vertex"}
VIEWS = {"outside": "Outside S at time t", "left": "Has left S by time t"}
WALKERS = 1000


@shared
def build(graph: str, n: int, walk: str) -> tuple[Graph, Chain, cuts.Cut]:
    network = families.named(graph, n)
    chain = graph_walks.WALKS[walk](network)
    return network, chain, cuts.cut(chain, range(network.n // 2))


@shared
def horizon(graph: str, n: int, walk: str) -> int:
    """A round number of steps, by which nearly every walker has left."""
    _, chain, S = build(graph, n, walk)
    enough = 4 * conductance.mean_exit_time(chain, S)
    return next(steps for steps in (30, 100, 300, 1000, 3000, 10_000, 30_000) if steps >= enough)


@shared
def first_law(chain: Chain, S: cuts.Cut, start: str) -> Floats:
    if start == "spread":
        return conductance.conditioned_law(chain, S)
    return evolution.starting_law(chain, conductance.leakiest_state(chain, S))


@shared
def share_outside(chain: Chain, S: cuts.Cut, law: Floats, steps: int, seed: int) -> Proportion:
    return crowds.walk(chain, law, steps, WALKERS, stream(seed, "walkers")).share_in(~S.inside)


@shared
def time_to_leave(chain: Chain, S: cuts.Cut, law: Floats, seed: int) -> Estimate:
    return crowds.simulate_exit_time(chain, law, S.inside, WALKERS, stream(seed, "exits"))


evolve, stopped = shared(evolution.evolve), shared(conductance.stopped)


@experiment(
    Integer("t", "Steps t", 1, horizon, log=True, default=20),
    Choice("graph", "Graph", GRAPHS, default="barbell"),
    Choice("start", "Start", STARTS, default="spread"),
    Choice("view", "Show", VIEWS, default="outside"),
    Integer("n", "Vertices n", 4, lambda graph: 60 if graph == "barbell" else 100, default=20),
    Choice("walk", "Walk", {"simple": "Simple", "lazy": "Lazy"}, default="simple"),
    exercises={
        "bound": Calculation("bound", {"graph": ["cycle"], "n": [40, 60, 80], "t": [3, 6, 9]}),
        "linger": Challenge(lambda exit_ratio: exit_ratio > 10, "graph=path n=60"),
    },
)
def escape(t: int, graph: str, start: str, view: str, n: int, walk: str, seed: int) -> Frame:
    network, chain, S = build(graph, n, walk)
    law, steps = first_law(chain, S, start), horizon(graph, n, walk)
    exact = evolve(chain, law, steps)
    outside, bound = exact.chance_in(~S.inside), conductance.escape_bound(S, t)
    exit_time = conductance.mean_exit_time(chain, S, law)
    geometric = conductance.geometric_exit_time(S)
    followed = chain if view == "outside" else stopped(chain, S)
    shown, seen = evolve(followed, law, steps), share_outside(followed, S, law, steps, seed)
    readouts = {
        "vertices": network.n,
        "cut_conductance": S.conductance,
        "bound": bound,
        "simulated": share_outside(chain, S, law, steps, seed)[t],
        "exact": outside[t],
        "left": shown.chance_in(~S.inside)[t] if view == "left" else None,
        "geometric_time": geometric,
        "simulated_exit_time": time_to_leave(chain, S, law, seed),
        "exit_time": exit_time,
        "exit_ratio": exit_time / geometric,
    }

    if view == "outside":
        chart = outside_chart(S, outside, seen, t, from_pi=start == "spread")
    else:
        chart = leaving_chart(S, shown.chance_in(~S.inside), seen, t, exit_time)
    broken = outside[t] > bound * (1 + 1e-9)
    compared = "useless" if bound >= 1 else "broken" if broken else "within"
    return Frame(
        [spreading(network, chain, S, shown.laws[t]), chart],
        readouts,
        verdict=["outside", compared, "stay"] if view == "outside" else ["left", "stay"],
        notes=["key", view == "left" and "halting"],
    )
