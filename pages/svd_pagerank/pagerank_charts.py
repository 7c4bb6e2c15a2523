"""The pictures of the `pagerank` experiment."""

import numpy as np

from core.logspace import Exp
from core.pagerank import Iteration, Surf, log_error_bound
from core.rankings import Excerpt, Ranking
from lab import Axis, Bound, Chart, Curve, Exact, Label, Points, Simulated
from lab.formatting import show

from .web_charts import bars, list_chart, rows, web_chart


def surfer_charts(part: Excerpt, ranking: Ranking, walk: Surf, tours: int) -> list[Chart]:
    shares, limit = walk.visit_shares(tours)[part.pages], ranking.scores[part.pages]
    tour = walk.tour(tours)
    steps = np.column_stack([tour[:-1], tour[1:]])
    steps = part.pages.searchsorted(steps[np.isin(steps, part.pages).all(axis=1)])
    # A jump out of a dead end follows no link.
    route = np.unique(steps[part.graph.adjacency.toarray()[tuple(steps.T)] > 0], axis=0)
    web = web_chart(part, shares, limit, layer="simulated", route=route)
    most = min(1.7 * ranking.highest, 1.05)
    listed = shares[part.listed]
    dots = Points(listed, rows(part), "visits", size=11, layer="simulated", label_at=0.5)
    # After few tours, a share may lie beyond the axis.
    beyond = [
        Label(0.85 * most, row, f"{show(share, '2')} →", colour="blue", layer="simulated")
        for share, row in zip(listed, rows(part), strict=True)
        if share > most
    ]
    marks = [*bars(part, limit, "PageRank"), dots, *beyond]
    return [web, list_chart(part, "Share of the visits", most, marks)]


def leader_chart(ranking: Ranking, walk: Surf, tours: int) -> Chart:
    leader, most = int(ranking.best[0]), len(walk.starts) - 1
    every = np.union1d(np.geomspace(1, most, 150).round().astype(int), tours)
    few = np.geomspace(10, 0.8 * most, 8).round().astype(int)
    marks = [
        Exact([1, most], ranking.highest, "PageRank", label_at=0.9),
        Curve(every, walk.share_of(leader, every), "visits", layer="simulated", label_at=0.2),
        Simulated(few, walk.endings(leader, few), "endings", truth=ranking.highest, colour="red"),
    ]
    x = Axis("Tours", 1, most, log=True, whole=True)
    y = Axis("The leader's share", 0, min(2.5 * ranking.highest, 1.05))
    return Chart(x, y, marks, cursor=tours, guess="y")


def iteration_charts(
    part: Excerpt, ranking: Ranking, history: Iteration, damping: float, t: int
) -> list[Chart]:
    limit, steps = ranking.scores[part.pages], np.arange(len(history.errors))
    web = web_chart(part, history.scores[t], limit, layer="simulated")
    marks = [
        Bound(steps, Exp(log_error_bound(damping, steps)), "2αᵗ", truth=history.errors),
        Exact(steps, history.errors, "exact", label_at=0.5),
    ]
    x, y = Axis("Steps t", 0, steps[-1], whole=True), Axis("L1 error", 1e-12, 3, log=True)
    return [web, Chart(x, y, marks, cursor=t, guess="y")]
