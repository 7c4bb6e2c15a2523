import numpy as np

from core import datasets, jl, point_examples
from core.arrays import Floats, Ints
from core.distortion import project, worst_errors
from core.gaussian_vectors import gaussian_points
from core.logspace import Exp
from core.point_sets import PointSet
from core.randomness import stream
from core.readers.table import Table
from core.stages import shared
from lab import Calculation, Challenge, Data, Frame, Integer, Real, Switch, experiment, readers

from .distortion_charts import MOST_K, ratios_chart, worst_chart

POINTS = {"cloud": "A Gaussian cloud", "patches": "Patches of a photo", "line": "Points on a line"}
MOST_ROWS = 1000
KS = np.array([1, 3, 10, 30, 100, 300, 1000, 3000, MOST_K])

required_dimensions = shared(jl.required_dimensions)


def most_points(data: str | Table) -> int:
    return MOST_ROWS if isinstance(data, str) else min(max(len(data.values), 2), MOST_ROWS)


@shared
def prepare(data: str | Table, n: int, d: int, seed: int) -> PointSet:
    rng = stream(seed, "points")
    if isinstance(data, Table):
        return point_examples.some_rows(data.values, n, rng)
    if data == "patches":
        return PointSet.of(point_examples.photo_patches(datasets.photo("temple"), n, 32, rng))
    table = gaussian_points(n, d, rng) if data == "cloud" else point_examples.points_on_a_line(n)
    return PointSet.of(table).within(d)


@shared
def repeat(points: PointSet, ks: Ints, squared: bool, seed: int) -> Floats:
    trials = 21 if points.n <= 300 else 7
    return worst_errors(points, ks, trials, stream(seed, "repeats"), squared=squared)


@experiment(
    Integer("k", "New dimension k", 1, MOST_K, log=True, default=100),
    Integer(
        "d",
        "Old dimension d",
        1,
        10**6,
        log=True,
        default=10_000,
        when=lambda data: data in ("cloud", "line"),
    ),
    Data("data", "Points", POINTS, default="cloud", reader=readers.TABLE),
    Real("eps", "Tolerance ε", 0.01, 0.99, default=0.2),
    Integer(
        "n",
        "Points n",
        2,
        most_points,
        log=True,
        default=lambda data: 100 if isinstance(data, str) else most_points(data),
    ),
    Switch("squared", "Squared distances", default=False),
    exercises={
        "pairs": Calculation("expected_bad", {"n": [40, 60, 80], "k": [50, 80, 120]}),
        "squeeze": Challenge(
            lambda bad_pairs, points, eps, k, data: (
                bad_pairs == 0 and points >= 100 and eps <= 0.1 and k <= 1000 and data == "cloud"
            ),
            "k=1000 eps=0.1",
        ),
    },
    cost=lambda n, k: (n / 1000) ** 2 * (0.2 + k / MOST_K),
)
def distortion(
    k: int, d: int, data: str | Table, eps: float, n: int, squared: bool, seed: int
) -> Frame:
    points = prepare(data, n, d, seed)
    found = project(points, k, stream(seed, "map"))
    found = found.squared() if squared else found
    needs = required_dimensions(points.n, eps, squared=squared)
    readouts = {
        "measure": "squared distance" if squared else "distance",
        "rows": n if isinstance(data, str) else len(data.values),
        "points": points.n,
        "duplicates": points.duplicates,
        "dimension": points.d,
        "pairs": len(found.ratios),
        "worst_error": found.worst_error,
        "worst_pair": np.add(points.pair(found.worst_pair), 1),
        "mean_error": found.mean_error,
        "bad_pairs": found.bad_pairs(eps),
        "pair_failure": Exp(jl.log_failure(k, eps, squared=squared)),
        "expected_bad": Exp(jl.log_expected_bad_pairs(points.n, k, eps, squared=squared)),
        "textbook_k": needs["textbook"].k,
        "half_k": needs["half"].k,
    }

    repeats = repeat(points, KS, squared, seed)
    return Frame(
        [
            ratios_chart(found, k, eps, squared),
            worst_chart(found, k, eps, squared, points.n, KS, repeats),
        ],
        readouts,
        verdict=["worst", "bad", "expected", k >= points.d and "no-gain"],
        notes=[
            data if isinstance(data, str) else len(data.values) > n and "some-rows",
            points.duplicates and "duplicates",
            "repeats",
        ],
    )
