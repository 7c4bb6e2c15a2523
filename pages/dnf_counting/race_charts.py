import numpy as np

from core import monte_carlo
from core.arrays import Floats, Ints
from core.dnf import Formula
from core.dnf_exact import ExactCount
from core.dnf_sampling import Race
from lab import Axis, Band, Bound, Chart, Curve, Exact, Line, Mark, Simulated
from lab.marks import Colour, Shape

# Each estimator's layer, label, colour and shape.
LOOKS: list[tuple[str, str, Colour, Shape]] = [
    ("plain", "plain sampling", "red", "square"),
    ("karp-luby", "Karp–Luby", "blue", "circle"),
    ("coverage", "coverage", "green", "diamond"),
]


def race_chart(
    run: Race, formula: Formula, exact: ExactCount | None, eps: float, delta: float, finish: int
) -> Chart:
    times = run.samples
    unit = exact.value if exact else run.coverage[-1].value
    marks = funnel(times, formula.m, exact.hit_rate, eps, delta) if exact else []
    for place, estimate in enumerate((run.plain, run.karp_luby, run.coverage)):
        layer, label, colour, shape = LOOKS[place]
        ratio = estimate.over(unit)
        # One interval each near the finish, staggered so that none hides another.
        some = [-1 - 3 * place]
        marks += [
            Curve(
                times,
                ratio.value,
                label,
                colour=colour,
                layer=layer,
                label_at=0.4 / (1 + 2 * place),
            ),
            Simulated(
                times[some],
                ratio[some],
                "",
                truth=1 if exact else None,
                shape=shape,
                colour=colour,
                layer=layer,
            ),
        ]
    x = Axis("Samples N", times[0], 1.2 * finish, log=True)
    y = Axis("Estimate ÷ exact count" if exact else "Estimate ÷ last coverage", -0.2, 2.2)
    return Chart(x, y, marks, width=1.6, guess="y")


def funnel(times: Ints, m: int, hit_rate: float, eps: float, delta: float) -> list[Mark]:
    """Where Karp–Luby's estimate is promised to be, from the N at which the theorem applies."""
    times = times[::-3][::-1]
    error = np.exp(monte_carlo.log_guaranteed_error(times, 1 / m, delta))
    holds = error <= 1
    low, high = monte_carlo.likely_ratios(times, hit_rate, delta)
    return [
        Band([1, 10**7], 1 - eps, 1 + eps, colour="sky"),
        Line(y=1, colour="ink"),
        Bound(times, 1 + error, "guarantee", truth=high, holds=holds, colour="blue", label_at=0.2),
        Bound(times, 1 - error, truth=low, holds=holds, colour="blue", side="lower"),
    ]


def hit_rates_chart(plain: Floats, karp_luby: Floats, m: int, width: int) -> Chart:
    widths = np.arange(1, len(plain) + 1)
    marks = [
        Bound(widths, 1 / m, "1/m", truth=karp_luby, side="lower", colour="blue"),
        Exact(widths, plain, "plain sampling", colour="red", label_at=0.6),
        Exact(widths, karp_luby, "Karp–Luby", colour="blue"),
    ]
    x = Axis("Clause width k", 0, len(widths) + 1, whole=True)
    return Chart(x, Axis("Chance of a hit", 0.5 ** len(widths), 4, log=True), marks, cursor=width)
