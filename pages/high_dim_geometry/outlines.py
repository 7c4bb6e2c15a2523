"""Figures in the plane that the pictures of a ball share."""

import numpy as np

from core.arrays import Floats
from lab import Curve

UNIT_SQUARE = [[-1, -1], [1, 1]]


def circle(radius: float = 1) -> Floats:
    """Its x and its y, as two rows."""
    angles = np.linspace(0, 2 * np.pi, 97)
    return np.asarray(radius * np.array([np.cos(angles), np.sin(angles)]))


def surface() -> Curve:
    x, y = circle()
    return Curve(x, y, colour="ink")
