"""The pictures of the `power-method` experiment. `history` has a row for each step."""

import numpy as np

from core import power_method as power
from core.arrays import Floats, Ints
from core.logspace import Exp
from core.svd import SVD
from lab import Axis, Bars, Bound, Chart, Curve, Exact, Line, Mark, Points


def parts_chart(x: Floats, factors: SVD, top: int) -> Chart:
    parts, index = np.abs(x @ factors.right), np.arange(1, len(x) + 1)
    name = "along v₁" if top == 1 else "near the top"
    marks = [
        Bars(index[:top], parts[:top], name, width=0.8, layer="run", label_at=0.2),
        Bars(index[top:], parts[top:], width=0.8, colour="red", layer="run"),
    ]
    across = Axis("Singular vector i", 0.3, len(x) + 0.7, whole=True)
    return Chart(across, Axis("Its part of x, |x·vᵢ|", 0, 1.1), marks, width=0.7)


def angle_chart(history: Floats, factors: SVD, ratio: float, k: int) -> Chart:
    steps, few = steps_drawn(history, k)
    tangents = power.tangent(history[few], factors)
    exact = Exp(power.log_tangent(history[0], factors, steps))
    bound = Exp(power.log_rate_bound(ratio, tangents[0], steps))
    truth = Exp(power.log_tangent(history[0], factors, few))
    marks = [
        Bound(steps, bound, "rate (σ₂/σ₁)²ᵏ", truth=exact, label_at=0.4),
        Exact(steps, exact, "exact", label_at=0.55),
        Points(few, tangents, "iterated", truth=truth, layer="run", label_at=0.25),
    ]
    y = Axis("tan θ, for the angle θ to v₁", 1e-10, max(100, 3 * tangents[0]), log=True)
    return Chart(Axis("Steps k", 0, steps[-1], whole=True), y, marks, cursor=k, guess="y")


def gap_free_chart(history: Floats, factors: SVD, eps: float, k: int) -> Chart:
    steps, few = steps_drawn(history, k)
    top, delta = power.near_top(factors, eps), power.overlap(history[0], factors)
    exact = Exp(power.log_outside(history[0], factors, steps, top))
    truth = Exp(power.log_outside(history[0], factors, few, top))
    bound = Exp(power.log_gap_free_bound(eps, delta, steps))
    sine = Exp(power.log_outside(history[0], factors, steps))
    marks = [
        Line(y=eps, label="ε", layer="bound", label_at=0.97),
        Bound(steps, bound, "gap-free bound", truth=exact, label_at=0.7),
        Exact(steps, sine, "outside v₁ alone", colour="green"),
        Exact(steps, exact, "outside the near top", label_at=0.6),
        Points(few, power.outside(history[few], factors, top), truth=truth, layer="run"),
    ]
    y = Axis("Length of the part outside", 1e-10, 100, log=True)
    return Chart(Axis("Steps k", 0, steps[-1], whole=True), y, marks, cursor=k, guess="y")


def deflation_chart(estimates: Floats, factors: SVD) -> Chart:
    rounds = np.arange(1, len(estimates) + 1)
    along, marks = np.linspace(-0.45, 0.45, estimates.shape[1]), list[Mark]()
    for i, climb, value in zip(rounds, estimates, factors.values, strict=False):
        marks += [
            Exact(i + np.array([-0.45, 0.45]), value, f"σ{'₁₂₃₄₅'[i - 1]}", label_at=0.1),
            Curve(i + along, climb, "‖Bx‖, step by step" * int(i == 1), layer="run", label_at=0.3),
        ]
    marks.append(Points(rounds + along[-1], estimates[:, -1], size=12, layer="run"))
    x = Axis("Rounds of k steps", 0.45, rounds[-1] + 0.55, whole=True)
    return Chart(x, Axis("Singular value", 0, 1.1), marks, guess="y")


def steps_drawn(history: Floats, k: int) -> tuple[Ints, Ints]:
    """The steps for a curve, and the fewer for dots."""
    steps = np.linspace(0, len(history) - 1, 101).round().astype(int)
    return np.union1d(steps, k), steps[::5]
