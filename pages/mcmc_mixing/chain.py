from core import evolution, mixing, walkers
from core.chains import Chain
from core.randomness import stream
from core.readers.transitions import Transitions, parse_transitions
from core.stages import shared
from lab import (
    Calculation,
    Challenge,
    Choice,
    Data,
    Frame,
    Integer,
    Matrix,
    Real,
    experiment,
    readers,
)

from .chain_charts import MOST_DRAWN, chain_diagram, film_chart, flows_chart, visits_chart

VIEWS = {"visits": "Visits against π", "flows": "Flows there and back", "film": "A path, both ways"}

parse = shared(parse_transitions)
mixing_time = shared(mixing.mixing_time)
evolve = shared(evolution.evolve)


@shared
def build(data: str | Transitions, P: str) -> tuple[Chain, tuple[str, ...]]:
    given = parse(P) if isinstance(data, str) else data
    return Chain(given.matrix), given.names


def horizon(data: str | Transitions, P: str) -> int:
    return 1000 if build(data, P)[0].P.nnz < 500_000 else 100


@shared
def crowd(markov: Chain, start: int, steps: int, seed: int) -> walkers.Crowd:
    return walkers.walk(markov, start, steps, 300, stream(seed, "walkers"))


@experiment(
    Integer("t", "Steps t", 1, horizon, log=True, default=100),
    Data(
        "data", "Chain", {"typed": "The matrix below"}, default="typed", reader=readers.TRANSITIONS
    ),
    Matrix(
        "P",
        "P (* is the rest of its row)",
        default="* 0.3 0 0.1; 0.2 * 0.3 0; 0 0.1 * 0.1; 0.5 0 0.2 *",
        square=True,
        check=parse,
        when=lambda data: isinstance(data, str),
    ),
    Choice("view", "Show", VIEWS, default="visits"),
    Integer(
        "start", "Start, counting from 0", 0, lambda data, P: build(data, P)[0].n - 1, default=0
    ),
    Real("eps", "Tolerance ε", 0.001, 0.49, log=True, default=0.25),
    exercises={
        "two-states": Calculation(
            "first_share",
            {"P": [f"* {a}; {b} *" for a in (0.1, 0.2, 0.6) for b in (0.3, 0.5, 0.9)]},
        ),
        "one-law": Challenge(
            lambda classes, closed_classes: classes > 1 and closed_classes == 1, "P='0.5 0.5; 0 1'"
        ),
    },
)
def chain(
    t: int, data: str | Transitions, P: str, view: str, start: int, eps: float, seed: int
) -> Frame:
    markov, names = build(data, P)
    unique = len(markov.closed_classes) == 1
    limit, mixed = markov.limit(start), mixing_time(markov, eps)
    average = evolve(markov, start, horizon(data, P)).averages[t]
    readouts = {
        "states": markov.n,
        "matrix": markov.P.toarray() if markov.n <= 8 else None,
        "classes": len(markov.classes),
        "closed_classes": len(markov.closed_classes),
        "period": markov.period,
        "reversible": markov.reversible,
        "balance_rank": markov.balance_rank,
        "stationary": markov.stationary if unique else None,
        "stationary_laws": markov.stationary_laws,
        "first_share": limit[0],
        "average_distance": mixing.without_noise(mixing.l1_distance(average, limit)),
        "mixing_time": mixed.steps,
        "no_mixing_time": mixed.reason or None,
        "absorption_times": markov.absorption_times if markov.transient.any() else None,
    }

    if view == "visits":
        visits = crowd(markov, start, horizon(data, P), seed).mean_frequencies(t)
        chart = visits_chart(markov, names, limit, average, visits)
    else:
        chart = (flows_chart if view == "flows" else film_chart)(markov, names, limit, t, seed)
    mixes = "mixes" if mixed.steps is not None else "unmixed"
    balance = "reversible" if markov.reversible else "irreversible"
    return Frame(
        [chain_diagram(markov, names), chart],
        readouts,
        verdict=["unique" if unique else "several", mixes if view == "visits" else balance],
        notes=[
            view,
            not markov.irreducible and "classes",
            "absorption",
            view == "visits" and markov.n > MOST_DRAWN and "large",
        ],
    )
