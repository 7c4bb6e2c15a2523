"""The SVD in the plane: every 2 × 2 matrix is a rotation, a stretch and another rotation."""

import math
import re
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Numeric
from .errors import InputError
from .numerals import parse_number

_MOST_SIDE = 8


@dataclass(frozen=True)
class Stretch:
    """Turn by `first_turn`, scale the axes by `factors`, and turn by `second_turn`, in radians.

    The factors are σ₁ and ±σ₂: the second is negative if the matrix mirrors the plane.
    """

    first_turn: float
    factors: tuple[float, float]
    second_turn: float

    @property
    def right(self) -> Floats:
        """v₁ and v₂ as columns: the directions that the first turn lays on the axes."""
        return rotation(-self.first_turn)

    def partway(self, stage: float) -> Floats:
        """The matrix so far: I at stage 0, turned at 1, stretched at 2, and A at 3."""
        turned, stretched, turned_again = np.clip(stage - np.arange(3), 0, 1)
        scaling = np.diag(1 - stretched + stretched * np.array(self.factors))
        first, second = turned * self.first_turn, turned_again * self.second_turn
        return np.asarray(rotation(second) @ scaling @ rotation(first))


def rotate_stretch_rotate(matrix: Floats) -> Stretch:
    """Reads the SVD off a 2 × 2 matrix, which is a scaled rotation plus a scaled reflection.

    >>> np.square(rotate_stretch_rotate(np.array([[3, 0], [4, 5]])).factors)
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


def direction(angle: Numeric) -> Floats:
    """The unit vector at `angle` radians; a column for each of several angles."""
    return np.array([np.cos(angle), np.sin(angle)])


def stretch_along(matrix: Floats, angle: Numeric) -> Numeric:
    """‖Ax‖ for the unit vector x at `angle` radians. It lies between σ₂ and σ₁.

    >>> print(stretch_along(np.array([[3, 0], [4, 5]]), 0))
    5.0
    """
    length = np.linalg.norm(matrix @ direction(angle), axis=0)
    # A right angle in doubles is slightly off, which must not hide a direction that A kills.
    return np.where(length > 1e-15 * np.linalg.norm(matrix), length, 0.0)[()]


def parse_matrix(text: str) -> Floats:
    """A small typed matrix: spaces or commas part its cells, and ";" its rows.

    >>> parse_matrix("1 1/2; 0 -3").tolist()
    [[1.0, 0.5], [0.0, -3.0]]
    """
    rows = [cells for row in re.split(r"[;\n]", text) if (cells := row.replace(",", " ").split())]
    if len({len(row) for row in rows}) != 1:
        raise InputError("Type rows of equal length, such as 1 2; 0 1.")
    if max(len(rows), len(rows[0])) > _MOST_SIDE:
        raise InputError(f"Type at most {_MOST_SIDE} rows and {_MOST_SIDE} columns.")
    entries = [[parse_number(cell) for cell in row] for row in rows]
    if any(entry and not 1e-9 <= abs(entry) <= 1e9 for row in entries for entry in row):
        raise InputError("Each entry must be 0, or between 10⁻⁹ and 10⁹ in size.")
    return np.array(entries, float)
