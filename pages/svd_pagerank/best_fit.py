import numpy as np

from core import best_fit as fitting
from core.arrays import Floats
from core.estimates import Mean
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .best_fit_charts import cloud_chart, subspaces_chart, sums_chart

VIEWS = {"line": "The closest line", "regression": "Against regression", "planes": "Random planes"}
MOST_TRIALS = 10_000


def in_plane(view: str) -> bool:
    return view != "planes"


def in_space(view: str) -> bool:
    return view == "planes"


@shared
def contest(n: int, d: int, k: int, seed: int) -> tuple[float, Floats]:
    points = fitting.tapering_cloud(n, d, stream(seed, "cloud"))
    shares = fitting.random_shares(points, k, MOST_TRIALS, stream(seed, "subspaces"))
    return fitting.best_share(points, k), shares


@experiment(
    Real("angle", "Your line, degrees", 0, 180, step=2, default=10, when=in_plane),
    Integer("trials", "Random tries", 30, MOST_TRIALS, log=True, default=1000, when=in_space),
    Real("shift", "Shift the cloud", 0, 3, step=0.05, default=0, when=in_plane),
    Real("thickness", "Thickness", 0.05, 1, default=0.4, when=in_plane),
    Integer("k", "Subspace dimension k", 1, lambda d: d - 1, default=2, when=in_space),
    Integer("d", "Dimension d", 3, 20, default=5, when=in_space),
    Choice("view", "Show", VIEWS, default="line"),
    Integer("n", "Points n", 3, 300, log=True, default=40),
    exercises={
        "captured": Calculation("captured", {"angle": [30, 45, 60, 90], "n": [20, 30, 40]}),
        "no-best": Challenge(
            lambda best_share, thickness, view: (
                view != "planes" and thickness <= 0.3 and best_share < 0.6
            ),
            "thickness=0.3 shift=0.9 n=300",
        ),
    },
)
def best_fit(
    angle: float,
    trials: int,
    shift: float,
    thickness: float,
    k: int,
    d: int,
    view: str,
    n: int,
    seed: int,
) -> Frame:
    points = fitting.tilted_cloud(n, thickness, shift, stream(seed, "cloud"))
    yours = fitting.fit_line(points, np.radians(angle))
    best, regression = fitting.best_angle(points), fitting.regression_angle(points)
    centred = fitting.best_angle(points - points.mean(axis=0))
    of_lines = {
        "gram": points.T @ points,
        "captured": yours.captured,
        "residual": yours.residual,
        "total": yours.total,
        "most_captured": fitting.fit_line(points, best).captured,
        "best_angle": np.degrees(best),
        "regression_angle": np.degrees(regression),
        "centred_angle": np.degrees(centred),
        "off_centred": np.degrees(fitting.angle_between(best, centred)) if shift else None,
    }
    share, tries = (
        (fitting.best_share(points, 1), None) if in_plane(view) else contest(n, d, k, seed)
    )
    readouts = {
        **(of_lines if tries is None else dict.fromkeys(of_lines)),
        "best_share": share,
        "best_random": None if tries is None else tries[:trials].max(),
        "mean_random": None if tries is None else Mean.of(tries[:trials]),
    }

    if tries is not None:
        chart = subspaces_chart(tries[:trials], share, k / d)
        return Frame([chart], readouts, verdict=["tries", "greedy"], notes=["tapering"])
    rival = regression if view == "regression" else None
    cloud = cloud_chart(points, angle, best, centred if shift else None, rival)
    charts = [cloud, sums_chart(points, angle, best, rival)]
    verdict = ["regression"] if view == "regression" else ["yours", "shifted" if shift else "best"]
    return Frame(charts, readouts, verdict, notes=[f"{view}-key"])
