"""The pictures of the `thresholds` experiment."""

from collections.abc import Callable

import numpy as np

from core import block_model, partitions, planted
from core.arrays import Floats
from core.randomness import stream
from core.stages import shared
from lab import Axis, Chart, Exact, Limit, Line, Simulated

from .pictures import dots, guessing

STRONGEST = 2.5
# Where to simulate: accuracy climbs slowly after its threshold, and perfection comes suddenly.
SLOW = np.array([0.4, 0.8, 1.1, 1.4, 1.7, 2.05, 2.4])
SUDDEN = np.array([0.3, 0.6, 0.8, 1, 1.2, 1.6, 2.2])
GRID = np.linspace(0, STRONGEST, 51)

THRESHOLD = Line(x=1, label="threshold", style="dotted", colour="purple", layer="threshold")


@shared
def _many_graphs(
    method: planted.Method, logarithmic: bool, mean: float, n: int, trials: int, seed: int
) -> planted.Trials:
    p, q = block_model.chances(n, mean, SUDDEN if logarithmic else SLOW, logarithmic=logarithmic)
    return planted.simulate(n, p, q, trials, stream(seed, "trials"), method)


@shared
def _votes(
    score: Callable[[int, float, float], float], logarithmic: bool, mean: float, n: int
) -> Floats:
    chances = block_model.chances(n, mean, GRID, logarithmic=logarithmic)
    return np.array([score(n, p, q) for p, q in np.column_stack(chances)])


def accuracy_chart(signal: float, mean: float, n: int, trials: int, seed: int) -> Chart:
    plain = _many_graphs(planted.adjacency_vector, False, mean, n, trials, seed).accuracy
    bethe = _many_graphs(planted.bethe_vector, False, mean, n, trials, seed).accuracy
    vote = _votes(block_model.majority_accuracy, False, mean, n)
    marks = [
        THRESHOLD,
        guessing(partitions.chance_accuracy(n)),
        Exact(GRID, vote, "informed vote", layer="vote", label_at=0.2),
        Simulated(SLOW, plain, "adjacency", truth=None, layer="adjacency"),
        Simulated(
            SLOW, bethe, "Bethe Hessian", truth=None, shape="diamond", colour="red", layer="bethe"
        ),
    ]
    x = Axis("Signal (a − b)² / 2(a + b)", 0, STRONGEST)
    y = Axis("Placed correctly", 0.45, 1.02, percent=True)
    return Chart(x, y, marks, cursor=signal, guess="x", width=1.4)


def perfection_chart(signal: float, mean: float, n: int, trials: int, seed: int) -> Chart:
    perfect = _many_graphs(planted.adjacency_vector, True, mean, n, trials, seed).all_right
    vote = _votes(block_model.all_votes_right, True, mean, n)
    marks = [
        THRESHOLD,
        Limit(GRID, vote, "vote, roughly", colour="ink", layer="vote", label_at=0.28),
        Simulated(SUDDEN, perfect, "adjacency", truth=None, layer="adjacency"),
    ]
    x = Axis("Signal (√a − √b)² / 2", 0, STRONGEST)
    y = Axis("Chance that all are right", -0.03, 1.05, percent=True)
    return Chart(x, y, marks, cursor=signal, guess="x", width=1.4)


def vectors_chart(plain: planted.Recovery, bethe: planted.Recovery) -> Chart:
    x, y = Axis("Adjacency's entry × √n", -3, 3), Axis("Bethe Hessian's entry × √n", -3, 3)
    entries = np.c_[plain.entries, bethe.entries]
    marks = [Line(x=0), Line(y=0), dots(x, y, entries, (plain.signs < 0) * 1, "bethe")]
    return Chart(x, y, marks)
