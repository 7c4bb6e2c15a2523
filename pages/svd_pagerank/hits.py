from core import example_networks, pagerank, rankings
from core import hits as linking
from core.arrays import Floats
from core.graphs import Graph
from core.randomness import stream
from core.rankings import Excerpt, Ranking
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, Switch, experiment, readers

from .hits_charts import error_chart, rivals_chart, scores_charts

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
def rivals(web: Graph) -> tuple[Ranking, Ranking]:
    return rankings.rank(web, pagerank.pagerank(web)), rankings.rank(web, pagerank.in_degrees(web))


@shared
def solve(web: Graph, seed: int | None) -> tuple[Floats | None, linking.Scores, Ranking, Ranking]:
    start = None if seed is None else stream(seed, "start").exponential(size=web.n)
    limit = linking.hits(web, start)
    return start, limit, rankings.rank(web, limit.authorities), rankings.rank(web, limit.hubs)


@shared
def run(web: Graph, seed: int | None, of_hubs: bool) -> tuple[Excerpt, linking.Iteration]:
    start, limit, authorities, hubs = solve(web, seed)
    part = rankings.excerpt(web, *([hubs] if of_hubs else [authorities, *rivals(web)]))
    return part, linking.iterate(web, limit, MOST_ROUNDS, part.pages, start)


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
    _, limit, authorities, hubs = solve(web, seed if uneven else None)
    part, history = run(web, seed if uneven else None, view == "hubs")
    by_pagerank, by_links = rivals(web)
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

    now = (history.hubs if view == "hubs" else history.authorities)[t]
    ranking = hubs if view == "hubs" else authorities
    charts = scores_charts(part, now, ranking.scores[part.pages], of_hubs=view == "hubs")
    if view == "rivals" and linked:
        charts[1] = rivals_chart(part, authorities, by_pagerank, by_links)
    if ratio is not None:
        charts[1] = error_chart(history, ratio, t)

    winner = "agree" if by_pagerank.is_led_by(authorities.best[0]) else "differ"
    verdict = [
        "error" if history.authority_errors[t] + history.hub_errors[t] > 1e-8 else "settled",
        "hub" if view == "hubs" else winner,
        not limit.unique and "tie",
    ]
    notes = [
        "rivals-key" if view == "rivals" else "key",
        "summary" if part.graph.n < web.n else len(part.listed) < web.n and "listed",
        graph == "imports" and graph,
    ]
    return Frame(charts, readouts, verdict if linked else ["unlinked"], notes)
