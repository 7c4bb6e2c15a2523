from dataclasses import replace

import numpy as np

from core import triangles as theory
from core.arrays import Floats
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Frame,
    Integer,
    Limit,
    Points,
    Real,
    Simulated,
    diagram,
    experiment,
    networks,
)

MOST_C = 6
# The edges of more vertices than this would only be a grey disc.
MOST_DRAWN = 60


@shared
def first_triangles(n: int, trials: int, seed: int) -> Floats:
    return theory.first_triangles(n, trials, stream(seed, "trials"))


@shared
def growing(n: int, seed: int) -> theory.GrowingGraph:
    return theory.growing_graph(n, theory.edge_chance(n, MOST_C), stream(seed, "graph"))


def picture(graph: Graph) -> Chart:
    places = graph.positions
    assert places is not None
    shown = np.linspace(0, graph.n, min(graph.n, MOST_DRAWN), endpoint=False).astype(int)
    grey, red = graph.edges[np.isin(graph.edges, shown).any(axis=1)], theory.in_triangles(graph)
    marks = [
        networks.edges(places, grey, width=1),
        networks.edges(
            places, red.edges, colour="red", width=3 if len(red.edges) < 40 else 1.5, layer="one"
        ),
        Points(*places[:: graph.n // 300 + 1].T, size=9 if graph.n <= 60 else 4, colour="ink"),
    ]
    return diagram(marks, places, width=0.75)


def chances_chart(c: float, n: int, firsts: Floats) -> Chart:
    last = min(n, MOST_C)
    every, few = np.linspace(0, last, 121)[1:], np.linspace(0, last, 25)[1:]
    p = theory.edge_chance(n, every)
    union, second = theory.union_bound(n, p), theory.second_moment_bound(n, p)
    lower = Bound(every, second.value, "second moment", truth=None, side="lower", layer="second")
    # A label that reads "says nothing here" belongs on the flat part of its curve.
    silent = np.interp(c, every, second.value.value) == 0
    marks = [
        Bound(every, union.value, "union bound", truth=None, layer="union", label_at=0.27),
        replace(lower, label_at=0.3 if silent else 0.75),
        Limit(every, theory.limit_law(n, p), "limit law", label_at=0.45),
        Simulated(
            few, theory.estimate(theory.edge_chance(n, few), firsts), truth=None, label_at=0.4
        ),
    ]
    x, y = Axis("c = np", 0, 1.02 * last), Axis("P(a triangle)", -0.03, 1.05, chance=True)
    return Chart(x, y, marks, cursor=c, guess="y")


@experiment(
    Real("c", "Density c = np", 0.1, lambda n: min(n, MOST_C), step=0.1, default=2.5),
    Integer("n", "Vertices n", 3, 2000, log=True, default=40),
    Integer("trials", "Graphs", 100, 10_000, log=True, default=1000),
    exercises={
        "union": Calculation("mean", {"n": [10, 20, 50], "c": [0.5, 1, 1.5]}),
        "limit": Challenge(lambda limit, union: union * 1.5 < limit, "c=0.5 n=6"),
    },
    cost=lambda n, trials: 3e-8 * n * trials,
)
def triangles(c: float, n: int, trials: int, seed: int) -> Frame:
    p = theory.edge_chance(n, c)
    firsts, graph = first_triangles(n, trials, seed), growing(n, seed).at(p)
    union, second = theory.union_bound(n, p).value, theory.second_moment_bound(n, p).value
    readouts = {
        "p": p,
        "mean": theory.mean(n, p),
        "variance": theory.variance(n, p),
        "triangles": theory.count(graph),
        "union": union,
        "second_moment": second,
        "simulated": theory.estimate(p, firsts),
        "limit": theory.limit_law(n, p),
    }

    said = "-".join(["upper"] * bool(union < 1) + ["lower"] * bool(second > 0)) or "neither"
    seen = "seen" if firsts[0] <= p else "unseen"
    charts = [picture(graph), chances_chart(c, n, firsts)]
    return Frame(charts, readouts, ["mean", said, seen], ["no-exact", n > MOST_DRAWN and "thinned"])
