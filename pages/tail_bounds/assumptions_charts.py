"""A law on finitely many values, beside its tail and the bounds on it."""

import numpy as np

from core.arrays import Numeric
from core.assumptions import Coins, FiniteLaw, log_binned
from core.logspace import Exp
from lab import Axis, Band, Bars, Bound, Chart, Exact, Line, Mark, Simulated
from lab.marks import Colour

COLOURS: dict[str, Colour] = {"markov": "red", "chebyshev": "green", "hoeffding": "orange"}


def coins_charts(X: Coins, draws: Numeric, a: int, last: int) -> list[Chart]:
    centres, apart, width = log_binned(X.log_apart)
    _, together, _ = log_binned(X.log_together)
    names = "independent" * (X.dependence < 1), "copying" * (X.dependence > 0)
    masses = [
        Bars(centres, Exp(apart), names[0], width=width, colour="grey", layer="law", label_at=0.4),
        Bars(centres, Exp(together), names[1], width=width, colour="red", layer="law", label_at=0),
        Line(x=a, label="a", label_at=0.9),
    ]
    top = X.support[1]
    totals = Axis("Total X", -0.04 * top, 1.04 * top, whole=True)
    law = Chart(totals, Axis("Chance of each bar", 1e-13, 3, log=True), masses, width=0.7)

    every, few = np.union1d(X.grid(int(X.mean) + 1, last, 120), a), X.grid(X.mean + 1, last, 18)
    room = 0.03 * (last - X.mean)
    x = Axis("Threshold a", X.mean, last + room, whole=True)
    y = Axis("P(X ≥ a)", 1e-13, 3, log=True, chance=True)
    tails = [_breach(X, every), *_tails(X, draws, every, few)]
    return [law, Chart(x, y, tails, cursor=a, guess="y")]


def _breach(X: Coins, every: Numeric) -> Band:
    """The area by which the truth rises above Hoeffding's formula."""
    truth, formula = X.log_tail(every), X.bounds(every)["hoeffding"].log
    label = "Hoeffding fails" if np.any(truth > formula) else ""
    low = Exp(np.minimum(formula, truth))
    return Band(every, low, Exp(truth), label, colour="red", layer="exact", label_at=0.42)


def tight_charts(X: FiniteLaw, draws: Numeric, far: float) -> list[Chart]:
    both = X.tail == "both"
    masses = [Bars(X.values, Exp(X.log_masses), width=0.5, colour="grey", layer="law")]
    values = Axis("X", -5.5 if both else -0.5, 5.5, whole=True)
    law = Chart(values, Axis("Chance", 0, 1.05), masses, width=0.7)

    every = np.sort(np.r_[np.geomspace(0.1, 5.5, 120), far, far + 1e-3])
    tails = _tails(X, draws, every, np.arange(0.25, 5.5, 0.5))
    y = Axis("P(|X| ≥ a)" if both else "P(X ≥ a)", -0.03, 1.05, chance=True)
    return [law, Chart(Axis("Threshold a", 0, 5.5), y, tails, cursor=far, guess="y")]


def _tails(X: FiniteLaw, draws: Numeric, every: Numeric, few: Numeric) -> list[Mark]:
    truth, seen = Exp(X.log_tail(every, X.tail)), X.tail_estimate(few, X.tail, draws)
    bounds = [
        Bound(
            every,
            bound.value,
            bound.name,
            truth=truth,
            holds=bound.applies,
            why=bound.reason,
            colour=COLOURS[name],
        )
        for name, bound in X.bounds(every).items()
    ]
    simulated = Simulated(few, seen, truth=Exp(X.log_tail(few, X.tail)), label_at=0.2)
    return [*bounds, Exact(every, truth, "exact", label_at=0.95), simulated]
