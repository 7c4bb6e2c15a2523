from core import families, mixing, sampler_runs, samplers
from core.randomness import stream
from core.sampler_runs import Run, Sampler
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, Switch, experiment

from .metropolis_gibbs_charts import mean_chart, step_chart, visits_chart

SAMPLERS = {"metropolis": "Metropolis", "gibbs": "Gibbs"}
SIDE, STEPS = 10, 10_000
LOWER_SUMMIT = 22

mixing_time = shared(mixing.mixing_time)


def is_metropolis(sampler: str) -> bool:
    return sampler == "metropolis"


@shared
def build(sampler: str, width: float, r: int, upside_down: bool) -> Sampler:
    target = samplers.two_peaks(SIDE, width)
    if sampler == "gibbs":
        return samplers.Gibbs(target)
    return samplers.Metropolis(families.grid(SIDE, SIDE), target, r, upside_down=upside_down)


@shared
def simulate(rule: Sampler, seed: int) -> Run:
    return sampler_runs.run(rule, LOWER_SUMMIT, STEPS, stream(seed, "walkers"), walkers=200)


@experiment(
    Integer("t", "Steps t", 1, STEPS, log=True, default=2000),
    Choice("sampler", "Sampler", SAMPLERS, default="metropolis"),
    Switch("upside_down", "Slip: ratio upside down", default=False, when=is_metropolis),
    Switch("drop_rejected", "Slip: drop rejections", default=False, when=is_metropolis),
    Real("width", "Width of the peaks", 0.04, 0.25, step=0.01, default=0.08),
    Integer("r", "Constant r", 4, 20, default=4, when=is_metropolis),
    exercises={
        "downhill": Calculation("summit_holding", {"r": [4, 5, 8], "width": [0.06, 0.08, 0.1]}),
        "bias": Challenge(
            lambda upside_down, limit, exact: not upside_down and abs(limit - exact) > 0.1,
            "drop_rejected=1 width=0.06",
        ),
    },
)
def metropolis_gibbs(
    t: int, sampler: str, upside_down: bool, drop_rejected: bool, width: float, r: int, seed: int
) -> Frame:
    rule, f = build(sampler, width, r, upside_down), samplers.on_taller_peak(SIDE)
    run = simulate(rule, seed)
    step, visits = run.step(t), run.histogram(t, drop_rejected=drop_rejected)
    long_run = sampler_runs.histogram_limit(rule, drop_rejected=drop_rejected)
    proposed = step if isinstance(step, samplers.MetropolisStep) else None
    readouts = {
        "ratio": proposed.ratio if proposed and step.before != proposed.proposal else None,
        "coin": step.coin,
        "moves": run.moves(t),
        "summit": rule.target[LOWER_SUMMIT],
        "beside_summit": rule.target[LOWER_SUMMIT + 1],
        "summit_holding": rule.chain.P[LOWER_SUMMIT, LOWER_SUMMIT],
        "estimate": sampler_runs.expectation(visits, f),
        "limit": sampler_runs.expectation(long_run, f),
        "exact": sampler_runs.expectation(rule.target, f),
        "distance": mixing.total_variation(visits, rule.target),
        "mixing_time": mixing_time(rule.chain).steps,
    }

    slip = upside_down or drop_rejected
    charts = [
        step_chart(run, t, SIDE),
        visits_chart(rule.target, visits, long_run if slip else None, SIDE),
        mean_chart(
            run, t, SIDE, drop_rejected, readouts["exact"], readouts["limit"] if slip else None
        ),
    ]
    if isinstance(step, samplers.GibbsStep):
        event = "row" if step.axis else "column"
    elif readouts["ratio"] is None:
        event = "idle"
    else:
        event = "rejected" if step.after == step.before else "accepted"
    verdict = [event, "estimate", "biased" if slip else "truth"]
    return Frame(charts, readouts, verdict, notes=[sampler, "crowd"])
