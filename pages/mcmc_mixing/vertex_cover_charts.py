"""The pictures of the `vertex-cover` experiment."""

import numpy as np

from core import mixing
from core.arrays import Ints
from core.constraints import Dynamics
from core.covers import Covers
from core.layouts import layout
from core.randomness import stream
from core.stages import shared
from lab import Axis, Chart, Exact, Line, Mark, Points, Simulated, diagram, networks

BETAS = np.linspace(0, 8, 41)
PENALTY = Axis("Penalty β", -0.1, 8.1)


def cover_chart(every: Covers, cover: Ints) -> Chart:
    places = layout(every.graph)
    marks = [
        networks.edges(places, every.graph.edges),
        Points(*places.T, size=28, shades=every.trap * 1.0, until="simulated"),
        Points(*places.T, size=28, shades=cover * 1.0, layer="simulated"),
    ]
    return diagram(marks, places, width=0.6)


def chance_chart(
    every: Covers, beta: float, dynamics: Dynamics, steps: int, walkers: int, seed: int
) -> Chart:
    marks = _chances(every, dynamics, steps, walkers, seed)
    return Chart(PENALTY, Axis("P(a minimum cover)", -0.02, 1.05), marks, cursor=beta, guess="x")


@shared
def _chances(every: Covers, dynamics: Dynamics, steps: int, walkers: int, seed: int) -> list[Mark]:
    exact = np.array([every.chance_of_minimum(beta, dynamics, steps) for beta in BETAS])
    rng = stream(seed, "curve")
    held = np.array([every.simulate(beta, dynamics, steps, walkers, rng) for beta in BETAS[::4]])
    return [
        Exact(BETAS, every.minimum_mass(BETAS), "under π", colour="green", layer="target"),
        Exact(BETAS, exact, f"after {steps:,} steps", label_at=0.8),
        Simulated(BETAS[::4], every.share_of_minimum(held), truth=exact[::4], label_at=0.3),
    ]


def time_chart(every: Covers, beta: float, dynamics: Dynamics, steps: int) -> Chart:
    marks = [
        Line(y=steps, label="steps taken", label_at=0.9),
        Exact(BETAS, _mixing_times(every, dynamics), "exact"),
    ]
    return Chart(PENALTY, Axis("Mixing time at ¼", 8, 2e8, log=True), marks, cursor=beta, guess="y")


@shared
def _mixing_times(every: Covers, dynamics: Dynamics) -> Ints:
    return np.array([mixing.mixing_time(every.exact(b, dynamics).chain).steps for b in BETAS])
