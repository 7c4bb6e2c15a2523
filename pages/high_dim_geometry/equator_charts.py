"""The panels of `equator`."""

import numpy as np

from core import equator
from core.arrays import Floats
from core.continuous import ContinuousLaw, share_outside
from core.gaussian_vectors import GaussianCoordinate, Shadow
from core.logspace import Exp
from lab import Axis, Band, Bound, Chart, Curve, Exact, Label, Limit, Points, Simulated, diagram

from .outlines import UNIT_SQUARE, surface

DRAWN = 250
TITLES = {"section": "True radius and height", "shadow": "The shadow", "gaussian": "The shadow"}


def sample_picture(sample: Shadow, view: str, angle: float, half_width: float) -> Chart:
    """The first points and the slab. Places are complex numbers, so a product turns them."""
    few = Shadow(sample.plane[:DRAWN], sample.lengths[:DRAWN])
    radius, turn = 4 if view == "gaussian" else 1, np.exp(1j * (angle - np.pi / 2))
    dots = few.section(angle) @ [1, 1j] * turn if view == "section" else few.plane @ [1, 1j]
    height = min(half_width, radius)
    arc = radius * np.exp(1j * np.linspace(-1, 1, 25) * np.arcsin(height / radius))
    slab, pole = np.r_[arc, -arc, arc[0]] * turn, 1j * radius * turn
    outside = np.abs(few.along(angle)) > half_width
    marks = [
        None if view == "gaussian" else surface(),
        Curve(slab.real, slab.imag, "slab", colour="green", label_at=0.5),
        Points(dots.real, dots.imag, size=7, groups=outside, layer="simulated"),
        Points(pole.real, pole.imag, size=14, shape="star", colour="ink"),
        Label(0.84 * pole.real, 0.86 * pole.imag, "pole"),
    ]
    return diagram(marks, np.multiply(radius, UNIT_SQUARE), title=TITLES[view], width=0.8)


def proof_picture(proof: equator.CapAndCylinder) -> Chart:
    floor, radius = min(proof.cap_height, 1), proof.cylinder_radius
    arc = np.exp(1j * (np.pi / 2 + np.linspace(-1, 1, 61) * np.arccos(floor)))
    marks = [
        Band(arc.real, floor, arc.imag, "cap", colour="red", label_at=0.25),
        Band([-radius, radius], 0, proof.cylinder_height, colour="green"),
        surface(),
        Curve([-1, 1], 0, colour="grey"),
        Label(0, -0.12, "↑ cylinder"),
    ]
    return diagram(marks, UNIT_SQUARE, title="The proof, in section", width=0.8)


def outside_chart(
    d: int, c: float, law: ContinuousLaw, unit: float, heights: Floats, gaussian: bool
) -> Chart:
    """The share outside a slab of c units either side of the equator."""

    def exact(cs: Floats) -> Exp:
        return Exp(law.log_outside(-cs * unit, cs * unit))

    widest = max(4.5, 1.15 * c)
    grid, probes = np.union1d(np.linspace(0.01, widest, 120), c), np.arange(0.25, 4.4, 0.25)
    bound, limit = (
        equator.equator_bound(d, grid),
        Exp(GaussianCoordinate().log_outside(-grid, grid)),
    )
    about_the_ball = [
        Bound(
            grid, bound.value, "bound", truth=exact(grid), holds=bound.applies, why="needs c ≥ 1"
        ),
        Limit(grid, limit, "limit as d → ∞", label_at=0.95),
    ]
    shares = share_outside(heights, -probes * unit, probes * unit)
    marks = [
        Exact(grid, exact(grid), "exact", label_at=0.6),
        *([] if gaussian else about_the_ball),
        Simulated(probes, shares, truth=exact(probes), label_at=0.3),
    ]
    y = Axis("Share outside the slab", limit[-1] / 3, 1, log=True, chance=True)
    return Chart(Axis("Slab width c", 0, widest), y, marks, cursor=c, guess="y")
