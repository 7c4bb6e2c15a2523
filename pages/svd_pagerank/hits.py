from dataclasses import replace

from core import example_networks, pagerank, rankings
from core import hits as linking
from core.graphs import Graph
from core.randomness import stream
from core.rankings import Excerpt, Ranking
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, Switch, experiment, readers

from .hits_charts import error_chart, rivals_chart, scores_charts
from .web_charts import drawing_notes

GRAPHS = {
    "web": "A small web",
    "camps": "Two camps",
    "tie": "Two camps that tie",
    "imports": "Python's imports",
}
VIEWS = {
    "authorities": "Authorities",
    "hubs": "Hubs",
    "rivals": "Against other rankings",
    "error": "The error",
}
MOST_ROUNDS = 40

singular_ratio = shared(linking.singular_ratio)


@shared
def solve(
    web: Graph, seed: int | None, of_hubs: bool
) -> tuple[Excerpt, linking.Scores, linking.Iteration, list[Ranking]]:
    """It keeps the scores of the drawn pages only, to leave a huge graph room in the cache."""
    start = None if seed is None else stream(seed, "start").exponential(size=web.n)
    limit = linking.hits(web, start)
    scores = limit.hubs, limit.authorities, pagerank.pagerank(web), pagerank.in_degrees(web)
    ranked = [rankings.rank(web, each) for each in scores]
    part = rankings.excerpt(web, *(ranked[:1] if of_hubs else ranked[1:]))
    history = linking.iterate(web, limit, MOST_ROUNDS, part.pages, start)
    limit = replace(limit, hubs=limit.hubs[part.pages], authorities=limit.authorities[part.pages])
    return part, limit, history, [each.within(part.pages) for each in ranked]


@experiment(
    Integer("t", "Rounds t", 0, MOST_ROUNDS, default=2),
    Data("graph", "Graph", GRAPHS, default="web", reader=readers.RANKED_GRAPH),
    Choice("view", "Show", VIEWS, default="authorities"),
    Switch("uneven", "Random first hubs", default=False),
    exercises={
        "star": Calculation("most_linked_at_t", {"graph": ["camps"], "t": [2, 3, 4, 5]}),
        "snub": Challenge(lambda most_linked_at_t: most_linked_at_t < 0.01, "graph=camps t=20"),
    },
)
def hits(t: int, graph: str | Graph, view: str, uneven: bool, seed: int) -> Frame:
    web = example_networks.to_rank(graph) if isinstance(graph, str) else graph
    part, limit, history, ranked = solve(web, seed if uneven else None, view == "hubs")
    hubs, authorities, by_pagerank, by_links = ranked
    linked, most_linked = limit.singular_value > 0, part.pages == by_links.best[0]
    ratio = singular_ratio(web, limit) if view == "error" and linked else None
    of_links = {
        "unique": limit.unique,
        "error": (history.hub_errors if view == "hubs" else history.authority_errors)[t],
        "top_authority": authorities.winner,
        "top_hub": hubs.winner,
        "most_linked": by_links.winner,
        "most_linked_at_t": history.authorities[t, most_linked][0] if view != "hubs" else None,
        "top_authorities": authorities.top(5),
        "top_hubs": hubs.top(5),
        "authorities": authorities.named,
        "hubs": hubs.named,
    }
    readouts = {
        "pages": web.n,
        "links": rankings.count_links(web),
        "drawn_pages": part.graph.n,
        "drawn_links": rankings.count_links(part.graph),
        "singular_value": limit.singular_value,
        "ratio": ratio,
        "bound": linking.error_bound(history, ratio, t) if ratio is not None and t else None,
        "top_pagerank": by_pagerank.winner,
        **(of_links if linked else dict.fromkeys(of_links)),
    }

    if view == "hubs":
        charts, winner = scores_charts(part, history.hubs[t], limit.hubs, of_hubs=True), "hub"
    else:
        charts = scores_charts(part, history.authorities[t], limit.authorities, of_hubs=False)
        agreed = by_pagerank.is_led_by(int(part.pages.searchsorted(authorities.best[0])))
        winner = "agree" if agreed else "differ"
    if view == "rivals" and linked:
        charts[1] = rivals_chart(part, authorities, by_pagerank, by_links)
    if ratio is not None:
        charts[1] = error_chart(history, ratio, t)

    verdict = [
        "error" if history.authority_errors[t] + history.hub_errors[t] > 1e-8 else "settled",
        winner,
        not limit.unique and "tie",
    ]
    notes = [
        "rivals-key" if view == "rivals" else "key",
        *drawing_notes(part, web.n),
        graph == "imports" and graph,
    ]
    return Frame(charts, readouts, verdict if linked else ["unlinked"], notes)
