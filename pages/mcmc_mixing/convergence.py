from core import evolution, families, graph_walks, mixing, mixing_bounds, walkers
from core.chains import Chain
from core.errors import InputError
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, Real, experiment, readers

from .convergence_charts import MOST_BARS, distance_chart, law_chart, walkers_chart

GRAPHS = {name: name.title() for name in families.FAMILIES}
WALKS = {"simple": "Simple", "lazy": "Lazy", "max-degree": "Max-degree"}
MOST_VERTICES, MOST_EDGES = 50_000, 500_000
# The most vertices for the curves from every start, the average's mixing time, and the law's.
MOST_TRACED, MOST_AVERAGED, MOST_TIMED = 200, 1000, 1500

evolve = shared(evolution.evolve)
spectral_bounds = shared(mixing_bounds.spectral_bounds)


@shared
def build(graph: str | Graph, n: int) -> Graph:
    if isinstance(graph, str):
        return families.named(graph, n)
    return graph_walks.roamable_part(graph)


def horizon(graph: str | Graph, n: int) -> int:
    size = n if isinstance(graph, str) else graph.n
    return 1000 if size <= 24 else 5000 if size <= 400 else 1000 if size <= 4000 else 100


@shared
def set_out(network: Graph, walk: str, steps: int, seed: int) -> tuple[Chain, int, walkers.Crowd]:
    if network.n > MOST_VERTICES or len(network.edges) > MOST_EDGES:
        raise InputError(f"This takes at most {MOST_VERTICES:,} vertices and {MOST_EDGES:,} edges.")
    chain, start = walk_on(network, walk), graph_walks.remote_vertex(network)
    return chain, start, walkers.walk(chain, start, steps, 1000, stream(seed, "walkers"))


@shared
def walk_on(network: Graph, walk: str) -> Chain:
    return graph_walks.WALKS[walk](network)


@shared
def mixing_times(chain: Chain, eps: float) -> tuple[int | None, int | None]:
    return (
        mixing.mixing_time(chain, eps).steps if chain.n <= MOST_TIMED else None,
        mixing.average_mixing_time(chain, eps).steps if chain.n <= MOST_AVERAGED else None,
    )


@experiment(
    Integer("t", "Steps t", 0, horizon, log=True, default=12),
    Data("graph", "Graph", GRAPHS, default="cycle", reader=readers.GRAPH),
    Integer("n", "Vertices n", 4, MOST_BARS, default=20, when=lambda graph: isinstance(graph, str)),
    Choice("walk", "Walk", WALKS, default="lazy"),
    Real("eps", "Tolerance ε", 0.001, 0.49, log=True, default=0.25),
    exercises={
        "clique": Calculation("distance", {"graph": ["clique"], "n": [4, 5, 6], "t": [2, 3]}),
        "laggard": Challenge(
            lambda mixing_time, average_mixing_time: average_mixing_time >= 50 * mixing_time,
            "graph=clique n=10 walk=simple eps=0.01",
        ),
    },
)
def convergence(t: int, graph: str | Graph, n: int, walk: str, eps: float, seed: int) -> Frame:
    network, steps = build(graph, n), horizon(graph, n)
    chain, start, crowd = set_out(network, walk, steps, seed)
    run, pi, spectrum = evolve(chain, start, steps), chain.stationary, spectral_bounds(chain)
    mixed, averaged = mixing_times(chain, eps)
    distance = mixing.without_noise(mixing.total_variation(run.laws[t], pi))
    average_distance = mixing.without_noise(mixing.l1_distance(run.averages[t], pi))
    readouts = {
        "vertices": network.n,
        "edges": len(network.edges),
        "left_out": 0 if isinstance(graph, str) else graph.n - network.n,
        "start": network.name(start),
        "period": chain.period,
        "stationary": pi,
        "least_share": pi.min(),
        "distance": distance,
        "l1_distance": mixing.without_noise(mixing.l1_distance(run.laws[t], pi)),
        "average_distance": average_distance if t else None,
        "mixing_time": mixed,
        "average_mixing_time": averaged,
        "relaxation_time": spectrum.relaxation_time,
        "spectral_lower": spectrum.time_lower(eps).steps,
        "spectral_upper": spectrum.time_upper(eps).steps,
    }

    every_start = network.n <= MOST_TRACED
    charts = [
        walkers_chart(network, crowd, t),
        law_chart(network, start, crowd, run.laws[t], pi, t),
        distance_chart(chain, run, every_start, spectrum, t, eps, mixed, averaged),
    ]
    average = "unaveraged" if chain.n > MOST_AVERAGED else "average" if averaged else "slow-average"
    if chain.period > 1:
        outcome = ["cycles", average]
    elif chain.n > MOST_TIMED:
        outcome = ["unknown", "bracket"]
    else:
        outcome = ["slow"] if mixed is None else ["mixes", average]
    notes = ["key", readouts["left_out"] and "part", network.n > MOST_BARS and "grouped"]
    return Frame(
        charts, readouts, verdict=["now" if distance else "settled", *outcome], notes=notes
    )
