import numpy as np

from core import datasets, jl, point_examples
from core import projections as maps
from core.point_sets import PointSet
from core.randomness import stream
from core.readers.table import Table
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, experiment, readers

from .projections_charts import MEASURES, quality_chart, ratios_chart

POINTS = {"spiky": "Spiky: three spikes each", "smooth": "Smooth: random walks", "digits": "Digits"}
MOST_ROWS, D = 300, 400
# Each map is a k × d matrix, so a very wide table gets a smaller k.
MOST_ENTRIES = 10**6


def most_points(data: str | Table) -> int:
    return MOST_ROWS if isinstance(data, str) else min(max(len(data.values), 2), MOST_ROWS)


def most_k(data: str | Table) -> int:
    d = data.values.shape[1] if isinstance(data, Table) else 64 if data == "digits" else D
    return max(min(d, D, MOST_ENTRIES // d), 2)


@shared
def prepare(data: str | Table, n: int, seed: int) -> PointSet:
    rng = stream(seed, "points")
    if isinstance(data, Table):
        table = data.values
    elif data == "digits":
        table = datasets.digits()[0]
    else:
        make = point_examples.spiky_points if data == "spiky" else point_examples.smooth_points
        table = make(MOST_ROWS, D, rng)
    return point_examples.some_rows(table, n, rng, keep_axes=True)


@shared
def draw_maps(points: PointSet, top: int, seed: int) -> dict[str, maps.Embedding]:
    return {kind: maps.embed(kind, points, top, stream(seed, kind)) for kind in maps.KINDS}


@shared
def repeat(points: PointSet, ks: tuple[int, ...], seed: int) -> dict[str, maps.Quality]:
    rng = stream(seed, "repeats")
    return {kind: maps.quality(kind, points, ks, 7, rng) for kind in maps.KINDS}


@experiment(
    Integer(
        "k", "New dimension k", 1, most_k, log=True, default=lambda data: min(50, most_k(data))
    ),
    Data("data", "Points", POINTS, default="spiky", reader=readers.TABLE),
    Choice("measure", "Compare by", MEASURES, default="worst_error"),
    Integer(
        "n",
        "Points n",
        2,
        most_points,
        log=True,
        default=lambda data: 100 if isinstance(data, str) else most_points(data),
    ),
    exercises={
        "variance": Calculation("orthogonal_variance", {"k": [20, 100, 200, 300]}),
        "fitted": Challenge(
            lambda worst_errors, k, points: k <= 20 and points >= 100 and worst_errors["pca"] < 0.3,
            "k=20 data=smooth",
        ),
    },
)
def projections(k: int, data: str | Table, measure: str, n: int, seed: int) -> Frame:
    points, top = prepare(data, n, seed), most_k(data)
    found = {kind: each.distortion(k) for kind, each in draw_maps(points, top, seed).items()}
    # Errors that are only rounding read as 0.
    worst = {kind: round(each.worst_error, 7) for kind, each in found.items()}
    means = {kind: round(each.mean_error, 7) for kind, each in found.items()}
    kept = {kind: maps.neighbours_kept(points, each) for kind, each in found.items()}
    scores = {"worst_error": worst, "mean_error": means, "neighbours_kept": kept}[measure]
    readouts = {
        "rows": len(data.values) if isinstance(data, Table) else None,
        "points": points.n,
        "duplicates": points.duplicates,
        "dimension": points.d,
        **scores,
        "random_low": min(scores[kind] for kind in maps.OBLIVIOUS),
        "random_high": max(scores[kind] for kind in maps.OBLIVIOUS),
        "worst_errors": worst,
        "mean_errors": means,
        "neighbours": kept,
        "enough": jl.dasgupta_gupta_dimension(points.n, 0.5, g=1),
        "gaussian_variance": jl.Ratio(k, squared=True).scale ** 2,
        "orthogonal_variance": maps.orthogonal_variance(points.d, k),
    }

    ks = tuple(np.unique(np.geomspace(1, top, 9).round().astype(int)).tolist())
    return Frame(
        [ratios_chart(found), quality_chart(k, ks, repeat(points, ks, seed), measure)],
        readouts,
        verdict=[measure, "others", k >= points.d and "no-gain"],
        notes=[
            data if isinstance(data, str) else len(data.values) > n and "some-rows",
            points.duplicates and "duplicates",
            top < points.d and "capped",
            "key",
        ],
    )
