"""A graph with a cut, drawn the same way throughout the page."""

import numpy as np

from core.arrays import Bools, Floats, Ints
from lab import Mark, Points, networks


def cut_edges(places: Floats, edges: Ints, inside: Bools, layer: str | None = None) -> list[Mark]:
    """Every edge, and in red those that cross the cut."""
    crossing = edges[np.diff(inside[edges]).ravel()]
    width = np.clip(14 / np.sqrt(len(crossing)), 1, 4)
    return [
        networks.edges(places, edges, colour="faint", width=1.5 if len(edges) < 300 else 0.8),
        networks.edges(places, crossing, colour="red", width=width, layer=layer),
    ]


def vertices(places: Floats, shades: Floats | Bools, layer: str | None = None) -> Points:
    size = np.clip(90 / np.sqrt(len(places)), 6, 18)
    return Points(*places.T, size=size, shades=shades * 1.0, layer=layer)
