import numpy as np

from core import dnf_cost
from core.dnf import Formula, overlapping_formula
from core.estimates import Mean
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Mark,
    Real,
    Simulated,
    experiment,
)
from lab.marks import Colour, Shape

WIDTHS = tuple(range(3, 26))
CLAUSES = (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
LOOKS: dict[str, tuple[str, Colour, Shape]] = {
    "plain": ("plain sampling", "red", "square"),
    "karp_luby": ("Karp–Luby", "blue", "circle"),
    "self_adjusting": ("self-adjusting", "orange", "diamond"),
    "stopping_rule": ("stopping rule", "green", "triangle-up"),
}
# The number of clauses and their width.
type Size = tuple[int, int]


@shared
def build(size: Size, seed: int) -> Formula:
    return overlapping_formula(*size, stream(seed, "formula"))


@shared
def expected(size: Size, eps: float, delta: float, seed: int) -> dict[str, Exp]:
    return dnf_cost.expected_work(build(size, seed), eps, delta)


@shared
def measure(name: str, sizes: tuple[Size, ...], eps: float, delta: float, seed: int) -> Mean:
    formulas = (build(size, seed) for size in sizes)
    # The self-adjusting counter makes the same number of tests in every run.
    runs = 2 if name == "self_adjusting" else 5
    return dnf_cost.measured_work(name, formulas, eps, delta, stream(seed, name), runs=runs)


def curves(
    name: str, sizes: list[Size], along: int, probes: slice, eps: float, delta: float, seed: int
) -> list[Mark]:
    """A counter's guarantee against one entry of `sizes`, and its measured work at the probes."""
    label, colour, shape = LOOKS[name]
    m, width = columns = np.transpose(sizes)
    truth = Exp(np.array([expected(size, eps, delta, seed)[name].log for size in sizes]))
    most = dnf_cost.guaranteed_work(m, width, eps, delta)[name]
    found = measure(name, tuple(sizes[probes]), eps, delta, seed)
    x, afforded = columns[along], np.arange(len(sizes))[probes][: len(found.value)]
    # The stopping rule's worst case runs next to Karp–Luby's, so its label goes on its mean.
    adapts, layer = name == "stopping_rule", name.replace("_", "-")
    own, at = "" if adapts else label, 0.4 if along else 0.9
    return [
        Bound(x, most, own, truth=truth, colour=colour, layer=layer, label_at=at),
        *[Exact(x, truth, label, colour=colour, layer=layer, label_at=at)] * adapts,
        Simulated(x[afforded], found, "", truth=truth[afforded], colour=colour, shape=shape),
    ]


@experiment(
    Integer("width", "Clause width k", WIDTHS[0], WIDTHS[-1], default=20),
    Integer("m", "Clauses m", CLAUSES[0], CLAUSES[-1], log=True, default=30),
    Real("eps", "Tolerance ε", 0.05, 0.5, log=True, default=0.2),
    Real("delta", "Failure chance δ", 0.001, 0.5, log=True, default=0.05),
    exercises={
        "tests": Calculation("karp_luby", {"m": [10, 15, 20, 40], "eps": [0.25, 0.4, 0.5]}),
        "upset": Challenge(
            lambda plain, karp_luby, width: width >= 8 and plain < karp_luby, "width=8 m=300"
        ),
    },
)
def cost(width: int, m: int, eps: float, delta: float, seed: int) -> Frame:
    variables = build((m, width), seed).n
    mean = expected((m, width), eps, delta, seed)
    readouts = {
        "variables": variables,
        "truth_table": Exp(dnf_cost.log_truth_table_work(variables, m)),
        "inclusion_exclusion": Exp(dnf_cost.log_inclusion_exclusion_work(m)),
        **dnf_cost.guaranteed_work(m, width, eps, delta),
        **{f"{name}_mean": tests for name, tests in mean.items() if name != "self_adjusting"},
    }

    by_width, by_clauses = [(m, k) for k in WIDTHS], [(each, WIDTHS[0]) for each in CLAUSES]
    left = curves("plain", by_width, 1, slice(None, None, 2), eps, delta, seed)
    every = np.arange(CLAUSES[0], 60)
    terms = Exp(dnf_cost.log_inclusion_exclusion_work(every))
    right: list[Mark] = [Exact(every, terms, "inclusion–exclusion", label_at=0.9)]
    for name in ("stopping_rule", "self_adjusting", "karp_luby"):
        left += curves(name, by_width, 1, slice(6, None, 7), eps, delta, seed)
        right += curves(name, by_clauses, 0, slice(None, None, 2), eps, delta, seed)
    y = Axis("Clause tests", 10, 1e12, log=True)
    charts = [
        Chart(Axis("Clause width k", 2, 26, whole=True), y, left, cursor=width, guess="y"),
        Chart(Axis("Clauses m", 1.8, 550, log=True), y, right, cursor=m),
    ]
    return Frame(charts, readouts, verdict=["plain", "pairs", "mean"], notes=["key"])
