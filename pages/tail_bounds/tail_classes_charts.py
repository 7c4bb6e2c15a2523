"""One term's log-MGF under a parabola, and the tail of a sum of such terms."""

import numpy as np

from core import tail_classes as classes
from core.arrays import Numeric
from core.logspace import Exp
from core.tail_classes import Term
from lab import Axis, Band, Bound, Chart, Curve, Exact, Line, Simulated


def definition_chart(X: Term, nu: float, b: float) -> Chart:
    lam = np.sort(np.r_[np.arange(-75, 76) / 50, -1e-3, 1e-3, 0.5 - np.geomspace(1e-4, 0.01, 8)])
    logs = X.log_mgf(lam)
    name = "ln M(λ)" if np.isfinite(logs).sum() > 1 else "ln M(λ) = ∞ for λ ≠ 0"
    marks = [
        Band([-1 / b, 1 / b], -1, 2, "|λ| < 1/b", colour="green", layer=None, label_at=0.25),
        Exact(lam, logs, name, layer="mgf", label_at=0.05),
        Curve(lam, classes.parabola(nu, lam), "λ²ν²/2", colour="red", label_at=0.1),
    ]
    x, y = Axis("λ", -1.5, 1.5), Axis("Log-MGF", -0.1, 2)
    return Chart(x, y, marks, title="One term", width=0.7)


def sums_chart(
    X: Term, n: int, nu: float, b: float, sums: Numeric, reach: float, t: float
) -> Chart:
    every = np.sort(np.r_[np.linspace(0, reach, 160)[1:], t])
    few = np.linspace(0, reach, 31)[1:]
    few = few[X.log_sum_tail(n, few) > np.log(3 / len(sums))]
    truth = Exp(X.log_sum_tail(n, every))
    bounds = {
        "sub-gaussian": classes.sub_gaussian_bound(X, n, every, nu),
        "sub-exponential": classes.sub_exponential_bound(X, n, every, nu, b),
        "chebyshev": classes.chebyshev_bound(X, n, every),
    }
    bend = classes.bend(n, nu, b)
    marks = [
        Line(x=bend, label="bend", style="dotted", layer="sub-exponential", label_at=0.1),
        *(
            Bound(every, f.value, f.name, truth=truth, holds=f.applies, why=f.reason, layer=layer)
            for layer, f in bounds.items()
        ),
        Exact(every, truth, "exact", label_at=0.9),
        Simulated(
            few, classes.tail_estimate(few, sums), truth=Exp(X.log_sum_tail(n, few)), label_at=0.3
        ),
    ]
    y = Axis("P(|S| ≥ t)", 1e-15, 3, log=True, chance=True)
    title = f"The sum of {n:,}"
    return Chart(Axis("Deviation t", 0, reach), y, marks, title=title, cursor=t, guess="y")
