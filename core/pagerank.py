"""PageRank: where a random surfer spends its time.

With chance α, the damping, the surfer follows a link, chosen in proportion to its weight.
Otherwise it teleports to a uniformly random page. From a dead end, following a link also leads
to a uniformly random page. PageRank is the stationary law, which is unique for 0 ≤ α < 1.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, bicgstab

from .arrays import Bools, Floats, Ints, Numeric
from .errors import InputError
from .estimates import Proportion
from .graphs import Graph
from .progress import checkpoint

_SOLVED_DIRECTLY = 400
_PATIENCE = 60
_MOST_STEPS = 20_000


def pagerank(graph: Graph, damping: float = 0.85, *, tolerance: float = 1e-12) -> Floats:
    """Scores that sum to 1, within `tolerance` of PageRank in L1 whatever the graph's size.

    >>> pagerank(Graph.from_edges(3, [(0, 2), (1, 2)], directed=True)).round(3)
    array([0.213, 0.213, 0.574])
    """
    _check(damping)
    if graph.n <= _SOLVED_DIRECTLY:
        links = graph.adjacency.toarray() * _per_link(graph)[:, None]
        # Dead ends and teleports both feed all pages equally, so they only set the scale.
        scores = np.linalg.solve(np.eye(graph.n) - damping * links.T, np.ones(graph.n))
        return np.asarray(scores / scores.sum())

    follow, law = _follower(graph), np.full(graph.n, 1 / graph.n)
    for step in range(1, _MOST_STEPS):
        if step == _PATIENCE:
            law = _leap(follow, damping, law, tolerance)
        law, previous = damping * follow(law) + (1 - damping) / graph.n, law
        # Each step shrinks the error by α, so the moves still to come form a geometric series.
        to_come = np.abs(law - previous).sum() * damping / (1 - damping)
        error = min(to_come, 2 * damping ** (step if step < _PATIENCE else step - _PATIENCE))
        if error <= tolerance:
            return law
        checkpoint(math.log(error / 2) / math.log(tolerance / 2))
    raise InputError(f"A damping of {damping} is too near 1 for a graph of {graph.n:,} pages.")


def _leap(
    follow: Callable[[Floats], Floats], damping: float, law: Floats, tolerance: float
) -> Floats:
    """A law much nearer PageRank, for when steps are slow. The next step measures its error."""
    n = len(law)
    system = LinearOperator((n, n), lambda x: x - damping * follow(x), dtype=float)
    teleports = np.full(n, (1 - damping) / n)
    with np.errstate(all="ignore"):
        guess, _ = bicgstab(
            system,
            teleports,
            law,
            rtol=tolerance / 2,
            maxiter=300,
            callback=lambda _: checkpoint(0),
        )
    guess = np.maximum(guess, 0)
    return np.asarray(guess / guess.sum()) if 0 < guess.sum() < np.inf else law


@dataclass(frozen=True, eq=False)
class Iteration:
    """After t steps from the uniform law: the L1 error, and the scores of the watched pages."""

    errors: Floats
    scores: Floats


def iterate(
    graph: Graph, damping: float, limit: Floats, steps: int, pages: Ints | slice = slice(None)
) -> Iteration:
    """The power iteration's history, for t from 0 to `steps`. `limit` is the PageRank.

    It carries the law's difference from the limit, in which the teleports cancel, so that a tiny
    error is not lost in the rounding of the scores.
    """
    follow, difference = _follower(graph), 1 / graph.n - limit
    errors, scores = [], []
    for step in range(steps + 1):
        checkpoint(step / (steps + 1))
        errors.append(np.abs(difference).sum())
        scores.append(np.maximum(limit[pages] + difference[pages], 0))
        difference = damping * follow(difference)
        # Two laws differ by a total of 0, from which rounding must not drift.
        difference -= difference.mean()
    return Iteration(np.array(errors), np.array(scores))


def log_error_bound(damping: float, t: Numeric) -> Numeric:
    """ln of 2αᵗ, which bounds the L1 error after t steps from any law."""
    return math.log(2) + special.xlogy(t, damping)


@dataclass(frozen=True, eq=False)
class Surf:
    """The pages that a surfer visited, in tours that each begin with a teleport.

    Tour i is `path[starts[i]:starts[i + 1]]`. Tours are independent; visits within one are not.
    """

    n: int
    path: Ints
    starts: Ints

    def visits(self, tours: Numeric) -> Numeric:
        """How many visits the first `tours` tours make."""
        return self.starts[tours]

    def visit_shares(self, tours: int) -> Floats:
        """Each page's share of the visits in the first `tours` tours. It tends to PageRank."""
        visited = self.path[: self.visits(tours)]
        return np.bincount(visited, minlength=self.n) / len(visited)

    def share_of(self, page: int, tours: Numeric) -> Numeric:
        """One page's share of the visits, after each of several numbers of tours."""
        times = np.flatnonzero(self.path == page)
        return np.searchsorted(times, self.visits(tours)) / self.visits(tours)

    def endings(self, page: int, tours: Numeric) -> Proportion:
        """How often a tour ended on this page. A tour's last page has exactly PageRank's law."""
        ended_here = np.flatnonzero(self.path[self.starts[1:] - 1] == page)
        return Proportion(np.searchsorted(ended_here, tours), tours)

    def tour(self, number: int) -> Ints:
        """The pages of one tour, counting tours from 1."""
        return self.path[self.starts[number - 1] : self.starts[number]]


