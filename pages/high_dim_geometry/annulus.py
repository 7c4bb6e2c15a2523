import numpy as np

from core import annulus as theory
from core.gaussian_vectors import GaussianLength
from core.logspace import Exp
from core.randomness import stream
from lab import Calculation, Challenge, Frame, Integer, Real, experiment

from .annulus_charts import close_up, mass_outside, overview


@experiment(
    Integer("d", "Dimension d", 1, 10**6, log=True, default=100),
    Real("beta", "Half-width β", 0, 1000, focus=lambda: (0.2, 20), default=2.5),
    Integer("trials", "Trials", 100, 10**6, log=True, default=20_000),
    exercises={
        "half": Calculation("half", {"d": [100, 400, 2500], "beta": [2.5, 3, 3.5, 4]}),
        "textbook": Challenge(lambda textbook: textbook < 0.01, "d=1000 beta=24"),
    },
)
def annulus(d: int, beta: float, trials: int, seed: int) -> Frame:
    law = GaussianLength(d)
    lengths = np.sort(law.sample(trials, stream(seed, "lengths")))
    found = theory.annulus_bounds(d, beta)
    allowed = {name: bound.value if bound.applies else None for name, bound in found.items()}
    inner, outer = theory.annulus_radii(d, beta)
    readouts = {
        "radius": law.radius,
        "inner": inner,
        "outer": outer,
        "mean": law.mean,
        "spread": law.spread,
        **{name.replace("-", "_"): value for name, value in allowed.items()},
        "simulated": theory.share_outside_annulus(lengths, d, beta),
        "exact": Exp(theory.log_outside_annulus(d, beta)),
    }

    textbook = allowed["textbook"]
    compared = "wide" if textbook is None else "both" if textbook < 1 else "silent"
    return Frame(
        [overview(d, lengths), close_up(d, beta, lengths), mass_outside(d, beta, lengths)],
        readouts,
        verdict=["lengths", "mass", compared if found["half"].value < 1 else "narrow"],
        notes=["sampling"],
    )
