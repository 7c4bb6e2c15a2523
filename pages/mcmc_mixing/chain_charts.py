"""The pictures of the `chain` experiment."""

from collections.abc import Sequence

import numpy as np

from core import families, walkers
from core.arrays import Floats
from core.chains import Chain
from core.estimates import Estimate
from core.randomness import stream
from lab import (
    Axis,
    Bars,
    Chart,
    Curve,
    Picture,
    Points,
    Simulated,
    diagram,
    networks,
    picture_chart,
)
from lab.marks import BOUND_COLOURS

MOST_DRAWN = 24
MOST_PAIRS = 6


def chain_diagram(chain: Chain, names: Sequence[str]) -> Chart:
    P = chain.P.toarray()
    if chain.n > MOST_DRAWN:
        cells = Picture(1 - P / P.max())
        return picture_chart([cells], P.shape, title="P: darker is likelier")
    places, small = families.circle(chain.n, 3 * np.pi / 4), chain.n <= 8
    marks = [
        *networks.transitions(places, P, 0.2 if small else 0.11, labelled=chain.P.nnz <= 16),
        Points(*places.T, size=36 if small else 20, names=names, colour="grey", until="structure"),
        Points(
            *places.T,
            size=36 if small else 20,
            names=names,
            groups=chain.class_of,
            layer="structure",
        ),
    ]
    reach = 1.12 if chain.n == 4 else 1.4
    return diagram(marks, [(-reach, -reach), (reach, reach)])


def visits_chart(
    chain: Chain, names: Sequence[str], limit: Floats, average: Floats, visits: Estimate
) -> Chart:
    states = np.sort(np.argsort(-limit, kind="stable")[:MOST_DRAWN])
    at, laws = np.arange(len(states)), chain.stationary_laws
    marks = [
        Bars(
            at,
            limit[states],
            "π" if len(laws) == 1 else "the limit from this start",
            width=0.7,
            colour="grey",
            layer="exact",
            label_at=0.1,
        ),
        *(
            Points(
                at[law > 0],
                law[law > 0],
                f"stationary law {number}",
                shape="star",
                size=13,
                colour=colour,
                layer="exact",
            )
            for number, law, colour in zip(
                (1, 2, 3), laws[:, states], BOUND_COLOURS[1:4], strict=False
            )
            if len(laws) > 1
        ),
        Points(
            at + 0.15,
            average[states],
            "exact, by time t",
            shape="diamond",
            size=11,
            colour="ink",
            layer="exact",
        ),
        Simulated(at - 0.15, visits[states], truth=average[states], label_at=0.3),
    ]
    x = Axis("State", -0.6, len(at) - 0.4, ticks=_ticks([names[state] for state in states]))
    top = 1.05 if chain.n <= 8 else min(1.05, 2 * laws.max())
    return Chart(x, Axis("Share of the time", 0, top), marks, guess="y")


def flows_chart(chain: Chain, names: Sequence[str], limit: Floats, t: int, seed: int) -> Chart:
    flows = chain.flows(limit).toarray()
    # The busiest pairs; a chain that never moves has only its loops to show.
    busiest = np.argsort(-np.triu(flows + flows.T, 1), axis=None, kind="stable")[:MOST_PAIRS]
    xs, ys = np.unravel_index(np.sort(busiest), flows.shape)
    moving = (xs < ys) & (flows[xs, ys] + flows[ys, xs] > 0)
    xs, ys = (xs[moving], ys[moving]) if moving.any() else np.tile(limit.argmax(), (2, 1))
    step = walkers.walk(chain, limit, 1, 100 * t, stream(seed, "flows"))
    at, there, back = np.arange(len(xs)), flows[xs, ys], flows[ys, xs]
    marks = [
        Bars(at - 0.2, there, width=0.36, layer="exact"),
        Bars(at + 0.2, back, width=0.36, colour="red", layer="exact"),
        Simulated(at - 0.2, step.share_stepping(xs, ys), "there", truth=there, label_at=0),
        Simulated(
            at + 0.2, step.share_stepping(ys, xs), "back", truth=back, shape="diamond", colour="red"
        ),
    ]
    pairs = [f"{names[x][:4]}↔{names[y][:4]}" for x, y in zip(xs, ys, strict=True)]
    x = Axis("Pair of states", -0.6, len(at) - 0.4, ticks=dict(enumerate(pairs)))
    return Chart(x, Axis("Flow π(x)P(x, y)", 0, 1.5 * max(*there, *back)), marks)


def film_chart(chain: Chain, names: Sequence[str], limit: Floats, t: int, seed: int) -> Chart:
    path = walkers.walk(chain, limit, t, 1, stream(seed, "film")).paths[:, 0][-41:]
    times, lift = np.arange(len(path)), chain.n + 0.5
    marks = [
        Curve(times, path + lift, "forwards", layer="simulated", label_at=0.1),
        Curve(times, path[::-1], "backwards", colour="red", layer="simulated", label_at=0.1),
    ]
    ticks = {at + shift: name for shift in (0, lift) for at, name in _ticks(names, 4).items()}
    y = Axis("State", -0.5, lift + chain.n, ticks=ticks)
    return Chart(Axis("The last 40 steps", 0, 40), y, marks)


def _ticks(names: Sequence[str], most: int = 8) -> dict[float, str]:
    return {at: name[:8] for at, name in list(enumerate(names))[:: -(-len(names) // most)]}
