import numpy as np

from core import cuts, mixing, mixing_bounds
from core import scaling as growth
from core.conductance import conductance
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Exact,
    Frame,
    Integer,
    Limit,
    Points,
    Real,
    experiment,
)

FAMILIES = {
    "cycle": "Cycle of n",
    "grid": "Grid, n × n",
    "lattice": "Lattice, nᵈ",
    "clique": "Clique of n",
    "barbell": "Two n-cliques, one bridge",
}


def least_side(family: str) -> int:
    return 2 if family in ("grid", "lattice") else 4


def most_side(family: str, d: int) -> int:
    """Mixing times cost the cube of the number of states, so that stays within about 500."""
    return {"cycle": 200, "grid": 20, "lattice": [200, 20, 8, 4][d - 1]}.get(family, 100)


@shared
def measure(family: str, n: int, d: int, eps: float) -> tuple[growth.Member, int, int]:
    member = growth.member(family, n, d)
    law = mixing.mixing_time(member.chain, eps).steps
    average = mixing.average_mixing_time(member.chain, eps).steps
    assert law and average
    return member, law, average


@shared
def by_every_cut(member: growth.Member) -> float:
    return conductance(member.chain).upper


@experiment(
    Integer(
        "n",
        "Side n",
        least_side,
        most_side,
        step=2,
        log=True,
        default=lambda family, d: min(20, most_side(family, d)),
    ),
    Choice("family", "Graph", FAMILIES, default="cycle"),
    Integer("d", "Dimension d", 1, 4, default=3, when=lambda family: family == "lattice"),
    Real("eps", "Tolerance ε", 0.001, 0.45, log=True, default=0.25),
    exercises={
        "barbell": Calculation("conductance", {"family": ["barbell"], "n": [6, 8, 12, 16, 30]}),
        "slow": Challenge(
            lambda states, mixing_time, eps: states <= 100 and mixing_time > 1500 and eps >= 0.25,
            "family=barbell n=50",
        ),
    },
)
def scaling(n: int, family: str, d: int, eps: float) -> Frame:
    member, law, average = measure(family, n, d, eps)
    phi, pi_min = member.conductance.upper, member.chain.stationary.min()
    sides = growth.even_sides(least_side(family), most_side(family, d))
    last_two = [measure(family, side, d, eps) for side in sides[-2:]]
    readouts = {
        "states": member.graph.n,
        "edges": len(member.graph.edges),
        "conductance": phi,
        "floor": member.floor,
        "pi_min": pi_min,
        "mixing_time": law,
        "average_mixing_time": average,
        "average_order": mixing_bounds.average_order(phi, pi_min, eps),
        "power": growth.fitted_power(
            [each.conductance.upper for each, _, _ in last_two], [time for _, time, _ in last_two]
        ),
    }

    every = sorted({n, *sides})
    members, laws, averages = zip(*(measure(family, side, d, eps) for side in every), strict=True)
    phis = np.array([each.conductance.upper for each in members])
    floors = np.array([each.floor for each in members], float)
    small = [each for each in members if each.graph.n < cuts.MOST_STATES]
    tried, few = [*map(by_every_cut, small)], slice(len(small))
    floor = Bound(every, floors, "floor 1/(2m)", truth=phis, side="lower", label_at=0.4)
    narrowness = [
        floor if member.floor else None,
        Exact(every, phis, "Φ", layer="phi"),
        Points(every[few], tried, "all cuts tried", truth=phis[few], layer="phi", label_at=0.5),
    ]

    gentle, steep = (growth.slope(phis, power, start=laws[0]) for power in (1, 2))
    times = [
        Limit(every, gentle, "slope of 1/Φ", colour="green", label_at=0.9),
        Limit(every, steep, "slope of 1/Φ²", label_at=0.9),
        Exact(every, laws, "the law", label_at=0.6),
        Exact(every, averages, "its average", colour="blue", layer="average", label_at=0.4),
    ]
    x = Axis("Side n", 0.93 * sides[0], 1.07 * sides[-1], log=True, whole=True)
    lowest = members[-1].floor or phis[-1]
    left = Chart(x, Axis("Conductance Φ", lowest / 2, 1, log=True), narrowness, cursor=n)
    y = Axis("Mixing time, in steps", laws[0] / 2, 3 * max(steep[-1], averages[-1]), log=True)
    return Frame(
        [left, Chart(x, y, times, cursor=n, guess="y", width=1.25)],
        readouts,
        verdict=["phi", "times", "flat" if readouts["power"] is None else "power"],
        notes=["convention", family == "lattice" and "lattice"],
    )
