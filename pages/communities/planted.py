import numpy as np

from core import block_model, partitions
from core.arrays import Floats
from core.planted import Accuracy, recover, simulate
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Band,
    Calculation,
    Challenge,
    Chart,
    Frame,
    Integer,
    Label,
    Limit,
    Real,
    Simulated,
    experiment,
)

from .pictures import MOST_PIXELS, guessing, matrix, matrix_chart, strip

SIGNALS = np.array([0.6, 1.1, 1.5, 2, 3, 5, 8])


def reach(n: int, p: float) -> tuple[float, float]:
    low, high = block_model.q_at_signal(n, p, 10)
    return np.floor(20 * low) / 20, np.ceil(20 * high) / 20


@shared
def luck(n: int, seed: int) -> block_model.Draw:
    return block_model.draw(n, stream(seed, "graph"))


@shared
def many_graphs(n: int, p: float, trials: int, seed: int) -> tuple[Floats, Accuracy]:
    probes = np.union1d(block_model.q_at_signal(n, p, SIGNALS), p)
    return probes, simulate(n, p, probes, trials, stream(seed, "trials")).accuracy


@experiment(
    Real("q", "Chance across q", 0, 1, focus=reach, default=0.25),
    Real("p", "Chance inside p", 0, 1, default=0.5),
    Integer("n", "Vertices n", 20, 1000, step=2, log=True, default=240),
    Integer("trials", "Trials", 5, 100, log=True, default=16),
    exercises={
        "signal": Calculation("signal", {"n": [100, 200, 400], "q": [0.3, 0.35, 0.4]}),
        "faint": Challenge(
            lambda p, q, accuracy: abs(p - q) < 0.0501 and accuracy >= 0.95, "q=0.05 p=0.1 n=800"
        ),
    },
    cost=lambda n, trials: trials * (0.02 + 0.22 * (n / 1000) ** 2),
)
def planted(q: float, p: float, n: int, trials: int, seed: int) -> Frame:
    found = recover(luck(n, seed), p, q)
    signal, chance = block_model.signal(n, p, q), partitions.chance_accuracy(n)
    readouts = {
        "edges": found.graph.adjacency.nnz // 2,
        "mean_degree": block_model.expected_eigenvalues(n, p, q)[0],
        "noise": block_model.noise_level(n, p, q),
        "signal": signal,
        "errors": found.errors,
        "accuracy": found.accuracy,
        "guessing": chance,
        "limit_accuracy": block_model.limit_accuracy(n, p, q),
    }

    blocks = (found.signs < 0).astype(int)
    before = [matrix(found.graph), strip(blocks, "blocks")]
    after = [
        Label(0.5, 0.5, "?", until="sorted"),
        matrix(found.graph, found.order, layer="sorted"),
        strip(blocks[found.order], "blocks"),
    ]

    first, last = min(q, *reach(n, p)), max(q, *reach(n, p))
    lost = np.array(block_model.q_at_signal(n, p, 1))
    grid = np.union1d(np.linspace(first, last, 180), [*lost, q])
    marks = [
        Band(lost, 0, 2, layer="limit"),
        guessing(chance),
        Limit(grid, block_model.limit_accuracy(n, p, grid), "limit law", label_at=0.65),
        Simulated(*many_graphs(n, p, trials, seed), truth=None, label_at=0.15),
    ]
    room = 0.02 * (last - first)
    x = Axis("Chance across q", first - room, last + room)
    y = Axis("Placed correctly", 0.45, 1.04, percent=True)
    key = "key" if n <= MOST_PIXELS else "averaged"
    return Frame(
        [
            matrix_chart(before, "Shuffled"),
            matrix_chart(after, "Sorted"),
            Chart(x, y, marks, cursor=q, guess="y", width=1.45),
        ],
        readouts,
        verdict=["placed", "above" if signal > 1 else "same" if p == q else "below"],
        notes=[key, "across" if q > p else "inside", "strip", "dots"],
    )
