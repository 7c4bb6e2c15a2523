from core import constraint_chains, constraint_dynamics, constraints, families, mixing
from core.arrays import Ints
from core.constraint_chains import SolutionChain
from core.constraint_dynamics import Meetings
from core.constraints import Dynamics, Problem
from core.randomness import stream
from core.stages import shared
from lab import Calculation, Challenge, Choice, Frame, Integer, Real, experiment

from .colouring_charts import distance_chart, pair_chart

GRAPHS = {name: name.title() for name in ("cycle", "path", "grid", "clique")}
PROBLEMS = {"colourings": "Proper colourings", "independent-sets": "Independent sets"}
DYNAMICS = {"glauber": "Glauber", "metropolis": "Metropolis"}
# The most solutions for the exact distance, and for the mixing time.
MOST_LISTED, MOST_TIMED = 5000, 1100

distances = shared(SolutionChain.distances)
mixing_time = shared(mixing.mixing_time)


def horizon(n: int) -> int:
    return 1000 if n <= 12 else 10_000


def fewest_colours(graph: str, n: int) -> int:
    return n if graph == "clique" else 3 if graph == "cycle" and n % 2 else 2


@shared
def pose(problem: str, graph: str, n: int, q: int) -> tuple[Problem, Ints]:
    network = families.named(graph, n)
    if problem == "independent-sets":
        rules = constraints.independent_sets(network)
        return rules, constraints.distant_independent_sets(rules)
    rules = constraints.colourings(network, q)
    starts = constraints.distant_colourings(rules)
    assert starts is not None
    return rules, starts


@shared
def enumerate_all(rules: Problem, dynamics: Dynamics) -> SolutionChain | None:
    return constraint_chains.solution_chain(rules, dynamics, MOST_LISTED)


@shared
def couple(rules: Problem, dynamics: Dynamics, starts: Ints, steps: int, seed: int) -> Meetings:
    return constraint_dynamics.meetings(rules, dynamics, starts, steps, 200, stream(seed, "pairs"))


@experiment(
    Integer("t", "Steps t", 0, horizon, log=True, default=6),
    Integer(
        "q",
        "Colours q",
        fewest_colours,
        14,
        default=5,
        when=lambda problem: problem == "colourings",
    ),
    Choice("graph", "Graph", GRAPHS, default="cycle"),
    Integer("n", "Vertices n", 3, lambda graph: 7 if graph == "clique" else 100, default=5),
    Choice("problem", "Sample from", PROBLEMS, default="colourings"),
    Choice("dynamics", "Dynamics", DYNAMICS, default="glauber"),
    Real("eps", "Tolerance ε", 0.01, 0.49, log=True, default=0.25),
    exercises={
        "jerrum": Calculation("jerrum_time", {"n": [20, 30, 50], "q": [5, 6, 8]}),
        "stuck": Challenge(lambda reachable, solutions: 1 < reachable < solutions, "q=3"),
    },
)
def colouring(
    t: int, q: int, graph: str, n: int, problem: str, dynamics: Dynamics, eps: float, seed: int
) -> Frame:
    rules, starts = pose(problem, graph, n, q)
    exact, met = enumerate_all(rules, dynamics), couple(rules, dynamics, starts, horizon(n), seed)
    curves = distances(exact, starts, horizon(n)) if exact else None
    timed = mixing_time(exact.chain, eps) if exact and exact.chain.n <= MOST_TIMED else None
    size, degree, coloured = rules.graph.n, rules.max_degree, problem == "colourings"
    jerrum = constraints.jerrum_time(size, degree, q, eps, dynamics) if coloured else None
    readouts = {
        "vertices": size,
        "max_degree": degree,
        "solutions": exact.chain.n if exact else None,
        "reachable": exact.reachable(starts[0]) if exact else None,
        "jerrum_time": jerrum,
        "apart": met.apart(t),
        "distance": mixing.without_noise(curves[0][t]) if curves else None,
        "between_starts": mixing.without_noise(curves[1][t]) if curves else None,
        "mixing_time": timed.steps if timed else None,
    }

    pair = constraint_dynamics.coupled_pair(rules, dynamics, starts, t, stream(seed, "pairs"))
    charts = [
        pair_chart(rules.graph, pair, coloured),
        distance_chart(met, curves, horizon(n), t, eps, jerrum),
    ]
    if exact and not exact.chain.irreducible:
        verdict = ["distance", "stuck"]
    else:
        promise = "jerrum" if jerrum else "few" if coloured else "connected"
        now = "apart" if not exact else "distance" if readouts["distance"] else "settled"
        verdict = [now, promise, "mixes"]
    untimed = exact is not None and exact.chain.irreducible and not timed
    notes = [problem, not exact and "large", untimed and "untimed"]
    return Frame(charts, readouts, verdict, notes)
