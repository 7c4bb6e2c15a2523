"""The pictures of the `hits` experiment."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.hits import Iteration, error_bound
from core.rankings import Excerpt, Ranking
from lab import Axis, Bound, Chart, Exact, Mark, Points, Segments
from lab.marks import Colour, Shape

from .web_charts import bars, list_chart, rows, web_chart

# On a large graph, the limit itself is not known much more closely than this.
LEAST_ERROR = 1e-8


def scores_charts(part: Excerpt, now: Floats, limit: Floats, *, of_hubs: bool) -> list[Chart]:
    web = web_chart(part, now, limit, layer="run", colour="orange" if of_hubs else "sky")
    colour: Colour = "orange" if of_hubs else "blue"
    dots = Points(now[part.listed], rows(part), "round t", size=11, colour=colour, layer="run")
    title, most = "Hub score" if of_hubs else "Authority", min(2 * float(limit.max()), 1.05)
    return [web, list_chart(part, title, most, [*bars(part, limit, "limit"), dots])]


def rivals_chart(part: Excerpt, authority: Ranking, pagerank: Ranking, links: Ranking) -> Chart:
    looks: list[tuple[Ranking, str, Colour, Shape, str]] = [
        (links, "in-degree", "grey", "square", "rivals"),
        (pagerank, "PageRank", "red", "diamond", "rivals"),
        (authority, "authority", "blue", "circle", "exact"),
    ]
    marks: list[Mark] = []
    for index, (ranking, label, colour, shape, layer) in enumerate(looks):
        x, y = ranking.scores[part.listed] / ranking.highest, rows(part) + 0.24 * (1 - index)
        ends, look = np.column_stack([x, y]), dict[str, Any](colour=colour, layer=layer)
        marks += [
            Segments(ends * (0, 1), ends, width=3, **look),
            Points(x, y, label, shape=shape, label_at=0.3 + 0.3 * index, **look),
        ]
    return list_chart(part, "Score, over the highest", 1.25, marks)


def error_chart(history: Iteration, ratio: float, t: int) -> Chart:
    errors, rounds = history.authority_errors, np.arange(len(history.authority_errors))
    bound, truth = error_bound(history, ratio, rounds[1:]), (errors * (errors > LEAST_ERROR))[1:]
    marks = [
        Bound(rounds[1:], bound, "rate (σ₂/σ₁)²", truth=truth, layer="run", label_at=0.4),
        Exact(rounds, errors, "exact", label_at=0.6),
    ]
    y = Axis("The authorities' error", LEAST_ERROR, max(3, 1.5 * bound[0]), log=True)
    return Chart(Axis("Rounds t", 0, rounds[-1], whole=True), y, marks, cursor=t, guess="y")
