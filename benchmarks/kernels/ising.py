# mypy: disable-error-code="import-not-found, import-untyped"
"""Glauber dynamics on a torus, from all spins up."""

from collections.abc import Iterator

import numpy as np
from dwave.samplers.sa.simulated_annealing import simulated_annealing

from core.arrays import Ints
from core.ising import CRITICAL_BETA, energy, mean_spin
from core.ising_dynamics import glauber

from .contest import Contest, Job, Side, Target, seeded


def gap(ours: Ints, theirs: Ints) -> float:
    return max(float(abs(of(ours) - of(theirs))) for of in (energy, mean_spin))


def updating(side: int, beta: float, sweeps: int, tolerance: float) -> Contest:
    sites = np.arange(side**2).reshape(side, side)
    ends = np.tile(sites.ravel(), 2), np.append(np.roll(sites, 1, 0), np.roll(sites, 1, 1))
    model = np.zeros(side**2), *ends, np.full(2 * side**2, -1.0)

    def all_up() -> Ints:
        return np.ones((1, side, side), np.int8)

    def with_core(start: Ints) -> Ints:
        return np.asarray(glauber(start, beta, 0, [sweeps], seeded(1))[0, 0])

    def with_dwave(start: Ints) -> Ints:
        """The sampler's compiled loop alone, with random sites and the same rule for a spin."""
        schedule, flat = np.array([beta]), start.reshape(1, -1)
        spins, _ = simulated_annealing(1, *model, sweeps, schedule, 2, flat, True, "Gibbs", None)
        return np.reshape(spins, (side, side))

    peer = Side(with_dwave, all_up, "dwave-samplers")
    return Contest(Side(with_core, all_up), [peer], gap, tolerance)


def runs() -> Iterator[tuple[str, Contest]]:
    """The two sides' runs are independent: a tolerance is about four deviations of their gap."""
    yield "2¹⁶ updates of 64², β = 0.3", updating(64, 0.3, 16, 0.25)
    yield "2²² updates of 256², β = 0.4", updating(256, 0.4, 64, 0.1)
    yield "2²² updates of 1024², critical β", updating(1024, CRITICAL_BETA, 4, 0.01)


JOBS = [Job("Ising", runs, Target(5))]
