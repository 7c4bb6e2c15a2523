import numpy as np

from core import unions
from core.estimates import Proportion
from core.randomness import stream
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Picture,
    Points,
    Real,
    Simulated,
    experiment,
)

MOST_DRAWS = 300
# One cell of the grid, in pixels, with a gap all round.
CELL = np.pad(np.ones((52, 14), int), ((4, 4), (1, 1)))


def grid_chart(sets: unions.Sets, drawn: unions.MarkDraws, seed: int) -> Chart:
    m, elements = sets.marks.shape
    # Draws on the same mark are spread over its cell. Set 1 is the top row.
    spread = stream(seed, "spread").uniform(-0.33, 0.33, len(drawn.hit))
    across, up, hit = drawn.elements + 1, m - drawn.rows + spread, drawn.hit
    lit = sets.marks.astype(int) + sets.first_marks
    marks = [
        Picture(np.kron(sets.marks, CELL), palette=(None, "faint"), until="first"),
        Picture(np.kron(lit, CELL), palette=(None, "faint", "sky"), layer="first"),
        Points(across[hit], up[hit], size=7, colour="ink", layer="simulated"),
        Points(across[~hit], up[~hit], shape="x", colour="red", layer="simulated"),
        Points(across[-1], up[-1], size=24, shape="circle-open", colour="ink", layer="simulated"),
    ]
    x = Axis("Element x", 0.5, elements + 0.5, whole=True)
    y = Axis("Set i", 0.5, m + 0.5, ticks={m - i: str(i + 1) for i in range(m)})
    return Chart(x, y, marks, width=1.5)


@experiment(
    Real("overlap", "Overlap", 0, 1, step=0.025, default=0.5),
    Integer("draws", "Draws N", 1, MOST_DRAWS, log=True, default=40),
    Integer("m", "Sets m", 2, 8, default=5),
    Integer("size", "Elements in a set", 2, 10, default=8),
    exercises={
        "rate": Calculation("hit_rate", {"m": [3, 4, 6, 7], "overlap": [0.25, 0.5, 0.75]}),
        "quarter": Challenge(
            lambda hit_rate, overlap, m: hit_rate == 0.25 and hit_rate > 1 / m,
            "overlap=0.9 m=6 size=10",
        ),
    },
)
def union(overlap: float, draws: int, m: int, size: int, seed: int) -> Frame:
    sets = unions.sliding_sets(m, size, overlap)
    drawn = unions.draw_marks(sets, draws, stream(seed, "draws"))
    readouts = {
        "total_size": sets.total_size,
        "least_hit_rate": sets.least_hit_rate,
        "last_set": drawn.rows[-1] + 1,
        "last_element": drawn.elements[-1] + 1,
        "first_set": sets.first_marks[:, drawn.elements[-1]].argmax() + 1,
        "hits": drawn.hit.sum(),
        "estimate": drawn.union_size(draws),
        "hit_rate": sets.hit_rate,
        "exact": sets.union_size,
    }

    overlaps = np.union1d(np.arange(41) / 40, overlap)
    every = [unions.sliding_sets(m, size, each) for each in overlaps]
    truth = np.array([each.hit_rate for each in every])
    probes = np.arange(11) / 10
    probed = [unions.sliding_sets(m, size, each) for each in probes]
    hits = [unions.draw_marks(each, draws, stream(seed, "draws")).hit.sum() for each in probed]
    marks = [
        Bound(overlaps, sets.least_hit_rate, "1/m", truth=truth, side="lower", label_at=0.2),
        Exact(overlaps, truth, "exact", label_at=0.25),
        Simulated(probes, Proportion(np.array(hits), draws), truth=[s.hit_rate for s in probed]),
    ]
    x = Axis("Overlap", -0.04, 1.04, ticks={0: "disjoint", 0.5: "half", 1: "identical"})
    y = Axis("Hit rate ρ", 0, 1.04, chance=True)
    return Frame(
        [grid_chart(sets, drawn, seed), Chart(x, y, marks, cursor=overlap, guess="y")],
        readouts,
        verdict=["estimate", "truth"],
        notes=["key", "hit" if drawn.hit[-1] else "miss"],
    )
