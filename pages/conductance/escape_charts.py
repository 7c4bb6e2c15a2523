import numpy as np

from core import conductance
from core.arrays import Floats, Ints
from core.chains import Chain
from core.cuts import Cut
from core.estimates import Proportion
from core.graphs import Graph
from lab import Axis, Bound, Chart, Exact, Limit, Line, Simulated, diagram

from .cut_drawing import cut_edges, vertices


def spreading(graph: Graph, chain: Chain, S: Cut, law: Floats) -> Chart:
    """The law on the graph. Full colour is the density of π conditioned on S, or more."""
    places = graph.positions
    assert places is not None
    density = np.minimum(law / chain.stationary * S.mass, 1)
    marks = [
        *cut_edges(places, graph.edges, S.inside),
        vertices(places, S.inside),
        vertices(places, density, "exact"),
    ]
    return diagram(marks, places)


def outside_chart(S: Cut, exact: Floats, seen: Proportion, t: int, *, from_pi: bool) -> Chart:
    x, times, probes = _clock(len(exact) - 1, t)
    bound, truth = conductance.escape_bound(S, times), exact[times]
    why = "needs a start from π"
    marks = [
        Bound(times, bound, "t·Φ(S)", truth=truth, holds=from_pi, why=why, label_at=0.45),
        Exact(times, truth, "exact", label_at=0.9),
        Simulated(probes, seen[probes], "walkers", truth=exact[probes], label_at=0.2),
    ]
    y = Axis("Chance of being outside S", bound[0] / 3, 1.2, log=True, chance=True)
    return Chart(x, y, marks, cursor=t, guess="y", width=1.3)


def leaving_chart(S: Cut, exact: Floats, seen: Proportion, t: int, mean: float) -> Chart:
    x, times, probes = _clock(len(exact) - 1, t)
    guessed = conductance.geometric_exit_time(S)
    marks = [
        Line(x=guessed, label="1/Φ(S)", colour="purple", style="dotted", layer="limit", label_at=0),
        Line(x=mean, label="true mean", colour="ink", layer="exact", label_at=0.2),
        Limit(times, conductance.geometric_exit(S, times), "if geometric", label_at=0.55),
        Exact(times, exact[times], "exact", label_at=0.8),
        Simulated(probes, seen[probes], "walkers", truth=exact[probes], label_at=0.1),
    ]
    y = Axis("Chance of having left S", 0, 1.04, percent=True)
    return Chart(x, y, marks, cursor=t, guess="y", width=1.3)


def _clock(steps: int, t: int) -> tuple[Axis, Ints, Ints]:
    """The time axis, the times on its curves, and the fewer at which walkers are counted."""
    times, probes = (np.geomspace(1, steps, count).round().astype(int) for count in (150, 18))
    return Axis("Steps t", 0.9, 1.1 * steps, log=True), np.union1d(times, t), np.unique(probes)
