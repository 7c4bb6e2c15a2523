import numpy as np

from core import monte_carlo as mc
from core.arrays import Ints
from core.logspace import Exp
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Band,
    Bound,
    Calculation,
    Challenge,
    Chart,
    Exact,
    Frame,
    Integer,
    Line,
    Points,
    Real,
    Simulated,
    experiment,
)

RUNS_DRAWN = 100

least_sample_size = shared(mc.least_sample_size)


def most_samples(rho: float, eps: float, delta: float) -> int:
    return mc.sample_size(eps, delta, rho) * 6 // 5


@shared
def simulate(most: int, rho: float, runs: int, seed: int) -> tuple[Ints, Ints]:
    sizes = mc.sample_sizes(most, 240)
    return sizes, mc.simulate_hits(sizes, rho, runs, stream(seed, "runs"))


@experiment(
    Integer(
        "N",
        "Samples N",
        1,
        most_samples,
        follows=True,
        default=lambda rho, eps, delta: round(3 / (eps**2 * rho)),
    ),
    Real("rho", "Density ρ", 1e-5, 0.9, log=True, default=0.1),
    Real("eps", "Tolerance ε", 0.02, 1, log=True, default=0.1),
    Real("delta", "Failure chance δ", 0.0005, 0.5, log=True, default=0.05),
    Integer("runs", "Runs", RUNS_DRAWN, 10_000, log=True, default=2000),
    exercises={
        "sample-size": Calculation(
            "theorem_samples", {"rho": [0.02, 0.05, 0.25], "eps": [0.2, 0.5], "delta": [0.01, 0.1]}
        ),
        "tooth": Challenge(
            lambda N, least_samples, exact, delta: least_samples > N and exact <= delta,
            "N=40 rho=0.25 eps=0.5 delta=0.05",
        ),
    },
)
def estimator(N: int, rho: float, eps: float, delta: float, runs: int, seed: int) -> Frame:
    sizes, hits = simulate(most_samples(rho, eps, delta), rho, runs, seed)
    now = mc.hits_between(hits, sizes, N, stream(seed, "between"))
    promised, least = mc.sample_size(eps, delta, rho), least_sample_size(eps, delta, rho)
    readouts = {
        "expected_hits": N * rho,
        "relative_deviation": Exp(mc.log_relative_variance(rho, N) / 2),
        "bound": Exp(mc.log_failure_bound(N, rho, eps)),
        "sharper_bound": Exp(mc.log_sharper_failure_bound(N, rho, eps)),
        "simulated": mc.failure_rate(now, N, rho, eps),
        "exact": Exp(mc.log_failure(N, rho, eps)),
        "theorem_samples": promised,
        "least_samples": least,
    }

    some = now[:RUNS_DRAWN]
    run, bad = np.arange(1, RUNS_DRAWN + 1), mc.failed(some, N, rho, eps)
    low, high = max(1 - 4 * eps, 0), 1 + 4 * eps
    ratio = np.clip(some / (N * rho), low, high)
    dots = [
        Band([-2, RUNS_DRAWN + 3], 1 - eps, 1 + eps),
        Points(run[~bad], ratio[~bad], layer="simulated"),
        Points(run[bad], ratio[bad], shape="x", size=10, colour="red", layer="simulated"),
    ]
    across = Axis("Run", -2, RUNS_DRAWN + 3, whole=True)
    up = Axis("Estimate ÷ truth", low - eps / 5, high + eps / 5)

    grid = np.union1d(sizes, N)
    truth = Exp(mc.log_failure(grid, rho, eps))
    # Dots go only where the runs are enough to see a few failures.
    at_sizes = truth[np.searchsorted(grid, sizes)]
    few = np.flatnonzero(at_sizes * runs > 4)[:: 1 + len(sizes) // 40]
    rates = mc.failure_rate(hits[:, few], sizes[few], rho, eps)
    marks = [
        Line(y=delta, label="δ", label_at=0.02),
        Line(
            x=promised,
            label="theorem's N",
            colour="red",
            style="dashed",
            layer="bound",
            label_at=0.9,
        ),
        Line(x=least, label="least N", colour="ink", layer="exact", label_at=0.1),
        Bound(grid, Exp(mc.log_failure_bound(grid, rho, eps)), "bound", truth=truth, label_at=0.5),
        Exact(grid, truth, "exact"),
        Simulated(sizes[few], rates, truth=at_sizes[few], label_at=0.3),
    ]
    x = Axis("Samples N", 0, sizes[-1], whole=True)
    y = Axis("Chance of failure", delta**2 / 400, 1, log=True, chance=True)
    return Frame(
        [Chart(across, up, dots), Chart(x, y, marks, cursor=N, guess="x", width=1.8)],
        readouts,
        verdict=["failure", "theorem", "least"],
        notes=["runs"],
    )
