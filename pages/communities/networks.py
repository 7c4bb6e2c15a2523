import numpy as np

from core import block_model, communities, example_networks, partitions
from core.communities import Agreement, Communities
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, experiment, readers
from lab.declaration import MOST_SECONDS

from .networks_charts import METHODS, comparison_chart, is_small, network_chart, points_chart

GRAPHS = {
    "karate": "The karate club",
    "hubs": "Two camps with hubs",
    "leagues": "Five leagues",
    "imports": "Python's modules",
}
VIEWS = {"points": "Vertices as points", "compare": "All three methods"}
MOST_LISTED = 100_000


@shared
def built_in(name: str, seed: int) -> Graph:
    if name == "hubs":
        activity = np.geomspace(1, 0.03, 300)
        return block_model.uneven_blocks(activity, 2, 1, 0.1, stream(seed, "graph"))
    if name == "leagues":
        return block_model.uneven_blocks(np.ones(100), 5, 0.4, 0.025, stream(seed, "graph"))
    return example_networks.karate_club() if name == "karate" else example_networks.python_imports()


survey = shared(communities.survey)


def prepared(graph: str | Graph, seed: int) -> communities.Survey:
    return survey(built_in(graph, seed) if isinstance(graph, str) else graph)


@shared
def split(network: Graph, k: int, method: str, seed: int) -> tuple[Communities, Agreement | None]:
    found = communities.find(network, k, method, stream(seed, "starts"))
    return found, communities.agreement(network, found.groups, stream(seed, "guesses"))


def seconds_a_group(graph: str | Graph, seed: int) -> float:
    network = prepared(graph, seed).network
    return 3e-6 * network.n + 1e-7 * int(network.adjacency.nnz)


def most_groups(graph: str | Graph, seed: int) -> int:
    """Even the largest graph may be split in up to four, however long that takes."""
    affordable = max(4, int(MOST_SECONDS / seconds_a_group(graph, seed)))
    return max(2, min(affordable, prepared(graph, seed).network.n, 50))


def labelled_groups(graph: str | Graph, seed: int) -> int:
    return max(2, min(prepared(graph, seed).label_groups, most_groups(graph, seed)))


def seconds(k: int, graph: str | Graph, view: str, seed: int) -> float:
    runs = len(METHODS) if view == "compare" else 1
    return min(runs * k * seconds_a_group(graph, seed), MOST_SECONDS)


@experiment(
    Integer("k", "Groups k", 2, most_groups, default=labelled_groups),
    Data("graph", "Graph", GRAPHS, default="karate", reader=readers.GRAPH),
    Choice("method", "Method", METHODS, default="score"),
    Choice("view", "Show", VIEWS, default="points"),
    exercises={
        "modularity": Calculation("modularity", {"k": [2, 3, 4], "method": ["regularised"]}),
        "negative": Challenge(lambda modularity: modularity < 0, "k=30"),
    },
    cost=seconds,
)
def networks(k: int, graph: str | Graph, method: str, view: str, seed: int) -> Frame:
    given = prepared(graph, seed)
    network = given.network
    found, scores = split(network, k, method, seed)
    listed = range(network.n if network.n <= MOST_LISTED else 0)
    readouts = {
        "vertices": network.n,
        "edges": network.adjacency.nnz // 2,
        "components": given.components,
        "left_out": given.left_out,
        "groups": len(found.sizes),
        "sizes": found.sizes,
        "members": {network.name(vertex): found.groups[vertex] for vertex in listed} or None,
        "inside_edges": partitions.inside_edges(network, found.groups),
        "degree_sums": partitions.degree_sums(network, found.groups),
        "modularity": found.modularity,
        "label_groups": given.label_groups or None,
        "label_modularity": scores and scores.label_modularity,
        "scored": scores and scores.scored,
        "errors": scores and scores.errors,
        "accuracy": scores and scores.accuracy,
        "adjusted_rand": scores and scores.adjusted_rand,
        "guessing": scores and scores.guessing_accuracy,
        "one_group": scores and scores.one_group_accuracy,
    }

    if view == "points":
        beside = points_chart(network, found, method)
    else:
        beside = comparison_chart([split(network, k, each, seed) for each in METHODS])
    drawing = "diagram" if is_small(network) else "summary"
    return Frame(
        [network_chart(network, found, scores), beside],
        readouts,
        verdict=["found", "scored" if scores else "unlabelled"],
        notes=[
            drawing,
            scores and f"{drawing}-labels",
            view == "points" and (k > 2 and "one-axis"),
            max(k, given.label_groups) > 7 and "colours",
            given.left_out and "component",
            graph if isinstance(graph, str) else "simple",
        ],
    )
