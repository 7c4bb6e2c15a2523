import numpy as np

from core import cuts, families, graph_walks
from core.chains import Chain
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bars,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Frame,
    Integer,
    Line,
    Points,
    Switch,
    Vertices,
    diagram,
    experiment,
    networks,
)

GRAPHS = {"map": "A road map"} | {name: name.title() for name in families.FAMILIES}
WALKS = {"simple": "Simple", "lazy": "Lazy", "max-degree": "Max-degree"}


@shared
def build(graph: str, n: int, seed: int) -> Graph:
    return families.road_map(n, stream(seed, "map")) if graph == "map" else families.named(graph, n)


@shared
def search(network: Graph, walk: str) -> tuple[Chain, cuts.AllCuts, cuts.Cut]:
    chain = graph_walks.WALKS[walk](network)
    return chain, cuts.all_cuts(chain), cuts.narrowest_cut(chain)


@experiment(
    Integer("n", "Vertices n", 4, cuts.MOST_STATES, default=16),
    Choice("graph", "Graph", GRAPHS, default="map"),
    Vertices(
        "S",
        "Your set S (click, or type)",
        lambda graph, n, seed: build(graph, n, seed).n,
        default=(0,),
    ),
    Switch("solution", "Mark a narrowest cut", default=False),
    Choice("walk", "Walk", WALKS, default="simple"),
    exercises={
        "arc": Calculation(
            "cut_conductance",
            {"graph": ["cycle"], "n": [12, 16, 20], "S": ["0,1,2", "0,1,2,3,4", "0,1,2,6,7"]},
        ),
        "narrowest": Challenge(
            lambda narrower, vertices: narrower == 0 and vertices >= 12,
            "graph=cycle n=12 S=0,1,2,3,4,5",
        ),
    },
)
def find_the_cut(
    n: int, graph: str, S: tuple[int, ...], solution: bool, walk: str, seed: int
) -> Frame:
    network = build(graph, n, seed)
    chain, every, best = search(network, walk)
    yours = cuts.cut(chain, S)
    phi = yours.conductance
    crossing = np.diff(yours.inside[network.edges]).ravel()
    readouts = {
        "vertices": network.n,
        "edges": len(network.edges),
        "cut_edges": int(crossing.sum()),
        "flow": yours.flow,
        "mass": yours.mass,
        "mass_outside": yours.mass_outside,
        "cut_conductance": phi,
        "cuts": len(every.values),
        "narrower": None if phi is None else every.narrower_than(phi),
        "conductance": best.conductance,
        "best": np.flatnonzero(best.inside),
    }

    places = network.positions
    assert places is not None
    rings = Points(
        *places[best.inside].T, size=42, shape="circle-open", colour="green", layer="best"
    )
    drawing = [
        networks.edges(places, network.edges[~crossing]),
        networks.edges(places, network.edges[crossing], colour="red", width=4),
        rings if solution else None,
        Points(
            *places.T,
            size=28,
            shades=yours.inside * 1.0,
            names=[*map(str, range(network.n))],
            toggles="S",
        ),
    ]
    counts, ends = every.histogram()
    marks = [
        Bars(
            (ends[:-1] + ends[1:]) / 2, counts, "all cuts", colour="grey", layer="all", label_at=0.6
        ),
        Line(
            x=best.conductance, label="the narrowest", colour="green", layer="best", label_at=0.95
        ),
        None if phi is None else Line(x=phi, label="yours", colour="red"),
    ]
    x = Axis("Conductance of a cut, Φ(S)", 0, 1.03 if walk == "simple" else 0.53)
    y = Axis("Number of cuts", 0.5, 4 * counts.max(), log=True, whole=True)
    place = "found" if readouts["narrower"] == 0 else "beaten"
    return Frame(
        [diagram(drawing, places, width=1.15), Chart(x, y, marks, guess="x")],
        readouts,
        verdict=["empty"] if phi is None else ["yours", place, place == "beaten" and "best"],
        notes=["key", solution and "rings"],
    )
