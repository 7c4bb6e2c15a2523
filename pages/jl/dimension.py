import numpy as np

from core import jl
from core.arrays import Floats
from core.distortion import MeasuredDimension, worst_errors
from core.point_examples import equidistant_points
from core.point_sets import PointSet
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Frame,
    Integer,
    Line,
    Real,
    Simulated,
    Switch,
    experiment,
)

MOST_N = 10**9
# What is measured: every n up to 200, and enough dimensions for any ε from 0.01.
SIZES, KS, LEAST_EPS = np.arange(2, 201), 2 ** np.arange(22), 0.01
PROBES = np.array([2, 3, 5, 10, 20, 50, 100, 200])


@shared
def errors(squared: bool, seed: int) -> Floats:
    points = PointSet.of(equidistant_points(SIZES[-1]))
    return worst_errors(points, KS, 15, stream(seed, "maps"), sizes=SIZES, squared=squared)


@shared
def curves(eps: float, squared: bool) -> tuple[Floats, dict[str, jl.Requirement]]:
    grid = np.unique(np.geomspace(2, MOST_N, 70).round())
    return grid, jl.required_dimensions(grid, eps, squared=squared)


@experiment(
    Integer("n", "Points n", 2, MOST_N, log=True, default=100),
    Real("eps", "Tolerance ε", 1e-5, 0.99, focus=lambda: (LEAST_EPS, 0.99), default=0.1),
    Switch("squared", "Squared distances", default=False),
    Integer("d", "Old dimension d", 1, 10**9, log=True, default=10_000),
    exercises={
        "lemma": Calculation("half", {"n": [500, 2000, 10_000], "eps": [0.1, 0.2, 0.25]}),
        "billion": Challenge(lambda n, union: n == MOST_N and union < 1000, "n=1000000000 eps=0.3"),
    },
)
def dimension(n: int, eps: float, squared: bool, d: int, seed: int) -> Frame:
    needs = jl.required_dimensions(n, eps, squared=squared)
    length_eps, square_eps = jl.tolerances(eps, squared=squared)
    measured = MeasuredDimension(KS, errors(squared, seed), eps)
    readouts = {
        "measure": "squared distance" if squared else "distance",
        "length_eps": length_eps,
        "square_eps": square_eps,
        "failure": needs["union"].failure,
        **{name.replace("-", "_"): need.k for name, need in needs.items()},
        "familiar": jl.dasgupta_gupta_dimension(n, square_eps),
        "measured": measured[n - 2] if n <= SIZES[-1] and eps >= LEAST_EPS else None,
    }

    grid, asked = curves(eps, squared)
    enough = asked["union"].k
    marks = [
        Line(y=d, label="d: no reduction above", label_at=0.02),
        *(
            Bound(grid, need.k, need.name, truth=enough, layer=name, label_at=at)
            for (name, need), at in zip(asked.items(), (0.8, 0.55, 0.9, 0.75), strict=True)
        ),
        Simulated(PROBES, measured[PROBES - 2], "measured median", truth=None, label_at=1)
        if eps >= LEAST_EPS
        else None,
    ]
    x = Axis("Points n", 1.5, 1.3 * MOST_N, log=True, whole=True)
    low, top = max(enough[0] / 3, 0.8), 3 * asked["textbook"].k[-1]
    y = Axis(f"k that keeps {readouts['measure']}s", low, top, log=True, whole=True)
    useless = "none-reduces" if needs["union"].k >= d else needs["textbook"].k >= d and "too-many"
    return Frame(
        [Chart(x, y, marks, cursor=n, guess="y")],
        readouts,
        verdict=["asked", "union", useless, "measured"],
        notes=["chance", "median" if eps >= LEAST_EPS else "unmeasured"],
    )
