"""The two panels of `projections`. Each map has one colour and one shape in both."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.distortion import Distortion
from core.projections import Quality
from lab import Axis, Chart, Curve, Line, Mark, Points, Segments, Simulated
from lab.marks import Colour, Shape

MEASURES = {
    "worst_error": "Worst error",
    "mean_error": "Mean error",
    "neighbours_kept": "Nearest neighbours kept",
}
# Each map's name, look, and the layer that reveals it.
LOOKS: dict[str, tuple[str, Colour, Shape, str]] = {
    "gaussian": ("Gaussian", "blue", "circle", "gaussian"),
    "sign": ("Signs", "sky", "diamond", "cheap"),
    "sparse": ("Sparse", "green", "square", "cheap"),
    "orthogonal": ("Orthogonal", "purple", "triangle-up", "orthogonal"),
    "coordinates": ("Coordinates", "red", "x", "coordinates"),
    "pca": ("PCA", "orange", "star", "pca"),
}
LONGEST = 2.2
TOPS = {"worst_error": 2, "mean_error": 1.2, "neighbours_kept": 1.03}


def ratios_chart(found: Mapping[str, Distortion]) -> Chart:
    """A box plot for each map: the range of all its ratios, and their middle half."""
    marks: list[Mark] = [Line(x=1, style="dotted")]
    for row, (kind, (_, colour, shape, layer)) in enumerate(LOOKS.items()):
        least, low, high, most = np.quantile(found[kind].ratios, [0, 0.25, 0.75, 1])
        marks += [
            Segments([least, -row], [most, -row], width=2.5, colour=colour, layer=layer),
            Segments([low, -row], [high, -row], width=18, colour=colour, layer=layer),
            Points([least, most], -row, size=11, shape=shape, colour=colour, layer=layer),
        ]
    names = {-float(row): name for row, (name, *_) in enumerate(LOOKS.values())}
    y = Axis(" ", 0.5 - len(LOOKS), 0.5, ticks=names)
    return Chart(Axis("Distance, after ÷ before", -0.06, LONGEST), y, marks)


def quality_chart(k: int, ks: Sequence[int], found: Mapping[str, Quality], measure: str) -> Chart:
    marks: list[Mark] = []
    for kind, (name, colour, shape, layer) in LOOKS.items():
        median = getattr(found[kind], measure)
        # The four that keep the lemma run together, so one label serves.
        label = name if kind in ("gaussian", "coordinates", "pca") else ""
        marks += [
            Curve(ks, median.value, label, colour=colour, layer=layer, label_at=0.6),
            Simulated(ks, median, "", truth=None, shape=shape, colour=colour, layer=layer),
        ]
    x = Axis("New dimension k", 0.9, 1.1 * ks[-1], log=True, whole=True)
    y = Axis(MEASURES[measure], -0.02, TOPS[measure], percent=True)
    return Chart(x, y, marks, cursor=k, guess="y")
