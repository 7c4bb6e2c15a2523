"""A score for each page, made fit to list and to draw however large the graph is."""

import math
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from .arrays import Floats, Ints
from .graphs import Graph
from .layouts import layout
from .pagerank import leaders

MOST_NAMED = 2000
_MOST_DRAWN_PAGES = 40
_MOST_DRAWN_LINKS = 150


@dataclass(frozen=True, eq=False)
class Ranking:
    """`best` holds the first `MOST_NAMED` pages, and `named` their scores by name, best first.

    >>> ranking = rank(Graph.from_edges(3, [(0, 1)]), np.array([0.2, 0.5, 0.3]))
    >>> ranking.leader, ranking.top(2), ranking.tied
    ('1', {'1': 0.5, '2': 0.3}, False)
    """

    scores: Floats
    best: Ints
    named: dict[str, float]
    # Whether the lead is shared.
    tied: bool

    @property
    def leader(self) -> str:
        return next(iter(self.named))

    @property
    def winner(self) -> str:
        """The leader's name, with a word if it does not lead alone."""
        return self.leader + " (tied)" * self.tied

    @property
    def highest(self) -> float:
        return self.named[self.leader]

    def is_led_by(self, page: int) -> bool:
        return _is_tie(self.scores[page], self.highest)

    def within(self, pages: Ints) -> Ranking:
        """With `scores` cut down to these pages, and so small enough to keep."""
        return replace(self, scores=self.scores[pages])

    def top(self, count: int = 5) -> dict[str, float]:
        return dict(islice(self.named.items(), count))


def rank(graph: Graph, scores: Floats) -> Ranking:
    """A page that shares its name with a better one is told apart by its number."""
    best, named = leaders(scores, MOST_NAMED), dict[str, float]()
    for page in best.tolist():
        name = graph.name(page)
        named[f"{name} (page {page})" if name in named else name] = float(scores[page])
    tied = len(best) > 1 and _is_tie(scores[best[0]], scores[best[1]])
    return Ranking(scores, best, named, tied)


@dataclass(frozen=True, eq=False)
class Excerpt:
    """The part of a graph that is drawn. Vertex i of `graph` is page `pages[i]` of the whole."""

    pages: Ints
    graph: Graph
    places: Floats
    # The vertices of `graph` that are few enough to be named.
    listed: Ints


def excerpt(graph: Graph, *rankings: Ranking) -> Excerpt:
    """All of a small graph. Of a large one, ten pages, taken from the rankings' tops in turn."""
    in_turn = np.column_stack([ranking.best[:14] for ranking in rankings]).ravel()
    listed = np.sort(list(dict.fromkeys(in_turn))[: 14 if graph.n <= 14 else 10])
    is_small = graph.n <= _MOST_DRAWN_PAGES and count_links(graph) <= _MOST_DRAWN_LINKS
    pages = np.arange(graph.n) if is_small else listed
    part = graph.subgraph(pages)
    return Excerpt(pages, part, layout(part), np.searchsorted(pages, listed))


def count_links(graph: Graph) -> int:
    """An undirected edge is a link each way."""
    return int(graph.adjacency.nnz)


def _is_tie(score: float, other: float) -> bool:
    return math.isclose(score, other, rel_tol=1e-9)
