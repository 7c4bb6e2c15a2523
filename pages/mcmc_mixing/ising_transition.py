import numpy as np

from core import ising, ising_dynamics
from core.ising_dynamics import Transition
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Exact,
    Frame,
    Integer,
    Limit,
    Line,
    Mark,
    Picture,
    Real,
    Simulated,
    experiment,
    picture_chart,
)

VIEWS = {"spin": "Magnetisation", "energy": "Energy"}
SIMULATED = np.array([0, 10, 20, 25, 30, 35, 38, 41, 44, 47, 50, 55, 60, 70, 80]) / 100


@shared
def simulate(side: int, seed: int) -> Transition:
    return ising_dynamics.transition(side, SIMULATED, stream(seed, "runs"))


def spin_marks(side: int, found: Transition) -> list[Mark | None]:
    # The limit leaves 0 vertically, so its points crowd towards the critical β.
    betas = np.append(0, ising.CRITICAL_BETA + np.append(0, np.geomspace(1e-9, 0.38, 120)))
    grid, small = np.linspace(0, 0.82, 83), side <= ising.LARGEST_ENUMERATED_SIDE
    truth = ising.enumerated(side, SIMULATED).absolute_spin if small else None
    return [
        Limit(betas, ising.yang_magnetisation(betas), "Yang's limit", label_at=0.45),
        Exact(grid, ising.enumerated(side, grid).absolute_spin, "exact") if small else None,
        Simulated(SIMULATED, found.absolute_spin, truth=truth, label_at=0.35),
    ]


def energy_marks(side: int, found: Transition) -> list[Mark | None]:
    grid, truth = np.linspace(0, 0.82, 165), ising.kaufman_energy(side, SIMULATED)
    return [
        Exact(grid, ising.kaufman_energy(side, grid), "exact (Kaufman)", label_at=0.8),
        Limit(grid, ising.onsager_energy(grid), "Onsager's limit", label_at=0.45),
        Simulated(SIMULATED, found.energy, truth=truth, label_at=0.2),
    ]


@experiment(
    Real("beta", "Coldness β", 0, 0.8, step=0.01, default=0.41),
    Integer("side", "Side", 3, 32, default=16),
    Choice("view", "Show", VIEWS, default="spin"),
    exercises={
        "yang": Calculation("yang", {"beta": [0.45, 0.46, 0.48, 0.5]}, tolerance=0.01),
        "small": Challenge(
            lambda side, energy, onsager: side >= 10 and abs(energy - onsager) > 0.1,
            "beta=0.42 side=10",
        ),
    },
)
def ising_transition(beta: float, side: int, view: str, seed: int) -> Frame:
    found, nearest = simulate(side, seed), abs(SIMULATED - beta).argmin()
    small = side <= ising.LARGEST_ENUMERATED_SIDE
    readouts = {
        "simulated_beta": SIMULATED[nearest],
        "simulated_spin": found.absolute_spin[nearest],
        "simulated_energy": found.energy[nearest],
        "absolute_spin": ising.enumerated(side, beta).absolute_spin if small else None,
        "energy": ising.kaufman_energy(side, beta),
        "yang": ising.yang_magnetisation(beta),
        "onsager": ising.onsager_energy(beta),
        "critical_beta": ising.CRITICAL_BETA,
    }

    spins = ising_dynamics.settled_lattice(side, beta, stream(seed, "picture"))
    picture = Picture(spins > 0, palette=("blue", "orange"))
    critical = Line(
        x=ising.CRITICAL_BETA, label="critical β", style="dotted", layer="limit", label_at=0.1
    )
    if view == "spin":
        y, marks = Axis("Absolute mean spin", -0.03, 1.05), spin_marks(side, found)
        verdict = ["spin", "magnet" if beta > ising.CRITICAL_BETA else "no-magnet"]
    else:
        y, marks = Axis("Energy per site", -2.08, 0.08), energy_marks(side, found)
        verdict = ["measured", "energy", "onsager"]
    charts = [
        picture_chart([picture], spins.shape, title="One lattice", width=0.65),
        Chart(Axis("Coldness β", -0.01, 0.82), y, [critical, *marks], cursor=beta, guess="x"),
    ]
    return Frame(charts, readouts, verdict, notes=["runs"])
