import numpy as np

from core import stretch as plane
from core import svd
from lab import Calculation, Challenge, Choice, Frame, Integer, Matrix, Real, experiment

from .stretch_charts import ellipse_chart, layer_charts, lengths_chart

VIEWS = {"ellipse": "Circle to ellipse", "layers": "Rank-one layers"}


def is_two_by_two(A: str) -> bool:
    return plane.parse_matrix(A).shape == (2, 2)


def in_plane(A: str, view: str) -> bool:
    return view == "ellipse" and is_two_by_two(A)


@experiment(
    Real("stage", "Turn, stretch, turn", 0, 3, step=0.05, default=3, when=in_plane),
    Integer(
        "k",
        "Layers k",
        1,
        lambda A: min(plane.parse_matrix(A).shape),
        default=1,
        when=lambda A, view: not in_plane(A, view),
    ),
    Matrix("A", "Matrix A", default="1.5 1.5; 0 1", check=plane.parse_matrix),
    Real("angle", "Angle of x", 0, 180, step=2, default=100, when=in_plane),
    Choice("view", "Show", VIEWS, default="ellipse", when=is_two_by_two),
    exercises={
        "norm": Calculation(
            "spectral_norm", {"A": ["3 0; 4 5", "1 1; 0 1", "2 2; -1 1", "2 3; 0 2"]}
        ),
        "no-eigenvalue": Challenge(
            lambda spectral_radius, spectral_norm, rank: (
                rank == 2 and spectral_radius < 1 and spectral_norm > 5
            ),
            "A='0.5 6; 0 0.5'",
        ),
    },
)
def stretch(stage: float, k: int, A: str, angle: float, view: str) -> Frame:
    matrix, drawn = plane.parse_matrix(A), in_plane(A, view)
    factors = svd.decompose(matrix)
    square = matrix.shape[0] == matrix.shape[1]
    readouts = {
        "matrix": matrix,
        "rank": factors.rank,
        "length": plane.stretch_along(matrix, np.radians(angle)) if drawn else None,
        "frobenius_norm": np.linalg.norm(matrix),
        "spectral_norm": factors.values[0],
        "least_stretch": factors.values[1] if drawn else None,
        "singular_values": factors.values,
        "spectral_radius": np.abs(np.linalg.eigvals(matrix)).max() if square else None,
        "relative_error": None if drawn else factors.relative_error(k),
    }

    if not factors.rank:
        verdict = ["zero"]
    elif drawn:
        equal = factors.values[1] >= (1 - 1e-12) * factors.values[0]
        verdict = ["yours", "round" if equal else "ellipse" if factors.rank == 2 else "flat"]
    else:
        verdict = ["layers", "part" if k < factors.rank else "whole"]
    if not drawn:
        notes = ["cells", not is_two_by_two(A) and "shape"]
        return Frame(layer_charts(matrix, factors, k), readouts, verdict, notes)
    charts = [ellipse_chart(matrix, stage, angle), lengths_chart(matrix, factors, stage, angle)]
    return Frame(charts, readouts, verdict, notes=["signs"])
