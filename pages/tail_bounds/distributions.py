import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from core import mgf, named_laws
from core.arrays import Numeric
from core.discrete_laws import Poisson
from core.laws import Family
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .distributions_charts import exponents, law_chart, mgf_chart, tail_chart, thresholds

FAMILIES = {
    "bernoulli": "Bernoulli(p)",
    "binomial": "Binomial(n, p)",
    "geometric": "Geometric(p): failures",
    "geometric-trials": "Geometric(p): trials",
    "poisson": "Poisson(λ)",
    "negative-binomial": "Negative binomial(n, p)",
    "uniform": "Uniform on μ ± s",
    "exponential": "Exponential(λ)",
    "chi-square": "Chi-square(n)",
    "gamma": "Gamma(α, λ)",
    "gaussian": "Gaussian(μ, s²)",
    "laplace": "Laplace(μ, s)",
}


@shared
def build(
    family: str, p: float, n: int, rate: float, shape: float, mu: float, scale: float
) -> Family:
    return named_laws.named(family, p=p, n=n, rate=rate, shape=shape, mu=mu, scale=scale)


@shared
def sample(X: Family, trials: int, seed: int) -> Numeric:
    return np.sort(X.sample(trials, stream(seed, "draws")))


def along(name: str, label: str, ends: Callable[[Family], Any], shown: str) -> Real:
    """The slider of the view `shown`. `ends` gives its least, default and greatest value."""

    def end(index: int) -> Callable[..., float]:
        return functools.wraps(build)(lambda **values: ends(build(**values))[index])

    return Real(
        name, label, end(0), end(2), default=end(1), follows=True, when=lambda view: view == shown
    )


def uses(name: str) -> Callable[[str], bool]:
    return lambda family: name in named_laws.USES[family]


@experiment(
    along("t", "Exponent t", exponents, "mgf"),
    along("a", "Threshold a", thresholds, "tail"),
    Choice("family", "Family", FAMILIES, default="gaussian"),
    Choice("view", "Show", {"mgf": "The MGF", "tail": "Its bound on the tails"}, default="mgf"),
    Real("p", "Chance p", 0.01, 0.99, default=0.3, when=uses("p")),
    Integer("n", "Count n", 1, 1000, log=True, default=10, when=uses("n")),
    Real("shape", "Shape α", 0.2, 100, log=True, default=3, when=uses("shape")),
    Real("rate", "Rate λ", 0.1, 100, log=True, default=2, when=uses("rate")),
    Real("scale", "Scale s", 0.2, 10, log=True, default=1, when=uses("scale")),
    Real("mu", "Centre μ", -5, 5, default=0, when=uses("mu")),
    Integer("trials", "Trials", 200, 200_000, log=True, default=10_000),
    exercises={
        "exponential": Calculation(
            "chernoff",
            {"family": ["exponential"], "view": ["tail"], "rate": [1, 2], "a": [3, 4, 5]},
        ),
        "hopeless": Challenge(
            lambda mgf, trials_needed: mgf.log < np.inf and trials_needed.log == np.inf,
            "family=exponential t=1.5",
        ),
    },
)
def distributions(
    t: float,
    a: float,
    family: str,
    view: str,
    p: float,
    n: int,
    shape: float,
    rate: float,
    scale: float,
    mu: float,
    trials: int,
    seed: int,
) -> Frame:
    X = build(family, p, n, rate, shape, mu, scale)
    draws = sample(X, trials, seed)
    formula, seen = Exp(X.log_mgf(t)), mgf.sample_mgf(X, t, draws)
    of_mgf = {
        "mgf": formula,
        "sample_mgf": seen if seen.reliable else None,
        "unreliable_mgf": None if seen.reliable else seen.value,
        "trials_needed": mgf.trials_needed(X, t),
    }
    of_tail = {
        "chernoff": mgf.optimised_chernoff(X, a, "outer").value,
        "best_t": mgf.best_exponent(X, a),
        "simplified": mgf.poisson_chernoff(X, a).value if isinstance(X, Poisson) else None,
        "simulated": X.tail_estimate(a, "outer", draws),
        "exact": Exp(X.log_tail(a, "outer")),
    }
    shown = of_mgf if view == "mgf" else of_tail
    readouts = {"mean": X.mean, "variance": X.variance} | dict.fromkeys(of_mgf | of_tail) | shown

    if view == "tail":
        charts = [law_chart(X, draws, a=a), tail_chart(X, draws, a)]
        return Frame(charts, readouts, ["lower" if a < X.mean else "upper", "allows"], ["outer"])
    if formula.log == np.inf:
        verdict = ["infinite"]
    elif seen.reliable:
        verdict = ["formula", "reliable"]
    else:
        hopeless = mgf.trials_needed(X, t).log == np.inf
        missed = seen.interval()[1] < formula
        verdict = ["formula", "missed" if missed else "sampled", "never" if hopeless else "needs"]
    charts = [law_chart(X, draws, t=t), mgf_chart(X, draws, t)]
    return Frame(charts, readouts, verdict, notes=["intervals"])
