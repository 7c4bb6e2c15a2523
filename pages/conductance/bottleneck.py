import numpy as np

from core import cuts, evolution, families, graph_walks, mixing, mixing_bounds
from core import walkers as crowds
from core.chains import Chain
from core.conductance import Conductance, conditioned_law, conductance, escape_bound
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Exact,
    Frame,
    Integer,
    Real,
    Simulated,
    diagram,
    experiment,
)

from .cut_drawing import cut_edges, vertices

CLUSTERS = {"clique": "Cliques", "cycle": "Rings"}


def most_bridges(clusters: str, k: int) -> int:
    return k * k if clusters == "clique" else k


@shared
def build(clusters: str, k: int, bridges: int) -> tuple[Graph, Chain, Conductance]:
    graph = families.twins(families.named(clusters, k), bridges)
    chain = graph_walks.lazy_walk(graph)
    return graph, chain, conductance(chain)


@shared
def bounded_time(clusters: str, k: int, bridges: int, eps: float) -> list[float | None]:
    _, chain, phi = build(clusters, k, bridges)
    lower = mixing_bounds.bottleneck_lower(phi, eps)
    upper = mixing_bounds.lazy_upper(chain, phi, eps)
    return [lower.steps, mixing.mixing_time(chain, eps).steps, upper.steps]


@experiment(
    Integer("bridges", "Bridges", 1, most_bridges, log=True, default=1),
    Choice("clusters", "Clusters", CLUSTERS, default="clique"),
    Integer("k", "Cluster size k", 3, cuts.MOST_STATES // 2, default=10),
    Real("eps", "Tolerance ε", 0.001, 0.45, log=True, default=0.25),
    Integer("walkers", "Walkers", 20, 5000, log=True, default=500),
    exercises={
        "lower": Calculation("lower_bound", {"k": [6, 8, 9, 10], "bridges": [1, 2, 3]}),
        "close": Challenge(lambda lower_ratio: lower_ratio < 1.4, "k=12 eps=0.4"),
    },
    cost=lambda k: 4.0 ** (k - 12),
)
def bottleneck(bridges: int, clusters: str, k: int, eps: float, walkers: int, seed: int) -> Frame:
    graph, chain, phi = build(clusters, k, bridges)
    at_bridges = cuts.cut(chain, range(k))
    moved = not phi.is_attained_by(at_bridges)
    S = phi.cut if moved else at_bridges
    lower, time, upper = bounded_time(clusters, k, bridges, eps)
    assert S and lower and time
    readouts = {
        "edges": len(graph.edges),
        "flow": S.flow,
        "flow_back": cuts.cut(chain, ~S.inside).flow,
        "mass": S.mass,
        "conductance": phi.upper,
        "bridge_conductance": at_bridges.conductance,
        "pi_min": chain.stationary.min(),
        "lower_bound": lower,
        "mixing_time": time,
        "upper_bound": upper,
        "lower_ratio": time / lower,
        "average_lower_bound": mixing_bounds.average_lower(phi, eps).steps,
        "average_mixing_time": mixing.average_mixing_time(chain, eps).steps,
    }

    places = graph.positions
    assert places is not None
    drawing = cut_edges(places, graph.edges, S.inside, "cut")
    drawing += [vertices(places, np.zeros(graph.n)), vertices(places, S.inside, "cut")]

    steps, start = 3 * k * k, conditioned_law(chain, S)
    t, probes = np.arange(1, steps + 1), np.unique(np.geomspace(1, steps, 14).astype(int))
    across = evolution.evolve(chain, start, steps).chance_in(~S.inside)
    seen = crowds.walk(chain, start, steps, walkers, stream(seed, "walkers")).share_in(~S.inside)
    crowd = [
        Bound(t, escape_bound(S, t), "at most t·Φ", truth=across[t], layer="lower", label_at=0.9),
        Exact(t, across[t]),
        Simulated(probes, seen[probes], "walkers", truth=across[probes], label_at=0.2),
    ]
    share = Axis("Across the cut", 0, 0.8, percent=True)
    crossing = Chart(Axis("Steps t", 0.9, 1.1 * steps, log=True), share, crowd, below=True)

    most = most_bridges(clusters, k)
    every = sorted({bridges, *np.geomspace(1, most, 40).round().astype(int).tolist()})
    lows, times, highs = np.array([bounded_time(clusters, k, b, eps) for b in every], float).T
    marks = [
        Bound(every, lows, "at least (½ − ε)/Φ", truth=times, side="lower", layer="lower"),
        Bound(every, highs, "at most, from 1/Φ²", truth=times, layer="upper", label_at=0.4),
        Exact(every, times, "exact", label_at=0.5),
    ]
    x = Axis("Bridges", 0.9, 1.1 * most, log=True, whole=True)
    y = Axis("Mixing time, in steps", lows[-1] / 3, 2 * highs[0], log=True)
    return Frame(
        [diagram(drawing, places), crossing, Chart(x, y, marks, cursor=bridges, guess="y")],
        readouts,
        verdict=["moved" if moved else "bridges", "between", "mixes"],
        notes=["key", "convention"],
    )
