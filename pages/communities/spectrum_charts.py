"""The pictures of the `spectrum` experiment."""

import numpy as np

from core import block_model, planted
from core.arrays import Floats
from core.stages import shared
from lab import Axis, Bars, Bound, Chart, Limit, Line, Points, Segments

from .pictures import dots

BINS = 90


def eigenvalue_chart(values: planted.Spectrum, n: int, p: float, q: float, last: float) -> Chart:
    """On axes that hold the spectrum for every q from 0 to `last`."""
    every_q = np.linspace(0, last, 20)
    widest = block_model.bulk_edge(n, p, every_q).max()
    on_ones, on_blocks, _ = block_model.expected_eigenvalues(n, p, last)
    ends = np.linspace(min(on_blocks, 0) - widest - 2, on_ones + widest + 2, BINS + 1)
    centres, width = (ends[:-1] + ends[1:]) / 2, ends[1] - ends[0]
    counts = np.histogram(values.bulk, ends)[0]

    def in_a_bar(middle: Floats, q: float) -> Floats:
        below = block_model.limit_bulk_share(np.add.outer(middle, [-width / 2, width / 2]), n, p, q)
        return np.asarray(n * np.diff(below).ravel())

    edge = block_model.bulk_edge(n, p, q) + width
    across = np.linspace(-p - edge, -p + edge, 81)
    top = max(counts.max(), *(1.1 * in_a_bar(np.array([-p]), each)[0] for each in every_q))
    outliers, height = np.array([values.splitting, values.largest]), 0.3 * top
    stems = np.c_[outliers, [0, 0]], np.c_[outliers, [height, height]]
    expected = np.array(block_model.expected_eigenvalues(n, p, q)[:2])
    splitter = "smallest" if q > p else "second"
    marks = [
        Bars(centres, counts, "the bulk", colour="grey", layer="sample", label_at=0.2),
        Limit(across, in_a_bar(across, q), "limit law", label_at=0.5),
        Segments(*stems, width=2, layer="sample"),
        Points(outliers[1], height, "largest", size=14, layer="sample"),
        Points(outliers[0], height, splitter, size=14, colour="red", layer="sample"),
        Points(expected, 0.02 * top, "E A", size=14, shape="triangle-up", colour="ink"),
    ]
    x, y = Axis("Eigenvalue", ends[0], ends[-1]), Axis("Eigenvalues in a bar", 0, top, whole=True)
    return Chart(x, y, marks, guess="x", width=1.4)


def entries_chart(found: planted.Recovery) -> Chart:
    n = found.graph.n
    x, y = Axis("Vertex, shuffled", -0.02 * n, 1.02 * n, whole=True), Axis("Entry × √n", -3, 3)
    marks = [
        Line(y=0),
        *(Line(y=sign, colour="ink") for sign in (1, -1)),
        dots(x, y, np.c_[np.arange(n), found.entries], (found.signs < 0) * 1, "vector"),
    ]
    return Chart(x, y, marks)


@shared
def _angles(draw: block_model.Draw, p: float) -> tuple[Floats, Floats, Floats]:
    """Values of q strictly between 0 and p, with sin θ and its bound at each."""
    probes, n = p * np.arange(1, 24) / 24, len(draw.signs)
    sines = [planted.recover(draw, p, q).sine for q in probes]
    bounds = [block_model.davis_kahan(n, p, q, planted.noise_norm(draw, p, q)) for q in probes]
    return probes, np.array(sines), np.array(bounds)


def angle_chart(draw: block_model.Draw, p: float, q: float, last: float) -> Chart:
    probes, sines, bounds = _angles(draw, p)
    grid = np.linspace(0, last, 161)
    law = np.sqrt(1 - block_model.limit_overlap(len(draw.signs), p, grid))
    marks = [
        Bound(probes, bounds, "Davis–Kahan", truth=sines, label_at=0.35),
        Limit(grid, law, "limit law", label_at=0.9),
        Points(probes, sines, "measured", layer="vector", label_at=0.45),
    ]
    x, y = Axis("Chance across q", 0, last), Axis("sin θ", 0, 1.1, chance=True)
    return Chart(x, y, marks, cursor=q)
