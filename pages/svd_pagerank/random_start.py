import numpy as np

from core import power_method as power
from core.arrays import Floats
from core.estimates import Proportion
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bars,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Line,
    Real,
    Simulated,
    experiment,
)

MOST_DIMENSIONS = 10**5
PROBES = np.geomspace(4, 0.7 * MOST_DIMENSIONS, 12).round()


@shared
def probed(trials: int, seed: int) -> list[Floats]:
    rng = stream(seed, "probes")
    return [power.random_overlaps(int(d), trials, rng) for d in PROBES]


def overlaps_chart(overlaps: Floats, d: int, threshold: float) -> Chart:
    ends = np.geomspace(1e-5, 1, 26)
    middles, exact = np.sqrt(ends[:-1] * ends[1:]), np.diff(power.small_overlap_chance(ends, d))
    marks = [
        Bars(middles, exact, "exact", colour="grey", layer="exact", label_at=0.9),
        Simulated(middles, power.shares_between(overlaps, ends), "", truth=exact),
        Line(x=threshold, label="poor: below c/√d", colour="red", label_at=0.9),
    ]
    x, y = Axis("Overlap |x·v₁|", 1e-5, 1, log=True), Axis("Share of starts", 0, 0.45, percent=True)
    return Chart(x, y, marks, guess="x")


def chance_chart(d: int, c: float, trials: int, seed: int) -> Chart:
    every = np.union1d(np.geomspace(3, MOST_DIMENSIONS, 120).round(), d)
    limits, probe_limits = (power.poor_start_threshold(each, c) for each in (every, PROBES))
    exact, truth = map(
        power.small_overlap_chance, (limits, probe_limits), (every, PROBES), strict=True
    )
    hits = [
        each.hits
        for each in map(power.share_below, probed(trials, seed), probe_limits, strict=True)
    ]
    theorem, sharper = power.poor_start_bound(every), power.small_overlap_bound(limits, every)
    marks = [
        Bound(every, theorem, "theorem", truth=exact, holds=c <= power.POOR, why="needs c ≤ 1/20"),
        Bound(every, sharper, "c√(2/π)", truth=exact, layer="sharper", label_at=0.1),
        Exact(every, exact, "exact", label_at=0.05),
        Simulated(PROBES, Proportion(np.array(hits), trials), truth=truth),
    ]
    x = Axis("Dimension d", 3, MOST_DIMENSIONS, log=True, whole=True)
    y = Axis("Chance of a poor start", min(c, power.POOR) / 4, 1, log=True, chance=True)
    return Chart(x, y, marks, cursor=d)


@experiment(
    Integer("d", "Dimension d", 3, MOST_DIMENSIONS, log=True, default=400),
    Real("c", "Poor below c/√d: c", 0.01, 1, log=True, default=power.POOR),
    Integer("trials", "Random starts", 100, 10**5, log=True, default=10_000),
    exercises={
        "bound": Calculation("bound", {"d": [150, 200, 300, 500]}),
        "first": Challenge(lambda bound: 0.99 < bound < 1, "d=116"),
    },
)
def random_start(d: int, c: float, trials: int, seed: int) -> Frame:
    threshold = power.poor_start_threshold(d, c)
    overlaps = power.random_overlaps(d, trials, stream(seed, "starts"))
    bound = power.poor_start_bound(d) if c <= power.POOR else None
    readouts = {
        "threshold": threshold,
        "bound": bound,
        "sharper_bound": power.small_overlap_bound(threshold, d),
        "simulated": power.share_below(overlaps, threshold),
        "exact": power.small_overlap_chance(threshold, d),
        "median": power.median_overlap(d),
    }

    charts = [overlaps_chart(overlaps, d, threshold), chance_chart(d, c, trials, seed)]
    theorem = "outside" if bound is None else "allows" if bound < 1 else "useless"
    return Frame(charts, readouts, verdict=["typical", "poor", theorem], notes=["sampling"])
