"""The pictures of the `networks` experiment."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import communities, families, layouts
from core.communities import Agreement, Communities
from core.graphs import Graph
from core.randomness import stream
from core.stages import shared
from lab import Axis, Bars, Chart, Label, Line, Mark, Picture, Points, diagram
from lab.formatting import show
from lab.networks import edges

from .pictures import dots, guessing, matrix, matrix_chart, strip

METHODS = {"plain": "Plain", "regularised": "Regularised", "score": "SCORE"}
COORDINATES = {"plain": "Entry of v₂", "regularised": "Entry of v₂, rescaled", "score": "v₂ ÷ v₁"}
MOST_VERTICES, MOST_EDGES = 120, 1000

layout = shared(layouts.layout)


def is_small(network: Graph) -> bool:
    return network.n <= MOST_VERTICES and network.adjacency.nnz <= 2 * MOST_EDGES


def network_chart(network: Graph, found: Communities, scores: Agreement | None) -> Chart:
    """In random order until the groups are revealed, since a good layout would give them away."""
    shuffled = stream(0, "shuffle").permutation(network.n)
    if not is_small(network):
        order = np.lexsort((shuffled, -network.degrees, found.groups))
        summary = [
            matrix(network, shuffled, until="found"),
            matrix(network, order, layer="found"),
            strip(found.groups[order], "found"),
        ]
        if scores:
            labels = communities.labels_as_groups(network, found.groups, scores)
            summary.append(strip(labels[order], "labels", below=True))
        return matrix_chart(summary, "", width=1.1, bottom=-0.1)

    ring, places, pairs = families.circle(network.n)[shuffled], layout(network), network.edges
    size = float(np.clip(100 / np.sqrt(network.n), 10, 22))
    wrong = places[scores.misplaced] if scores else places[:0]
    marks = [
        edges(0.8 * ring, pairs, colour="faint", width=1, until="found"),
        Points(*0.8 * ring.T, size=size, colour="grey", until="found"),
        edges(places, pairs, colour="faint", width=1.2, layer="found"),
        Points(*places.T, size=size, groups=found.groups, layer="found"),
        Points(*wrong.T, size=size + 13, shape="circle-open", colour="red", layer="labels"),
    ]
    return diagram(marks, np.r_[places, 0.8 * ring], width=1.1)


def points_chart(network: Graph, found: Communities, method: str) -> Chart:
    """The coordinate that comes from the second eigenvector, against degree."""
    second, degrees = found.points[:, 0 if method == "score" else 1], network.degrees
    widest = 1.1 * (1 if method == "regularised" else np.abs(second).max())
    x = Axis(COORDINATES[method], -widest, widest)
    y = Axis("Degree", 0.8 * degrees.min(), 1.25 * degrees.max(), log=True, whole=True)
    grouped = dots(
        x, y, np.c_[second, degrees], found.groups, "found", size=10 if is_small(network) else 7
    )
    return Chart(x, y, [Line(x=0), _greyed(grouped), grouped])


def _greyed(mark: Points | Picture) -> Mark:
    """The same dots, before k-means has grouped them."""
    early = replace(mark, layer="points", until="found")
    if isinstance(early, Points):
        return replace(early, groups=None, colour="grey")
    return replace(early, pixels=early.pixels > 0, palette=(None, "grey"))


def comparison_chart(results: Sequence[tuple[Communities, Agreement | None]]) -> Chart:
    """Each method's accuracy, or its modularity where there are no labels."""
    heights = [scores.accuracy if scores else found.modularity for found, scores in results]
    scores, places = results[0][1], range(len(results))
    style, layer = ("%", "labels") if scores else ("", "found")
    marks = [
        Bars(np.array(places), heights, width=0.6, layer=layer),
        guessing(scores.guessing_accuracy) if scores else Line(y=0),
        *(
            Label(i, max(heights[i], 0) + 0.05, show(heights[i], style), layer=layer)
            for i in places
        ),
    ]
    x = Axis("Method", -0.5, 2.5, ticks=dict(enumerate(METHODS.values())))
    title, lowest = ("Placed correctly", 0) if scores else ("Modularity", min(0, *heights))
    return Chart(x, Axis(title, lowest, 1.1, percent=bool(scores)), marks, guess="y")
