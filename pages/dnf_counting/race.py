import numpy as np

from core import dnf_sampling, monte_carlo
from core.dnf import Formula, overlapping_formula, random_formula
from core.dnf_exact import ExactCount, exact_count, sum_of_sizes
from core.errors import InputError
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Data, Frame, Integer, Real, experiment, readers

from .race_charts import hit_rates_chart, race_chart

FORMULAS = {"overlapping": "Clauses that overlap", "random": "Random, on 22 variables"}
WIDEST = {"overlapping": 32, "random": 22}
MOST_SAMPLES = 10**6

count_exactly = shared(exact_count)


@shared
def build(data: str | Formula, m: int, width: int, seed: int) -> Formula:
    if isinstance(data, Formula):
        if not data.satisfiable:
            raise InputError("No clause can hold, so the count is 0 and there is nothing to race.")
        return data
    rng = stream(seed, "formula")
    if data == "random":
        return random_formula(WIDEST[data], m, width, rng)
    return overlapping_formula(m, width, rng)


@shared
def hit_rates(data: str, m: int, seed: int) -> tuple[list[float], list[float]]:
    """Plain sampling's and Karp–Luby's, at every width."""
    counts = (count_exactly(build(data, m, k + 1, seed)) for k in range(WIDEST[data]))
    known = [each for each in counts if isinstance(each, ExactCount)]
    return [float(each.density) for each in known], [each.hit_rate for each in known]


def built_in(data: str | Formula) -> bool:
    return isinstance(data, str)


def seconds(data: str | Formula, m: int, samples: int) -> float:
    """A race that needs more than a second or two is cut short."""
    return min(2, 4e-9 * samples * (data.m if isinstance(data, Formula) else m))


@experiment(
    Integer(
        "width", "Clause width k", 1, lambda data: WIDEST.get(data, 32), default=16, when=built_in
    ),
    Integer("m", "Clauses m", 1, 200, log=True, default=20, when=built_in),
    Data("data", "Formula", FORMULAS, default="overlapping", reader=readers.FORMULA),
    Integer("samples", "Samples N", 100, MOST_SAMPLES, log=True, default=100_000),
    Real("eps", "Tolerance ε", 0.01, 0.5, log=True, default=0.1),
    Real("delta", "Failure chance δ", 0.001, 0.5, log=True, default=0.05),
    exercises={
        "any-hit": Calculation("any_hit", {"m": [1], "width": [16, 17, 18, 19, 20]}),
        "dense": Challenge(lambda advantage: advantage < 0.1, "width=3 m=100"),
    },
    cost=seconds,
)
def race(
    width: int, m: int, data: str | Formula, samples: int, eps: float, delta: float, seed: int
) -> Frame:
    formula = build(data, m, width, seed)
    counted = count_exactly(formula)
    exact = counted if isinstance(counted, ExactCount) else None
    run = dnf_sampling.race(formula, samples, stream(seed, "race"))
    drawn = int(run.samples[-1])
    last = {"plain": run.plain[-1], "karp_luby": run.karp_luby[-1], "coverage": run.coverage[-1]}
    readouts = {
        "variables": formula.n,
        "clauses": formula.m,
        "total_size": sum_of_sizes(formula),
        "advantage": formula.universe / formula.total_size,
        "guaranteed_samples": monte_carlo.sample_size(eps, delta, 1 / formula.m),
        "drawn": drawn,
        "plain_hits": run.plain_hits[-1],
        "karp_luby_hits": run.karp_luby_hits[-1],
        **last,
        "exact": exact and exact.count,
        "density": exact and exact.density,
        "hit_rate": exact and exact.hit_rate,
        "karp_luby_variance": exact and Exp(monte_carlo.log_relative_variance(exact.hit_rate)),
        "coverage_variance": run.coverage_variance,
        "any_hit": exact and Exp(monte_carlo.log_any_hit(drawn, exact.density)),
        **{
            f"{name}_error": exact and monte_carlo.relative_error(estimate.value, exact.value)
            for name, estimate in last.items()
        },
    }

    # With a file, N is the main slider, and the axis must not move under it.
    finish = (
        drawn if built_in(data) else min(MOST_SAMPLES, dnf_sampling.affordable_samples(formula))
    )
    charts = [race_chart(run, formula, exact, eps, delta, finish)]
    if isinstance(data, str):
        plain, karp_luby = np.array(hit_rates(data, m, seed))
        charts.append(hit_rates_chart(plain, karp_luby, m, width))
    plain_did = "nothing" if not run.plain_hits[-1] else "plain" if exact else "plain-unchecked"
    return Frame(
        charts,
        readouts,
        verdict=[plain_did, "pairs" if exact else "pairs-unchecked"],
        notes=[
            "funnel" if exact else "unchecked",
            drawn < samples and "short",
            bool(formula.weights) and "weighted",
        ],
    )
