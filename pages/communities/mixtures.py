import numpy as np

from core import mixtures as gaussians
from core import partitions
from core.arrays import Floats
from core.planted import Accuracy
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Exact,
    Frame,
    Integer,
    Limit,
    Real,
    Simulated,
    experiment,
)

from .pictures import MOST_IN_A_PLANE, guessing, plane_chart

COLOURS = {"true": "True cluster", "raw": "k-means alone", "projected": "k-means, projected"}


def reach(n: int, d: int, k: int) -> tuple[float, float]:
    return 0, max(10, np.ceil(3.3 * gaussians.critical_separation(2 * n // k, d)))


@shared
def luck(n: int, d: int, k: int, seed: int) -> tuple[gaussians.Mixture, float]:
    mixture = gaussians.draw(n, d, k, stream(seed, "points"))
    if k == 2:
        return mixture, partitions.chance_accuracy(n)
    guesses = partitions.guessing_accuracy(mixture.labels, k, 100, stream(seed, "guesses"))
    return mixture, float(guesses.value)


@shared
def many_samples(
    n: int, d: int, k: int, trials: int, seed: int
) -> tuple[Floats, Accuracy, Accuracy]:
    probes = reach(n, d, k)[1] * np.array([0.1, 0.25, 0.35, 0.42, 0.5, 0.6, 0.7, 0.8, 0.95])
    return probes, *gaussians.simulate(n, d, k, probes, trials, stream(seed, "trials"))


@experiment(
    Real("separation", "Separation Δ", 0, 100, focus=reach, default=5),
    Integer("d", "Dimensions d", 5, 100_000, log=True, default=2000),
    Choice("colour", "Colour by", COLOURS, default="true"),
    Integer("n", "Points n", 20, 700, log=True, default=400),
    Integer("k", "Clusters k", 2, 5, default=2),
    Integer("trials", "Trials", 4, 100, log=True, default=6),
    exercises={
        "gap": Calculation("distance_gap", {"separation": [4, 5, 6], "d": [200, 800, 5000]}),
        "window": Challenge(
            lambda k, raw, projected: k == 2 and raw <= 0.65 and projected >= 0.99,
            "separation=10 d=20000",
        ),
    },
    cost=lambda n, k, trials: trials * k / 2 * (0.025 + 0.055 * (n / 400) ** 2),
)
def mixtures(
    separation: float, d: int, colour: str, n: int, k: int, trials: int, seed: int
) -> Frame:
    mixture, chance = luck(n, d, k, seed)
    raw = gaussians.cluster(mixture, separation, stream(seed, "starts"), projected=False)
    projected = gaussians.cluster(mixture, separation, stream(seed, "starts"), projected=True)
    two = k == 2
    readouts = {
        "raw": raw.accuracy,
        "projected": projected.accuracy,
        "guessing": chance,
        "known_centres": gaussians.known_centres_accuracy(separation) if two else None,
        "limit_accuracy": gaussians.limit_accuracy(n, d, separation) if two else None,
        "critical": gaussians.critical_separation(n, d) if two else None,
        "distance_gap": gaussians.distance_gap(d, separation),
        "directions": k - 1,
    }

    last = max(separation, reach(n, d, k)[1])
    groups = {"true": mixture.labels, "raw": raw.groups, "projected": projected.groups}[colour]
    blind = gaussians.random_plane(mixture, separation, stream(seed, "plane"))
    top = gaussians.top_plane(mixture, separation)
    probes, alone, helped = many_samples(n, d, k, trials, seed)
    grid = np.linspace(0, last, 120)
    marks = [
        guessing(chance),
        Simulated(probes, alone, "alone", truth=None, shape="diamond", colour="red", layer="raw"),
        Simulated(probes, helped, "projected", truth=None, layer="projected", label_at=0.9),
    ]
    told, law = gaussians.known_centres_accuracy(grid), gaussians.limit_accuracy(n, d, grid)
    laws = [
        Exact(grid, told, "centres known", layer="theory", label_at=0.35),
        Limit(grid, law, "limit law", layer="theory", label_at=0.33),
    ]
    x, y = Axis("Separation Δ", 0, last), Axis("Placed correctly", 0.9 / k, 1.06, percent=True)
    return Frame(
        [
            plane_chart(blind, groups, "A random plane", None if colour == "true" else colour),
            plane_chart(top, groups, "Along v₁ and v₂", "projected"),
            Chart(x, y, laws * two + marks, cursor=separation, guess="y", width=1.7),
        ],
        readouts,
        verdict=["raw", "projected"],
        notes=[n > MOST_IN_A_PLANE and "part", "scale", "dots", "sampling"],
    )
