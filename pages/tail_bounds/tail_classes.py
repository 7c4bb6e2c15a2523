import numpy as np

from core import tail_classes as classes
from core.arrays import Numeric
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from core.tail_classes import TERMS
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .tail_classes_charts import definition_chart, sums_chart

NAMES = {
    "bounded": "Bounded: ±1",
    "gaussian": "Gaussian: Z",
    "squared-gaussian": "Squared Gaussian: Z² − 1",
    "heavy-tailed": "Heavy-tailed: Student's t₃",
}


def reach(term: str, n: int) -> float:
    deviations = 8 if term in ("bounded", "gaussian") else 12
    return float(f"{TERMS[term].sum_deviation(n, deviations):.2g}")


@shared
def sums(term: str, n: int, seed: int) -> Numeric:
    return np.sort(TERMS[term].sample_sums(n, 10_000, stream(seed, "sums")))


@experiment(
    Real(
        "t",
        "Deviation t",
        1,
        reach,
        follows=True,
        default=lambda term, n: round(0.85 * reach(term, n)),
    ),
    Choice("term", "Each term", NAMES, default="squared-gaussian"),
    Real("nu", "Parabola's ν", 0.5, 4, default=lambda term: 1 + (term == "squared-gaussian")),
    Real("b", "Window's b", 1, 10, default=4),
    Integer(
        "n",
        "Terms n",
        1,
        lambda term: 1000 if term == "heavy-tailed" else 10**6,
        log=True,
        default=20,
    ),
    exercises={
        "squares": Calculation("sub_exponential", {"n": [50, 100], "t": [40, 60, 80, 110]}),
        "tighter": Challenge(
            lambda term, nu, sub_exponential: term == "squared-gaussian" and nu <= 1.55,
            "nu=1.55 b=9",
        ),
    },
    cost=lambda term, n: 3e-4 * n * (term == "heavy-tailed"),
)
def tail_classes(t: float, term: str, nu: float, b: float, n: int, seed: int) -> Frame:
    X = TERMS[term]
    gaussian = classes.sub_gaussian_bound(X, n, t, nu)
    exponential = classes.sub_exponential_bound(X, n, t, nu, b)
    exact = Exp(X.log_sum_tail(n, t))
    readouts = {
        "deviations": t / X.sum_deviation(n),
        "least_s": X.least_parameter(),
        "least_nu": X.least_parameter(b),
        "bend": classes.bend(n, nu, b),
        "sub_gaussian": gaussian.value if gaussian.applies else None,
        "not_a_bound": None if gaussian.applies else gaussian.value,
        "sub_exponential": exponential.value if exponential.applies else None,
        "chebyshev": classes.chebyshev_bound(X, n, t).value,
        "simulated": classes.tail_estimate(t, sums(term, n, seed)),
        "exact": exact,
    }

    tails = sums_chart(X, n, nu, b, sums(term, n, seed), reach(term, n), t)
    if gaussian.applies:
        verdict = ["sub-gaussian", "truth"]
    else:
        neither = "heavy" if term == "heavy-tailed" else "uncovered"
        held = "sub-exponential" if exponential.applies else neither
        verdict = [held, "truth", gaussian.value < exact and "broken"]
    return Frame([definition_chart(X, nu, b), tails], readouts, verdict, notes=[f"{term}-sums"])
