"""The pictures of the `stretch` experiment."""

import numpy as np

from core.arrays import Bools, Floats
from core.stretch import direction, rotate_stretch_rotate, stretch_along
from core.svd import SVD
from lab import Axis, Bound, Chart, Curve, Exact, Label, Line, Mark, Points, Segments, diagram
from lab.formatting import show
from lab.marks import Colour

CIRCLE = direction(np.linspace(0, 2 * np.pi, 121))
# A letter with no symmetry, so that turns and mirrorings can be seen.
LETTER = np.array([[-0.2, -0.2, 0.3, -0.2, -0.2, 0.15], [-0.5, 0.5, 0.5, 0.5, 0.05, 0.05]])
AXES: dict[str, Colour] = {"₁": "red", "₂": "green"}


def ellipse_chart(A: Floats, stage: float, angle: float) -> Chart:
    steps = rotate_stretch_rotate(A)
    so_far, reach = steps.partway(stage), max(float(np.linalg.norm(A)), 1.3)
    marks: list[Mark] = [
        Segments([(-reach, 0), (0, -reach)], [(reach, 0), (0, reach)], colour="faint", width=1),
        Curve(*CIRCLE, colour="faint"),
        Curve(*so_far @ LETTER, colour="grey", layer="exact"),
        Exact(*so_far @ CIRCLE),
    ]
    x = direction(np.radians(angle))
    yours = {0.0: "x", 3.0: "Ax"}.get(stage, "")
    # A stretch draws most vectors towards σ₁u₁, so this name stands aside.
    marks += arrow(so_far @ x, yours, "blue", "yours", reach, aside=1.3 * (stage == 3))
    for v, (i, colour) in zip(steps.right.T, AXES.items(), strict=True):
        marks += arrow(v, f"v{i}", "faint", "vectors", reach)
        marks += arrow(so_far @ v, f"σ{i}u{i}" * (stage == 3), colour, "vectors", reach)
    middle = "2. Stretch along the axes" + ", and mirror" * (steps.factors[1] < -1e-12 * reach)
    titles = ["The unit circle", "1. Turn v₁ and v₂ onto the axes", middle, "3. Turn again"]
    title = "A, applied to the unit circle" if stage == 3 else titles[int(np.ceil(stage))]
    return diagram(marks, [(-reach, -reach), (reach, reach)], title=title)


def arrow(
    tip: Floats, name: str, colour: Colour, layer: str, reach: float, *, aside: float = 0
) -> list[Mark]:
    """The name stands beyond the tip, turned by `aside` radians."""
    beyond = tip + 0.13 * reach * direction(np.arctan2(tip[1], tip[0]) + aside)
    return [
        Segments((0, 0), tip, arrows=True, width=3, colour=colour, layer=layer),
        Label(
            beyond[0], beyond[1], name, colour="grey" if colour == "faint" else colour, layer=layer
        ),
    ]


def lengths_chart(A: Floats, factors: SVD, stage: float, angle: float) -> Chart:
    degrees = np.union1d(np.arange(0, 181.0, 2), angle)
    lengths, norm = stretch_along(A, np.radians(degrees)), float(np.linalg.norm(A))
    so_far = stretch_along(rotate_stretch_rotate(A).partway(stage), np.radians(degrees))
    marks = [
        Bound(degrees, norm, "Frobenius norm", truth=lengths, colour="purple", label_at=0.9),
        *(
            Line(y=value, label=f"σ{i}", colour=colour, layer="vectors", label_at=0.03)
            for value, (i, colour) in zip(factors.values, AXES.items(), strict=True)
        ),
        Curve(degrees, so_far, "so far" * (stage < 2), colour="grey", layer="exact", label_at=0.5),
        Exact(degrees, lengths, "‖Ax‖", label_at=0.25),
        Points(angle, stretch_along(A, np.radians(angle)), size=15, layer="yours"),
    ]
    x = Axis("Angle of x", 0, 180, ticks={at: f"{at}°" for at in range(0, 181, 45)})
    return Chart(x, Axis("Length", 0, 1.15 * max(norm, 1)), marks, guess="y")


def layer_charts(A: Floats, factors: SVD, k: int) -> list[Chart]:
    largest = np.abs(A).max() or 1
    return [
        cells_chart(A, largest, "A", None),
        cells_chart(factors.layer(k - 1), largest, f"Layer {k}", "exact"),
        cells_chart(factors.approximation(k), largest, f"The sum up to layer {k}", "exact"),
    ]


def cells_chart(matrix: Floats, largest: float, title: str, layer: str | None) -> Chart:
    rows, columns = np.indices(matrix.shape).reshape(2, -1)
    entries = matrix.ravel().round(1 - int(np.floor(np.log10(largest))))
    side = max(*matrix.shape, 4)
    signs: dict[Colour, Bools] = {"blue": entries >= 0, "red": entries < 0}
    marks = [
        Points(
            columns[chosen],
            -rows[chosen],
            size=270 / side,
            shape="square",
            colour=colour,
            shades=np.minimum(np.abs(entries[chosen]) / largest, 1),
            names=[show(entry) for entry in entries[chosen]],
            layer=layer,
        )
        for colour, chosen in signs.items()
    ]
    middle = np.array([columns.mean(), -rows.mean()])
    return diagram(marks, [middle - 0.44 * side, middle + 0.44 * side], title=title)
