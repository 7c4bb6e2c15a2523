from core import monte_carlo
from core.dnf import Formula, random_formula
from core.dnf_exact import ExactCount, exact_count, sum_of_sizes
from core.dnf_stopping import run_until
from core.dnf_weights import parse_weights, with_weights
from core.randomness import stream
from core.readers.formula import parse_formula
from core.stages import shared
from lab import Calculation, Challenge, Data, Frame, Integer, Real, Text, experiment, readers

from .count_charts import LOOSEST, TIGHTEST, count_charts

FORMULAS = {"typed": "The formula below", "random": "A random formula"}
TO_COUNT = [
    "x1 & x2 | x2 & x3 | x4",
    "x1 & !x2 | x2 & x3 | x3 & x5",
    "x1 | x2 & x3 | !x3 & x4 & x5",
]
MOST_STEPS = 6 * 10**8

count_exactly = shared(exact_count)


@shared
def typed(formula: str, weights: str) -> Formula:
    return with_weights(parse_formula(formula), weights)


@shared
def generated(n: int, m: int, width: int, seed: int) -> Formula:
    return random_formula(n, m, width, stream(seed, "formula"))


def is_typed(data: str | Formula) -> bool:
    return data == "typed"


def is_random(data: str | Formula) -> bool:
    return data == "random"


def seconds(data: str | Formula, m: int, eps: float) -> float:
    """A run that needs more than a few seconds is cut short."""
    clauses = data.m if isinstance(data, Formula) else m if data == "random" else 100
    return min(4, 2e-8 * clauses / eps**2)


@experiment(
    Real("eps", "Tolerance ε", TIGHTEST, LOOSEST, log=True, default=0.05),
    Data("data", "Count", FORMULAS, default="typed", reader=readers.FORMULA),
    Text(
        "formula",
        "Formula, with & | !",
        default="x1 & !x2 | x2 & x3 & x4 | x1 & x4",
        check=parse_formula,
        when=is_typed,
    ),
    Text("weights", "Weights, as x1=0.3", default="", check=parse_weights, when=is_typed),
    Integer("m", "Clauses m", 1, 10**5, log=True, default=10_000, when=is_random),
    Integer("n", "Variables n", 1, 10**5, log=True, default=1000, when=is_random),
    Integer("width", "Clause width k", 1, lambda n: min(n, 30), default=13, when=is_random),
    Real("delta", "Failure chance δ", 1e-6, 0.5, log=True, default=0.05),
    exercises={
        "by-pencil": Calculation("exact", {"formula": TO_COUNT}),
        "eleven": Challenge(
            lambda exact, variables, clauses: (exact, variables, clauses) == (11, 4, 3),
            "formula='x1 | x2 & x3 | x2 & x4'",
        ),
    },
    cost=seconds,
)
def count(
    eps: float,
    data: str | Formula,
    formula: str,
    weights: str,
    m: int,
    n: int,
    width: int,
    delta: float,
    seed: int,
) -> Frame:
    if isinstance(data, Formula):
        dnf = data
    else:
        dnf = typed(formula, weights) if data == "typed" else generated(n, m, width, seed)
    counted = count_exactly(dnf)
    exact = counted if isinstance(counted, ExactCount) else None
    threshold = monte_carlo.stopping_threshold(eps, delta)
    run = run_until(dnf, threshold, stream(seed, "samples"), steps=MOST_STEPS)
    found = run.stop(eps, delta) if run.reaches(eps, delta) else None
    error = None
    if found and exact and dnf.satisfiable:
        error = monte_carlo.relative_error(found.value, exact.value)
    readouts = {
        "variables": dnf.n,
        "clauses": dnf.m,
        "total_size": sum_of_sizes(dnf),
        "karp_luby_samples": dnf.m and monte_carlo.sample_size(eps, delta, 1 / dnf.m),
        "sampler": run.sampler,
        "threshold": threshold,
        "samples": found and found.samples,
        "estimate": found and found.value,
        "low": found and found.guarantee[0],
        "high": found and found.guarantee[1],
        "exact": exact and exact.count,
        "exact_text": exact and str(exact),
        "probability": exact and exact.chance,
        "error": error,
    }

    estimated = "stopped" if not found else "chance" if dnf.weights else "models"
    checked = "no-exact" if not exact else "exact" if found else "only-exact"
    return Frame(
        count_charts(dnf, run, exact, eps, delta),
        readouts,
        verdict=[estimated, checked] if dnf.satisfiable else ["never"],
        notes=[dnf.satisfiable and ("pairs" if run.sampler == "Karp–Luby" else "plain")],
    )
