import numpy as np

from core import equator as theory
from core.ball import ball_shadow
from core.continuous import share_outside
from core.gaussian_vectors import GaussianCoordinate, gaussian_shadow
from core.logspace import Exp
from core.randomness import stream
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .equator_charts import outside_chart, proof_picture, sample_picture

VIEWS = {
    "section": "Radius and height",
    "shadow": "Two coordinates",
    "proof": "Cap and cylinder",
    "gaussian": "A Gaussian instead",
}


@experiment(
    Integer("d", "Dimension d", 3, 10**6, log=True, default=30),
    Real("c", "Slab width c", 0.1, 100, focus=lambda: (0.1, 5), default=2),
    Choice("view", "Show", VIEWS, default="section"),
    Integer("pole", "Pole, in degrees", 0, 180, default=90, when=lambda view: view != "proof"),
    Integer("trials", "Trials", 300, 10**6, log=True, default=10_000),
    exercises={
        "slab": Calculation("bound", {"d": [101, 401, 2501], "c": [1.5, 2, 2.5, 3]}),
        "thin": Challenge(
            lambda half_width, bound: half_width <= 0.01 and bound < 0.01,
            "d=100000 c=3",
        ),
    },
)
def equator(d: int, c: float, view: str, pole: int, trials: int, seed: int) -> Frame:
    gaussian, angle = view == "gaussian", np.radians(pole)
    sample = (gaussian_shadow if gaussian else ball_shadow)(d, trials, stream(seed, "points"))
    law = GaussianCoordinate() if gaussian else theory.ball_coordinate(d)
    unit = 1.0 if gaussian else theory.slab_half_width(d, 1)
    heights, half_width = sample.along(angle), c * unit
    exact = Exp(law.log_outside(-half_width, half_width))
    bound, proof = theory.equator_bound(d, c), theory.cap_and_cylinder(d, c)
    readouts = {
        "half_width": half_width,
        "bound": bound.value if bound.applies and not gaussian else None,
        "simulated": share_outside(heights, -half_width, half_width),
        "exact": exact,
        "limit": Exp(GaussianCoordinate().log_outside(-c, c)),
        "median_radius": np.median(sample.lengths),
        "cap_ceiling": None if gaussian else proof.cap_ceiling,
        "cylinder": None if gaussian else proof.cylinder,
        "cylinder_floor": None if gaussian else proof.cylinder_floor,
    }

    if view == "proof":
        picture = proof_picture(proof)
    else:
        picture = sample_picture(sample, view, angle, half_width)
    share = "outside" if exact > 0 else "whole"
    compared = "narrow" if not bound.applies else "allowed" if bound.value < 1 else "silent"
    return Frame(
        [picture, outside_chart(d, c, law, unit, heights, gaussian)],
        readouts,
        verdict=["normal"] if gaussian else [share, compared, view != "proof" and "radius"],
        notes=[view],
    )
