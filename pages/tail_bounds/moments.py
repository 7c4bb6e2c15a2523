import numpy as np

from core import mgf
from core.arrays import Numeric
from core.continuous_laws import Exponential, Gaussian, Laplace
from core.discrete_laws import Poisson
from core.logspace import Exp
from core.moments import Moments, absolute_moments
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .moments_charts import orders_chart, thresholds_chart

LAWS = {
    "gaussian": Gaussian(),
    "laplace": Laplace(),
    "exponential": Exponential(1),
    "poisson": Poisson(4),
}
NAMES = {
    "gaussian": "Standard Gaussian",
    "laplace": "Laplace, scale 1",
    "exponential": "Exponential, rate 1",
    "poisson": "Poisson, mean 4",
}
# The least, the default and the greatest threshold.
THRESHOLDS = {
    "gaussian": (0.5, 4, 6),
    "laplace": (1, 12, 20),
    "exponential": (1.5, 12, 20),
    "poisson": (5, 15, 21),
}
MOST_ORDER = 40


@shared
def powers(law: str, about: str) -> Moments:
    return absolute_moments(LAWS[law], np.arange(1, MOST_ORDER + 1), central=about == "mean")


@shared
def draws(law: str, seed: int) -> Numeric:
    return np.sort(LAWS[law].sample(100_000, stream(seed, "draws")))


@experiment(
    Integer("k", "Order k", 1, MOST_ORDER, default=4),
    Real(
        "a",
        "Threshold a",
        lambda law: THRESHOLDS[law][0],
        lambda law: THRESHOLDS[law][2],
        follows=True,
        default=lambda law: THRESHOLDS[law][1],
    ),
    Choice("law", "Law of X", NAMES, default="gaussian"),
    Choice(
        "about",
        "Powers of",
        {"mean": "|X − μ|, for both tails", "zero": "X, for the upper tail"},
        default="mean",
        when=lambda law: LAWS[law].support[0] >= 0,
    ),
    exercises={
        "gaussian": Calculation("bound", {"k": [4, 6, 8], "a": [3, 4, 5]}),
        "overshoot": Challenge(
            lambda k, bound, chebyshev: k > 2 and chebyshev < bound < 1, "k=8 a=2"
        ),
    },
)
def moments(k: int, a: float, law: str, about: str, seed: int) -> Frame:
    X, found = LAWS[law], powers(law, about)
    chernoff, best = mgf.optimised_chernoff(X, a, found.tail).value, found.envelope(a).value
    readouts = {
        "mean": X.mean,
        "distance": found.distance(a),
        "moment": Exp(found.logs[k - 1]),
        "bound": found.bound(a, k).value,
        "chebyshev": powers(law, "mean").bound(a, 2).value,
        "best_k": found.best_order(a),
        "best": best,
        "chernoff": chernoff,
        "simulated": X.tail_estimate(a, found.tail, draws(law, seed)),
        "exact": Exp(X.log_tail(a, found.tail)),
    }

    low, _, high = THRESHOLDS[law]
    charts = [orders_chart(found, k, a), thresholds_chart(found, draws(law, seed), k, a, low, high)]
    compared = "beats" if best < chernoff else "loses"
    verdict = ["order", "best", compared, "truth"] if best < 1 else ["useless", "truth"]
    return Frame(charts, readouts, verdict, notes=[about])
