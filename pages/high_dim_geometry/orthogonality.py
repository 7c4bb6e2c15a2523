import numpy as np

from core import orthogonality as near
from core.arrays import Floats
from core.ball import ball_points
from core.continuous import bin_heights, centres
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bars,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Points,
    Simulated,
    experiment,
)

MOST_D = 10**6
PROBES = np.array([3, 10, 100, 1000, 10**4, 10**5, MOST_D])


@shared
def repeat(n: int, seed: int) -> near.Extremes:
    return near.sample_extremes(n, PROBES, 15, stream(seed, "repeats"))


def angle_charts(angles: Floats, d: int) -> list[Chart]:
    """The bell narrows on a fixed protractor. Below, it is seen in units of its own width."""
    law = near.Angle(d)
    reach = min(90, 5 * law.scale)
    edges, grid = (90 + np.linspace(-reach, reach, count) for count in (37, 121))
    heights = bin_heights(angles, edges)
    peak = max(law.density(90), heights.max() / 1.15)
    bars, curve = heights / peak, law.density(grid) / peak
    whole = [Bars(centres(edges), bars, layer="sample"), Exact(grid, curve)]
    close = [
        Bars((centres(edges) - 90) / law.scale, bars, "all pairs", layer="sample", label_at=0.35),
        Exact((grid - 90) / law.scale, curve, "exact law", label_at=0.62),
    ]
    x = Axis("Angle between two points", 0, 180, ticks={at: f"{at}°" for at in range(0, 181, 45)})
    y = Axis("Density, rescaled", 0, 1.2, ticks={0: "0"})
    return [
        Chart(x, y, whole, guess="x"),
        Chart(Axis("Close up: from 90°, in units of 57°/√d", -5, 5), y, close, below=True),
    ]


def extremes_chart(d: int, least: float, largest: float, repeats: near.Extremes) -> Chart:
    n, grid = repeats.n, np.geomspace(3, MOST_D, 80)
    ceiling, depth = near.inner_product_ceiling(n, grid), 1 - near.norm_floor(n, grid)
    exact, probed = (1 - near.median_least_norm(n, at) for at in (grid, PROBES))
    marks = [
        Bound(grid, ceiling, "ceiling", truth=None, colour="red", label_at=0.9),
        Bound(grid, depth, "1 − floor", truth=exact, colour="green", label_at=0.9),
        Simulated(PROBES, repeats.largest_product, "largest |xᵢ·xⱼ|", truth=None, colour="red"),
        Simulated(
            PROBES,
            repeats.greatest_depth,
            "1 − least norm",
            truth=probed,
            colour="green",
            shape="diamond",
        ),
        Points(d, [largest, 1 - least], "this sample", size=12, shape="x", layer="sample"),
    ]
    x = Axis("Dimension d", 2.4, 1.25 * MOST_D, log=True, whole=True)
    return Chart(x, Axis("Worst of the n points", 3e-7, 2, log=True), marks, cursor=d)


@experiment(
    Integer("d", "Dimension d", 3, MOST_D, log=True, default=100),
    Integer("n", "Points n", 3, 500, log=True, default=100),
    exercises={
        "ceiling": Calculation("ceiling", {"n": [50, 100, 200], "d": [501, 1001, 5001]}),
        "square": Challenge(
            lambda n, d, worst_angle: n >= 100 and d <= 10**5 and worst_angle < 1, "d=100000 n=100"
        ),
    },
)
def orthogonality(d: int, n: int, seed: int) -> Frame:
    points = ball_points(n, d, stream(seed, "points"))
    angles = near.all_angles(points)
    least, largest = near.extremes(points)
    floor, ceiling = near.norm_floor(n, d), near.inner_product_ceiling(n, d)
    readouts = {
        "pairs": len(angles),
        "worst_angle": np.abs(angles - 90).max(),
        "largest_product": largest,
        "ceiling": ceiling,
        "least_norm": least,
        "floor": floor,
        "failure": near.near_orthogonal_bound(n, d).value,
    }

    product = "loose" if ceiling >= 1 else "under" if largest <= ceiling else "over"
    return Frame(
        [*angle_charts(angles, d), extremes_chart(d, least, largest, repeat(n, seed))],
        readouts,
        verdict=["angles", product, least < floor and "short", floor < 0 and "no-floor"],
        notes=["limits", "medians", "span"],
    )
