"""The SVD in the plane: every 2 × 2 matrix is a rotation, a stretch and another rotation."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class Stretch:
    """Turn by `first_turn`, scale the axes by `factors`, and turn by `second_turn`, in radians.

    The factors are σ₁ and ±σ₂: the second is negative if the matrix mirrors the plane.
    """

    first_turn: float
    factors: tuple[float, float]
    second_turn: float

    @property
    def singular_values(self) -> Floats:
        return np.abs(self.factors)

    @property
    def right(self) -> Floats:
        """v₁ and v₂ as columns: the directions that the first turn lays on the axes."""
        return rotation(-self.first_turn)

    @property
    def left(self) -> Floats:
        """u₁ and u₂ as columns: the axes of the ellipse, with Avᵢ = σᵢuᵢ."""
        return rotation(self.second_turn) * np.copysign(1, self.factors)

    def partway(self, stage: float) -> Floats:
        """The matrix so far: I at stage 0, turned at 1, stretched at 2, and A at 3."""
        turned, stretched, turned_again = np.clip(stage - np.arange(3), 0, 1)
        scaling = np.diag(1 - stretched + stretched * np.array(self.factors))
        first, second = turned * self.first_turn, turned_again * self.second_turn
        return np.asarray(rotation(second) @ scaling @ rotation(first))


def rotate_stretch_rotate(matrix: Floats) -> Stretch:
    """Reads the SVD off a 2 × 2 matrix, which is a scaled rotation plus a scaled reflection.

    >>> rotate_stretch_rotate(np.array([[3, 0], [4, 5]])).singular_values ** 2
    array([45.,  5.])
    """
    (a, b), (c, d) = matrix
    turn, mirror = complex(a + d, c - b) / 2, complex(a - d, c + b) / 2
    total, lead = float(np.angle(turn)), float(np.angle(mirror))
    factors = abs(turn) + abs(mirror), abs(turn) - abs(mirror)
    return Stretch((total - lead) / 2, factors, (total + lead) / 2)


def rotation(angle: float) -> Floats:
    """The matrix that turns the plane anticlockwise by `angle` radians."""
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def unit_circle(points: int = 121) -> Floats:
    """A closed curve, one point a column, so that `A @ unit_circle()` is A's ellipse."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.array([np.cos(angles), np.sin(angles)])
