from core import cuts, example_networks, families, scaling, sweeps
from core.conductance import cheeger_conductance_range, cheeger_gap_range, conductance
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Data, Frame, Integer, experiment, readers

from .cheeger_charts import graph_chart, is_small, profile_chart, vector_chart

GRAPHS = {
    "map": "A road map",
    "karate": "The karate club",
    **{name: name.title() for name in ("cycle", "path", "grid", "barbell", "hypercube", "clique")},
}
MOST_LISTED = 100_000


@shared
def built_in(name: str, n: int, seed: int) -> Graph:
    if name == "karate":
        return example_networks.karate_club()
    return families.road_map(n, stream(seed, "map")) if name == "map" else families.named(name, n)


sweep_graph, narrowest = shared(sweeps.sweep_graph), shared(conductance)


def swept(graph: str | Graph, n: int, seed: int) -> sweeps.GraphSweep:
    return sweep_graph(built_in(graph, n, seed) if isinstance(graph, str) else graph)


def last_size(graph: str | Graph, n: int, seed: int) -> int:
    return swept(graph, n, seed).graph.n - 1


def has_any_size(graph: str | Graph) -> bool:
    return isinstance(graph, str) and graph != "karate"


@experiment(
    Integer(
        "size",
        "Vertices in S",
        1,
        last_size,
        follows=True,
        default=lambda graph, n, seed: 1 + last_size(graph, n, seed) // 4,
    ),
    Data("graph", "Graph", GRAPHS, default="map", reader=readers.GRAPH),
    Integer(
        "n",
        "Vertices n",
        4,
        lambda graph: 40 if graph in ("clique", "barbell") else 128,
        default=24,
        when=has_any_size,
    ),
    exercises={
        "promise": Calculation("upper_bound", {"graph": ["cycle", "path"], "n": [20, 30, 50, 80]}),
        "miss": Challenge(lambda excess: excess > 1.05, "seed=7"),
    },
)
def cheeger(size: int, graph: str | Graph, n: int, seed: int) -> Frame:
    found = swept(graph, n, seed)
    network, sweep = found.graph, found.sweep
    phi = narrowest(found.chain, sweep)
    formula = scaling.known_conductance(graph, network.n) if isinstance(graph, str) else None
    exact = phi.upper if phi.exact else formula
    S, best = cuts.cut(found.chain, sweep.order[:size]), sweep.profile[sweep.best_size - 1]
    lower, upper = cheeger_conductance_range(sweep.gap)
    least_gap, most_gap = cheeger_gap_range(exact, exact) if exact else (None, None)
    members = sweep.cut.inside.nonzero()[0].tolist()
    readouts = {
        "vertices": network.n,
        "edges": network.adjacency.nnz // 2,
        "components": found.components,
        "left_out": found.left_out,
        "cut_conductance": S.conductance,
        "gap": sweep.gap,
        "lower_bound": lower,
        "upper_bound": upper,
        "sweep_conductance": best,
        "cut_edges": found.cut_edges,
        "volume": found.volume,
        "side_sizes": [len(members), network.n - len(members)],
        "members": [network.name(v) for v in members] if len(members) <= MOST_LISTED else None,
        "conductance": exact,
        "excess": exact and best / exact,
        "least_gap": least_gap,
        "most_gap": most_gap,
    }

    drawn = is_small(network)
    picture = graph_chart(network, sweep, S) if drawn else vector_chart(sweep, size)
    ending = "unknown" if not exact else "missed" if best > exact * (1 + 1e-9) else "optimal"
    return Frame(
        [picture, profile_chart(sweep, size, exact)],
        readouts,
        verdict=["promise", "found", ending],
        notes=[
            "key" if drawn else "summary",
            "convention",
            found.left_out and "component",
            graph == "karate" and "karate",
            not isinstance(graph, str) and "simple",
        ],
    )
