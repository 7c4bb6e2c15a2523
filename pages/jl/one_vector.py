import numpy as np

from core import jl
from core.estimates import Proportion
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Real,
    Simulated,
    Switch,
    experiment,
)

MOST_K = 10**6
PROBES = np.unique(np.geomspace(1, MOST_K, 37).round())


@shared
def simulate(eps: float, squared: bool, trials: int, seed: int) -> Proportion:
    ratios = jl.sample_ratios(PROBES, trials, stream(seed, "curve"), squared=squared)
    return jl.failure_rate(ratios, eps)


@experiment(
    Integer("k", "New dimension k", 1, MOST_K, log=True, default=500),
    Real("eps", "Tolerance ε", 0.01, 0.99, default=0.1),
    Switch("squared", "Squared length", default=False),
    Integer("depth", "Powers of ten", 2, 1000, log=True, default=8),
    Integer("trials", "Trials", 100, 200_000, log=True, default=10_000),
    exercises={
        "half": Calculation("half", {"k": [200, 300, 400], "eps": [0.15, 0.2, 0.25]}),
        "million": Challenge(
            lambda exact, k, eps: exact < 1e-6 and k <= 1300 and eps <= 0.1, "k=1300 eps=0.1"
        ),
    },
)
def one_vector(k: int, eps: float, squared: bool, depth: int, trials: int, seed: int) -> Frame:
    ratios = jl.sample_ratios([k], trials, stream(seed, "maps"), squared=squared)
    found = jl.failure_bounds(k, eps, squared=squared)
    length_eps, square_eps = jl.tolerances(eps, squared=squared)
    readouts = {
        "measure": "squared length" if squared else "length",
        "length_eps": length_eps,
        "square_eps": square_eps,
        **{name.replace("-", "_"): bound.value for name, bound in found.items()},
        "simulated": jl.failure_rate(ratios, eps)[0],
        "exact": Exp(jl.log_failure(k, eps, squared=squared)),
    }

    grid = np.union1d(np.geomspace(1, MOST_K, 200).round(), k)
    truth = Exp(jl.log_failure(grid, eps, squared=squared))
    curves = jl.failure_bounds(grid, eps, squared=squared)
    probed = Exp(jl.log_failure(PROBES, eps, squared=squared))
    # Once a failure is a hundred times too rare to be seen, more upper limits add nothing.
    seen = probed > 0.01 / trials
    marks = [
        *(
            Bound(grid, curves[name].value, curves[name].name, truth=truth, layer=name, label_at=at)
            for name, at in {"textbook": 0.6, "half": 0.9, "chernoff": 0.95}.items()
        ),
        Exact(grid, truth, "exact", label_at=0.95),
        Simulated(
            PROBES[seen],
            simulate(eps, squared, trials, seed)[seen],
            truth=probed[seen],
            label_at=0.7,
        ),
    ]
    x = Axis("New dimension k", 0.9, 1.1 * MOST_K, log=True, whole=True)
    title = f"P({readouts['measure']} off by over ε)"
    y = Axis(title, Exp.ten_to(-depth), 1, log=True, chance=True)
    useful = [name for name in ("half", "textbook") if found[name].value < 1]
    return Frame(
        [Chart(x, y, marks, cursor=k, guess="y")],
        readouts,
        verdict=["truth", "-".join(useful) or "silent"],
        notes=["sampling", squared and "converted"],
    )
