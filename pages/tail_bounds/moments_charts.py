"""The moment bounds against their order, and against the threshold."""

from dataclasses import replace

from core import mgf
from core.arrays import Numeric
from core.logspace import Exp
from core.moments import Moments
from core.stages import shared
from lab import Axis, Bound, Chart, Exact, Mark, Points, Simulated

EVENTS = {"both": "P(|X − μ| ≥ a − μ)", "upper": "P(X ≥ a)"}


def _chances(found: Moments) -> Axis:
    return Axis(EVENTS[found.tail], 1e-9, 2, log=True, chance=True)


def orders_chart(found: Moments, k: int, a: float) -> Chart:
    X, orders = found.family, found.orders
    exact, chernoff = Exp(X.log_tail(a, found.tail)), mgf.optimised_chernoff(X, a, found.tail)
    best = found.best_order(a), found.envelope(a).value
    every = found.bounds(a).value
    # Where the current order says nothing, so does the label, which then belongs beside it.
    near = k / len(orders) if every[k - 1] >= 1 else 0.15
    marks = [
        Bound(orders, every, "order k", truth=exact, layer="orders", label_at=near),
        Points(*best, "best k", size=16, shape="star", colour="green", layer="best"),
        Bound(orders, chernoff.value, "Chernoff", truth=exact, colour="purple", layer="chernoff"),
        Exact(orders, exact, "exact"),
    ]
    x = Axis("Order k", 0, orders[-1], whole=True)
    return Chart(x, _chances(found), marks, cursor=k, guess="x")


def thresholds_chart(
    found: Moments, draws: Numeric, k: int, a: float, low: float, high: float
) -> Chart:
    every, truth, fixed = _whatever_k(found, draws, low, high)
    one = found.bound(every, k).value
    order = Bound(every, one, f"order {k}", truth=truth, layer="order", label_at=0.95)
    y = replace(_chances(found), title="Tail")
    return Chart(Axis("Threshold a", low, high), y, [order, *fixed], cursor=a)


@shared
def _whatever_k(
    found: Moments, draws: Numeric, low: float, high: float
) -> tuple[Numeric, Exp, list[Mark]]:
    X, tail = found.family, found.tail
    every, few = X.tail_grid(low, high), X.grid(low, X.threshold_at_depth(1e-4, tail), 11)[1:]
    truth, chernoff = Exp(X.log_tail(every, tail)), mgf.optimised_chernoff(X, every, tail)
    seen = X.tail_estimate(few, tail, draws)
    marks: list[Mark] = [
        Bound(
            every, found.envelope(every).value, "best k", truth=truth, layer="best", label_at=0.8
        ),
        Bound(every, chernoff.value, "Chernoff", truth=truth, layer="chernoff", label_at=0.85),
        Exact(every, truth, "exact", label_at=0.8),
        Simulated(few, seen, truth=Exp(X.log_tail(few, tail)), label_at=0.4),
    ]
    return every, truth, marks
