from core.assumptions import ChebyshevTight, FiniteLaw, MarkovTight, unequal_coins
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .assumptions_charts import coins_charts, tight_charts

CASES = {
    "coins": "Coins, against Hoeffding",
    "markov": "Markov's worst case",
    "chebyshev": "Chebyshev's worst case",
}


def coins(case: str) -> bool:
    return case == "coins"


@shared
def reach(n: int, p: float, spread: float, widest: int, depth: float = 1e-12) -> tuple[int, int]:
    """The thresholds from just above the mean to where independent coins reach `depth`."""
    X = unequal_coins(n, p, spread=spread, widest=widest)
    return int(X.mean) + 1, int(X.threshold_at_depth(depth))


@experiment(
    Real("dependence", "Chance of copying", 0, 1, log=True, step=1e-12, default=1e-3, when=coins),
    Real("far", "Far value", 1, 5, default=2, when=lambda case: not coins(case)),
    Real("spread", "Spread of biases", 0, 1, default=0, when=coins),
    Integer("widest", "Largest prize", 1, 10, default=1, when=coins),
    Choice("case", "Case", CASES, default="coins"),
    Integer(
        "a",
        "Threshold a",
        lambda n, p, spread, widest: reach(n, p, spread, widest)[0],
        lambda n, p, spread, widest: reach(n, p, spread, widest)[1],
        follows=True,
        default=lambda n, p, spread, widest: reach(n, p, spread, widest, 1e-9)[1],
        when=coins,
    ),
    Integer("n", "Coins n", 10, 1000, log=True, default=100, when=coins),
    Real("p", "Average bias p", 0.05, 0.8, default=0.5, when=coins),
    exercises={
        "prizes": Calculation(
            "hoeffding", {"dependence": [0], "widest": [3], "n": [60, 66], "a": [85, 90, 95]}
        ),
        "whisper": Challenge(
            lambda dependence, excess: dependence <= 1e-6 and excess > 1000, "dependence=1e-06 a=85"
        ),
    },
)
def assumptions(
    dependence: float,
    far: float,
    spread: float,
    widest: int,
    case: str,
    a: int,
    n: int,
    p: float,
    seed: int,
) -> Frame:
    tossed = unequal_coins(n, p, spread=spread, widest=widest, dependence=dependence)
    laws = {"coins": tossed, "markov": MarkovTight(1, far), "chebyshev": ChebyshevTight(1, far)}
    X: FiniteLaw = laws[case]
    threshold = a if coins(case) else far
    draws = X.sample(10_000, stream(seed, "draws"))
    exact, found = Exp(X.log_tail(threshold, X.tail)), X.bounds(threshold)
    formula = found["hoeffding"].value if coins(case) else None
    readouts = {
        "mean": X.mean,
        "variance": X.variance,
        "threshold": threshold,
        "squared_ranges": tossed.squared_ranges if coins(case) else None,
        **dict.fromkeys(["markov", "chebyshev", "hoeffding"]),
        **{name: bound.value for name, bound in found.items() if bound.applies},
        "not_a_bound": formula if dependence else None,
        "excess": formula and exact / formula,
        "simulated": X.tail_estimate(threshold, X.tail, draws),
        "exact": exact,
    }

    if formula is None:
        return Frame(tight_charts(X, draws, far), readouts, [case, "tight"], notes=[f"{case}-law"])
    if dependence == 0:
        verdict = ["unequal" if spread or widest > 1 else "alike", "truth"]
    else:
        verdict = ["copying", "truth", "broken" if exact > formula else "lucky", "survive"]
    charts = coins_charts(tossed, draws, a, reach(n, p, spread, widest)[1])
    return Frame(charts, readouts, verdict, notes=["coins"])
