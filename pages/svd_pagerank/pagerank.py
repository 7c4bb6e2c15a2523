from core import example_networks, rankings
from core import pagerank as surfing
from core.graphs import Graph
from core.logspace import Exp
from core.randomness import stream
from core.rankings import Excerpt, Ranking
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, Real, experiment, readers

from .pagerank_charts import iteration_charts, leader_chart, surfer_charts
from .web_charts import drawing_notes

GRAPHS = {
    "web": "A small web",
    "trap": "The web with a trap",
    "dead-end": "The web with a dead end",
    "imports": "Python's imports",
}
VIEWS = {
    "surfer": "The surfer's visits",
    "leader": "The leader over time",
    "iteration": "Iteration",
}
MOST_TOURS = 50_000
MOST_STEPS = 100


def web_of(graph: str | Graph) -> Graph:
    return example_networks.to_rank(graph) if isinstance(graph, str) else graph


def most_damping(graph: str | Graph) -> float:
    """The work grows like the graph's size over 1 − α."""
    web = web_of(graph)
    size = web.n + rankings.count_links(web)
    return 0.99 if size <= 500_000 else 0.95 if size <= 2_000_000 else 0.9


@shared
def solve(web: Graph, damping: float) -> tuple[Ranking, Excerpt, dict[str, float | None]]:
    ranking, trapped = rankings.rank(web, surfing.pagerank(web, damping)), surfing.trapped(web)
    facts = {
        "dead_ends": int(surfing.dead_ends(web).sum()),
        "trapped": int(trapped.sum()),
        "trapped_share": float(ranking.scores[trapped].sum()) if trapped.any() else None,
    }
    return ranking, rankings.excerpt(web, ranking), facts


@shared
def surf(web: Graph, damping: float, seed: int) -> surfing.Surf:
    return surfing.surf(web, damping, MOST_TOURS, stream(seed, "surfer"))


@shared
def iterate(web: Graph, damping: float) -> surfing.Iteration:
    ranking, part, _ = solve(web, damping)
    return surfing.iterate(web, damping, ranking.scores, MOST_STEPS, part.pages)


@experiment(
    Integer(
        "tours", "Tours", 1, MOST_TOURS, log=True, default=30, when=lambda view: view != "iteration"
    ),
    Integer("t", "Steps t", 0, MOST_STEPS, default=10, when=lambda view: view == "iteration"),
    Real("damping", "Damping α", 0, most_damping, step=0.01, default=0.85),
    Data("graph", "Graph", GRAPHS, default="web", reader=readers.RANKED_GRAPH),
    Choice("view", "Show", VIEWS, default="surfer"),
    exercises={
        "step": Calculation(
            "leader_at_t", {"view": ["iteration"], "t": [1], "damping": [0.5, 0.6, 0.7, 0.8]}
        ),
        "trap": Challenge(lambda trapped_share: trapped_share > 0.75, "graph=trap damping=0.99"),
    },
)
def pagerank(tours: int, t: int, damping: float, graph: str | Graph, view: str, seed: int) -> Frame:
    web = web_of(graph)
    ranking, part, facts = solve(web, damping)
    leader = int(ranking.best[0])
    history = iterate(web, damping) if view == "iteration" else None
    walk = None if history else surf(web, damping, seed)
    readouts = {
        "pages": web.n,
        "links": rankings.count_links(web),
        "drawn_pages": part.graph.n,
        "drawn_links": rankings.count_links(part.graph),
        **facts,
        "visits": walk and walk.visits(tours),
        "distance": walk and surfing.l1_distance(walk.visit_shares(tours), ranking.scores),
        "endings": walk and walk.endings(leader, tours),
        "bound": history and Exp(surfing.log_error_bound(damping, t)),
        "error": history and history.errors[t],
        "leader_at_t": history and history.scores[t, part.pages.searchsorted(leader)],
        "leader": ranking.leader,
        "leader_score": ranking.highest,
        "top_five": ranking.top(5),
        "scores": ranking.named,
    }

    if history:
        charts = iteration_charts(part, ranking, history, damping, t)
        told = ["allowed", "error" if history.errors[t] > 1e-12 else "settled"]
    elif walk:
        charts, told = surfer_charts(part, ranking, walk, tours), ["surfed"]
        if view == "leader":
            charts[1] = leader_chart(ranking, walk, tours)
    notes = [
        f"{view}-key",
        bool(facts["dead_ends"]) and "dead-ends",
        *drawing_notes(part, web.n),
        graph == "imports" and graph,
    ]
    return Frame(charts, readouts, [*told, "tied" if ranking.tied else "leads", "traps"], notes)
