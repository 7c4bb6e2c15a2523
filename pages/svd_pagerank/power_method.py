import numpy as np

from core import power_method as power
from core import svd
from core.arrays import Floats
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .power_method_charts import angle_chart, deflation_chart, gap_free_chart, parts_chart

VIEWS = {"angle": "The angle to v₁", "gap-free": "Without a gap", "deflation": "Deflation"}
ROUNDS = 5


def horizon(view: str, eps: float) -> int:
    return max(100, round(5 / eps)) if view == "gap-free" else 100


@shared
def run(d: int, ratio: float, steps: int, seed: int) -> tuple[Floats, svd.SVD, Floats]:
    A = power.matrix_with_gap(d, ratio)
    start = power.random_start(d, stream(seed, "start"))
    # Read off the diagonal: under a tie, a solver may swap v₁ and v₂.
    factors = svd.SVD(np.eye(d), A.diagonal(), np.eye(d))
    return A, factors, power.iterates(A, start, steps)


@experiment(
    Integer("k", "Steps k", 0, horizon, default=3),
    Real("ratio", "Ratio σ₂/σ₁", 0.01, 1, default=0.9),
    Choice("view", "Show", VIEWS, default="angle"),
    Real(
        "eps",
        "Tolerance ε",
        0.005,
        0.5,
        log=True,
        default=0.1,
        when=lambda view: view == "gap-free",
    ),
    Integer("d", "Dimension d", 2, 200, log=True, default=20),
    exercises={
        "rate": Calculation("rate_bound", {"ratio": [0.5, 0.8, 0.9], "k": [5, 8, 12]}),
        "far": Challenge(
            lambda k, enough_steps, tangent, ratio: k >= enough_steps and tangent > 1 and ratio < 1,
            "view=gap-free ratio=0.99 eps=0.3 d=200 k=8",
        ),
    },
)
def power_method(k: int, ratio: float, view: str, eps: float, d: int, seed: int) -> Frame:
    A, factors, history = run(d, ratio, horizon(view, eps), seed)
    start, top = history[0], power.near_top(factors, eps)
    delta, first_tangent = power.overlap(start, factors), power.tangent(start, factors)
    of_gap_free = {
        "near_top": top,
        "outside": Exp(power.log_outside(start, factors, k, top)),
        "enough_steps": power.gap_free_steps(eps, delta),
    }
    rounds = min(ROUNDS, d) if view == "deflation" else 0
    found = power.deflation(A, rounds, k, stream(seed, "start"))
    readouts = {
        "overlap": delta,
        "first_tangent": first_tangent,
        "rate_bound": None if rounds else Exp(power.log_rate_bound(ratio, first_tangent, k)),
        "tangent": None if rounds else Exp(power.log_tangent(start, factors, k)),
        **(of_gap_free if view == "gap-free" else dict.fromkeys(of_gap_free)),
        "found": found[:, -1] if rounds else None,
        "singular_values": factors.values[:ROUNDS],
        "worst_miss": np.abs(found[:, -1] - factors.values[:rounds]).max() if rounds else None,
    }

    if view == "deflation":
        charts, verdict = [deflation_chart(found, factors)], ["found", "truth"]
    elif view == "gap-free":
        charts = [parts_chart(history[k], factors, top), gap_free_chart(history, factors, eps, k)]
        verdict = ["enough", "outside" if top < d else "nothing-outside"]
    else:
        charts = [parts_chart(history[k], factors, 1), angle_chart(history, factors, ratio, k)]
        verdict = ["tie", "stuck"] if ratio == 1 else ["promised", "reached"]
    return Frame(charts, readouts, verdict, notes=["matrix", view != "angle" and f"{view}-key"])
