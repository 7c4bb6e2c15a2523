import numpy as np

from core import binomial, bounds
from core.arrays import Ints
from core.binomial import Tail
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Exact,
    Frame,
    Integer,
    Mark,
    Real,
    Simulated,
    Switch,
    experiment,
)

EVENTS = {"upper": "X ≥ a", "lower": "X ≤ a", "both": "|X − μ| ≥ |a − μ|"}
# Each bound that is drawn, and the layer that reveals it.
LAYERS = {
    "markov": "markov",
    "chebyshev": "chebyshev",
    "chernoff": "chernoff",
    "hoeffding": "hoeffding",
    "bernstein": "bernstein",
    "chernoff-optimised": "optimised",
}
OTHER_FORMS = {"chernoff-sharp": "chernoff", "chernoff-simple": "chernoff"}


@shared
def reach(n: int, p: float, depth: int, tail: Tail) -> tuple[int, int]:
    return binomial.thresholds_to_depth(n, p, Exp.ten_to(-depth), tail)


@shared
def rare(n: int, p: float, tail: Tail) -> int:
    return binomial.threshold_at_depth(n, p, 3e-7, tail)


@shared
def tosses(n: int, p: float, trials: int, seed: int) -> Ints:
    return binomial.sample(n, p, trials, stream(seed, "plain"))


@shared
def samplings(
    n: int, p: float, tail: Tail, first: float, last: float, trials: int, seed: int
) -> list[Mark]:
    """Plain and tilted sampling take turns along the thresholds."""
    probes = np.unique(np.linspace(first, last, 35).round())
    truth = Exp(binomial.log_tail(n, p, probes, tail))
    even, odd = slice(0, None, 2), slice(len(probes) > 1, None, 2)
    plain = binomial.plain_estimate(n, p, probes[even], tail, tosses(n, p, trials, seed))
    tilted = binomial.tilted_estimate(n, p, probes[odd], tail, 2000, stream(seed, "tilted curve"))
    return [
        Simulated(
            probes[even], plain, "plain sampling", truth=truth[even], layer="plain", label_at=0.7
        ),
        Simulated(
            probes[odd],
            tilted,
            "tilted sampling",
            truth=truth[odd],
            shape="diamond",
            layer="tilted",
        ),
    ]


@experiment(
    Real(
        "a",
        "Threshold a",
        0,
        lambda n: n,
        step=1,
        focus=reach,
        follows=True,
        default=rare,
    ),
    Integer("n", "Coins n", 1, 10**6, log=True, default=100),
    Real("p", "Bias p", 0.001, 0.999, default=0.5),
    Choice(
        "tail",
        "Event",
        {name: f"{name.title()}: {event}" for name, event in EVENTS.items()},
        default="upper",
    ),
    Integer("depth", "Depth, in powers of ten", 2, 1000, log=True, default=12),
    Integer("trials", "Plain trials", 100, 10**6, log=True, default=10_000),
    Switch("forms", "All four Chernoff forms", default=False),
    exercises={
        "hoeffding": Calculation("hoeffding", {"n": [200, 240, 250], "a": [135, 140, 145]}),
        "upset": Challenge(
            lambda chebyshev, hoeffding: chebyshev * 10 < hoeffding < 1,
            "n=1000 p=0.01 a=30",
        ),
    },
)
def tails(
    a: float, n: int, p: float, tail: Tail, depth: int, trials: int, forms: bool, seed: int
) -> Frame:
    exact = Exp(binomial.log_tail(n, p, a, tail))
    found = bounds.coin_bounds(n, p, a, tail)
    allowed = {name: bound.value if bound.applies else None for name, bound in found.items()}
    readouts = {
        "mean": binomial.mean(n, p),
        "variance": binomial.variance(n, p),
        "deviation": bounds.deviation(n, p, a),
        "delta": bounds.relative_deviation(n, p, a),
        "exact": exact,
        "plain": binomial.plain_estimate(n, p, a, tail, tosses(n, p, trials, seed)),
        "tilted": binomial.tilted_estimate(n, p, a, tail, 2000, stream(seed, "tilted")),
        **{name.replace("-", "_"): value for name, value in allowed.items()},
        "hoeffding_ratio": allowed["hoeffding"] and allowed["hoeffding"] / exact,
        "chebyshev_ratio": allowed["chebyshev"] and allowed["chebyshev"] / exact,
    }

    first, last = min(a, *reach(n, p, depth, tail)), max(a, *reach(n, p, depth, tail))
    grid = np.union1d(np.linspace(first, last, 120).round(), a)
    truth = Exp(binomial.log_tail(n, p, grid, tail))
    curves = bounds.coin_bounds(n, p, grid, tail)
    marks = [
        *(
            Bound(
                grid,
                bound.value,
                bound.name,
                truth=truth,
                holds=bound.applies,
                why=bound.reason,
                layer=layer,
                label_at=0.85,
            )
            for name, layer in (LAYERS | OTHER_FORMS if forms else LAYERS).items()
            for bound in [curves[name]]
        ),
        Exact(grid, truth, "exact", label_at=0.6),
        *samplings(n, p, tail, first, last, trials, seed),
    ]
    room = 0.02 * (last - first) or 0.5
    x = Axis("Threshold a, in heads", first - room, last + room, whole=True)
    y = Axis(f"P({EVENTS[tail]})", Exp(truth.log.min()) / 3, 1, log=True, chance=True)

    useful = [name for name in ("hoeffding", "chebyshev") if (value := allowed[name]) and value < 1]
    compared = "-".join(useful) or ("useless" if found["hoeffding"].applies else "outside")
    return Frame(
        [Chart(x, y, marks, cursor=a, guess="y")],
        readouts,
        verdict=["truth", compared],
        notes=["tilting", tail != "upper" and tail],
    )
