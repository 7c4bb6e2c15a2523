import numpy as np

from core import block_model, partitions, planted
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .thresholds_charts import STRONGEST, accuracy_chart, perfection_chart, vectors_chart

DEGREES = {"constant": "Constant: beat a guess", "logarithmic": "Like ln n: get all right"}


def seconds(degree: str, mean: float, n: int, trials: int) -> float:
    if degree == "logarithmic":
        return trials * float(0.008 + 0.0045 * (mean + 2) * (n / 3000) ** 1.2)
    return trials * float(0.03 + 0.03 * (1 + mean / 8) * (n / 3000) ** 1.2)


@shared
def luck(n: int, mean: float, logarithmic: bool, seed: int) -> block_model.Draw:
    likeliest, _ = block_model.chances(n, mean, mean, logarithmic=logarithmic)
    return block_model.draw(n, stream(seed, "graph"), ceiling=min(likeliest, 1))


@experiment(
    Real("signal", "Signal", 0, STRONGEST, default=1.6),
    Choice("degree", "Degree", DEGREES, default="constant"),
    Real("mean", "Mean of a and b", 3, 20, step=0.5, default=3),
    Integer("n", "Vertices n", 250, 20_000, step=2, log=True, default=2000),
    Integer(
        "trials",
        "Trials",
        lambda degree: 4 if degree == "constant" else 12,
        lambda degree: 80 if degree == "constant" else 300,
        log=True,
        follows=True,
        default=lambda degree: 8 if degree == "constant" else 24,
    ),
    exercises={
        "rate": Calculation("a", {"signal": [1], "mean": [3, 4, 5, 9, 16]}),
        "early": Challenge(
            lambda exact_recovery, errors: exact_recovery < 0.605 and errors == 0,
            "signal=0.6 degree=logarithmic mean=20 n=250",
        ),
    },
    cost=seconds,
)
def thresholds(signal: float, degree: str, mean: float, n: int, trials: int, seed: int) -> Frame:
    logarithmic = degree == "logarithmic"
    a, b = block_model.rates(mean, signal, logarithmic=logarithmic)
    p, q = block_model.chances(n, mean, signal, logarithmic=logarithmic)
    draw = luck(n, mean, logarithmic, seed)
    plain, bethe = planted.recover(draw, p, q), planted.recover(draw, p, q, planted.bethe_vector)
    readouts = {
        "a": a,
        "b": b,
        "mean_degree": block_model.expected_eigenvalues(n, p, q)[0],
        "isolated": block_model.expected_isolated(n, p, q),
        "kesten_stigum": None if logarithmic else block_model.kesten_stigum_signal(a, b),
        "exact_recovery": block_model.exact_recovery_signal(a, b) if logarithmic else None,
        "accuracy": plain.accuracy,
        "errors": plain.errors,
        "concentration": plain.concentration,
        "bethe_accuracy": bethe.accuracy,
        "bethe_errors": bethe.errors,
        "outvoted": n * np.exp(block_model.log_majority_error(n, p, q)),
        "guessing": partitions.chance_accuracy(n),
    }

    curves = perfection_chart if logarithmic else accuracy_chart
    side = "above" if signal > 1 else "below" if signal < 1 else "at"
    return Frame(
        [curves(signal, mean, n, trials, seed), vectors_chart(plain, bethe)],
        readouts,
        verdict=[f"{degree}-{side}", f"{degree}-found"],
        notes=[degree, f"{degree}-vote", "vectors"],
    )
