import numpy as np

from core import majorants as curves
from core import mgf
from core.arrays import Numeric
from core.continuous_laws import Exponential, Gamma, Gaussian
from core.discrete_laws import Poisson
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Real, experiment

from .majorants_charts import curves_chart, means_chart

LAWS = {
    "gamma": Gamma(4, 1),
    "poisson": Poisson(4),
    "exponential": Exponential(1),
    "gaussian": Gaussian(),
}
NAMES = {
    "gamma": "Gamma, shape 4, rate 1",
    "poisson": "Poisson, mean 4",
    "exponential": "Exponential, rate 1",
    "gaussian": "Standard Gaussian",
}
EXPONENTS = {
    "gamma": (-0.3, 1.1),
    "poisson": (-0.5, 2.5),
    "exponential": (-0.3, 1.1),
    "gaussian": (-2, 6.5),
}
THRESHOLDS = {"gamma": (1, 16), "poisson": (1, 14), "exponential": (0.5, 9), "gaussian": (-2, 3.5)}


@shared
def draws(law: str, seed: int) -> Numeric:
    return np.sort(LAWS[law].sample(100_000, stream(seed, "draws")))


@experiment(
    Real(
        "t",
        "Exponent t",
        lambda law: EXPONENTS[law][0],
        lambda law: EXPONENTS[law][1],
        follows=True,
        default=lambda law: 1 if law == "gaussian" else 0.5,
    ),
    Real(
        "a",
        "Threshold a",
        lambda law: THRESHOLDS[law][0],
        lambda law: THRESHOLDS[law][1],
        follows=True,
        default=lambda law: {"exponential": 7, "gaussian": 3}.get(law, 12),
    ),
    Choice("law", "Law of X", NAMES, default="gamma"),
    exercises={
        "gaussian": Calculation("chernoff", {"law": ["gaussian"], "a": [2.5, 3], "t": [1, 2, 4]}),
        "line": Challenge(lambda markov, chebyshev, best: markov < min(chebyshev, best), "a=5"),
    },
)
def majorants(t: float, a: float, law: str, seed: int) -> Frame:
    X = LAWS[law]
    markov, chebyshev = curves.line(X, a, a).bound, curves.parabola(X, a, a).bound
    chernoff = curves.exponential(X, a, t, a).bound
    best = mgf.optimised_chernoff(X, a)
    readouts = {
        "mean": X.mean,
        "variance": X.variance,
        "markov": markov.value if markov.applies else None,
        "chebyshev": chebyshev.value if chebyshev.applies else None,
        "mgf": Exp(X.log_mgf(t)),
        "chernoff": chernoff.value if chernoff.applies else None,
        "not_a_bound": None if chernoff.applies else chernoff.value,
        "best_t": mgf.best_exponent(X, a) if best.applies else 0.0,
        "best": best.value if best.applies else Exp(0.0),
        "simulated": X.tail_estimate(a, "upper", draws(law, seed)),
        "exact": Exp(X.log_tail(a)),
    }

    charts = [curves_chart(X, a, t), means_chart(X, a, t, EXPONENTS[law], readouts)]
    if t < 0:
        here = "false" if chernoff.value < readouts["exact"] else "negative"
    else:
        here = "infinite" if chernoff.log == np.inf else "here"
    beaten = chebyshev.applies and chebyshev.value < best.value
    verdict = [here, t >= 0 and ("best" if best.applies else "flat"), beaten and "beaten", "truth"]
    return Frame(charts, readouts, verdict, notes=["scaled"])
