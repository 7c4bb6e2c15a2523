import numpy as np

from core import block_model, planted
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .spectrum_charts import angle_chart, eigenvalue_chart, entries_chart

VIEWS = {"entries": "The eigenvector", "angle": "The Davis–Kahan bound"}


def reach(p: float) -> tuple[float, float]:
    return 0, min(round(1.6 * p, 3), 1)


@shared
def luck(n: int, seed: int) -> block_model.Draw:
    return block_model.draw(n, stream(seed, "graph"))


@experiment(
    Real("q", "Chance across q", 0, 1, focus=reach, default=0.15),
    Choice("view", "Show", VIEWS, default="entries"),
    Real("p", "Chance inside p", 0.02, 1, default=0.4),
    Integer("n", "Vertices n", 20, 800, step=2, log=True, default=300),
    exercises={
        "eigenvalue": Calculation(
            "expected_blocks", {"n": [20, 24, 30], "p": [0.5, 0.8], "q": [0.1, 0.2]}, 0.005
        ),
        "promise": Challenge(lambda davis_kahan: davis_kahan < 0.3, "q=0.3 p=0.9 n=500"),
    },
    cost=lambda n, view: (n / 800) ** 3 * (2.5 if view == "angle" else 0.15),
)
def spectrum(q: float, view: str, p: float, n: int, seed: int) -> Frame:
    draw = luck(n, seed)
    found, values = planted.recover(draw, p, q), planted.spectrum(draw, p, q)
    noise, signal = planted.noise_norm(draw, p, q), block_model.signal(n, p, q)
    on_ones, on_blocks, _ = block_model.expected_eigenvalues(n, p, q)
    bound = block_model.davis_kahan(n, p, q, noise)
    readouts = {
        "expected_largest": on_ones,
        "expected_blocks": on_blocks,
        "largest": values.largest,
        "eigenvalue": values.splitting,
        "noise_norm": noise,
        "signal": signal,
        "bulk_edge": block_model.bulk_edge(n, p, q),
        "limit_eigenvalue": block_model.limit_eigenvalue(n, p, q),
        "sine": np.round(found.sine, 10),
        "overlap": found.overlap,
        "limit_overlap": block_model.limit_overlap(n, p, q),
        "misplaced": found.errors / n,
        "davis_kahan": bound,
    }

    last = max(q, reach(p)[1])
    if view == "entries":
        beside = entries_chart(found)
        verdict = ["smallest" if q > p else "second", "clear" if signal > 1 else "sunk"]
    else:
        beside = angle_chart(draw, p, q, last)
        verdict = ["turned", "outside" if bound is None else "allows" if bound < 1 else "useless"]
    return Frame(
        [eigenvalue_chart(values, n, p, q, last), beside],
        readouts,
        verdict=verdict,
        notes=["key", "law", view, q == 0 and "tie"],
    )