def surf(graph: Graph, damping: float, tours: int, rng: np.random.Generator) -> Surf:
    """A surfer's first `tours` tours, of 1/(1 − α) pages on average, all walked side by side."""
    _check(damping)
    links, dead = graph.adjacency, dead_ends(graph)
    # Page u's links share out the stretch from ladder[indptr[u]] to 1 above it.
    shares = links.data * np.repeat(_per_link(graph), np.diff(links.indptr))
    ladder = np.append(0, np.cumsum(shares))

    def follow(pages: Ints) -> Ints:
        luck, linked = rng.random(len(pages)), ~dead[pages]
        first, end = links.indptr[pages[linked]], links.indptr[pages[linked] + 1]
        chosen = np.minimum(np.searchsorted(ladder, ladder[first] + luck[linked], "right"), end) - 1
        targets = (luck * graph.n).astype(int)
        targets[linked] = links.indices[chosen]
        return targets

    first_pages = rng.integers(graph.n, size=tours)
    lengths = rng.geometric(1 - damping, tours)
    starts = np.append(0, np.cumsum(lengths))
    path, going = np.empty(starts[-1], np.int32), np.arange(tours)
    path[starts[:-1]] = first_pages
    for step in range(1, lengths.max()):
        checkpoint(1 - len(going) / tours)
        going = going[lengths[going] > step]
        path[starts[going] + step] = follow(path[starts[going] + step - 1])
    return Surf(graph.n, path, starts)


def l1_distance(law: Floats, other: Floats) -> float:
    """Σ|difference|, which is twice the total variation distance."""
    return float(np.abs(law - other).sum())


def dead_ends(graph: Graph) -> Bools:
    """The pages with no link out."""
    return np.asarray(graph.degrees == 0)


def trapped(graph: Graph) -> Bools:
    """The pages in traps: groups, short of the whole web, whose links all stay within the group."""
    count, group = csgraph.connected_components(graph.adjacency, connection="strong")
    sources, targets = graph.adjacency.nonzero()
    has_exit = np.zeros(count, bool)
    has_exit[group[sources[group[sources] != group[targets]]]] = True
    return np.asarray(~has_exit[group] & ~dead_ends(graph) & (count > 1))


def in_degrees(graph: Graph) -> Floats:
    """The total weight of the links into each page."""
    return np.asarray(graph.adjacency.sum(axis=0))


def leaders(scores: Floats, count: int = 5) -> Ints:
    """The highest-scoring pages, best first. Ties up to rounding keep the pages' own order."""
    rounded = np.round(scores / (scores.max() or 1), 10)
    last = max(len(scores) - count, 0)
    contenders = np.flatnonzero(rounded >= np.partition(rounded, last)[last])
    return contenders[np.argsort(-rounded[contenders], kind="stable")[:count]]


def _check(damping: float) -> None:
    if not 0 <= damping < 1:
        raise InputError(f"The damping must be at least 0 and below 1, not {damping:g}.")


def _per_link(graph: Graph) -> Floats:
    """One over the weight leaving each page; 0 at a dead end."""
    degrees = graph.degrees
    return np.asarray(1 / np.where(degrees > 0, degrees, np.inf))


def _follower(graph: Graph) -> Callable[[Floats], Floats]:
    """The map law ↦ law·P, in which everyone follows a link."""
    incoming, per_link = graph.adjacency.T, _per_link(graph)
    dead = np.flatnonzero(per_link == 0)
    return lambda law: incoming @ (law * per_link) + law[dead].sum() / graph.n
