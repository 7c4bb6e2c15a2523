"""Marks for graphs. `places` has a row (x, y) for each vertex, and `pairs` a row for each edge."""

from typing import Any

import numpy as np

from core.arrays import Floats, Ints

from .formatting import show
from .marks import Label, Mark, Segments


def edges(places: Floats, pairs: Ints, **look: Any) -> Segments:
    return Segments(places[pairs[:, 0]], places[pairs[:, 1]], **look)


def arrows(places: Floats, pairs: Ints, clearance: float, **look: Any) -> Segments:
    """Arrows that stop `clearance` short of their vertices, without the loops."""
    start, end = _lanes(places, pairs[pairs[:, 0] != pairs[:, 1]], clearance)
    return Segments(_rows(start), _rows(end), arrows=True, **look)


def transitions(places: Floats, P: Floats, clearance: float, *, labelled: bool) -> list[Mark]:
    """An arrow or a loop for each possible step, with its chance. `places` surround the origin."""
    pairs = np.argwhere(P - np.diag(np.diag(P)))
    holding = np.flatnonzero(np.diag(P))
    centres = (places @ (1, 1j))[holding]
    outwards = clearance * np.exp(1j * np.angle(centres))
    rings = (centres + outwards)[:, None] + 0.75 * clearance * np.exp(
        2j * np.pi * np.arange(25) / 24
    )
    marks: list[Mark] = [
        arrows(places, pairs, clearance, width=2 if labelled else 1),
        Segments(_rows(rings[:, :-1].ravel()), _rows(rings[:, 1:].ravel()), width=2),
    ]
    if labelled:
        start, end = _lanes(places, pairs, clearance)
        beside = 0.65 * start + 0.35 * end - 0.75j * clearance * np.exp(1j * np.angle(end - start))
        spots = [*beside, *(centres + 2.7 * outwards)]
        chances = [*P[tuple(pairs.T)], *np.diag(P)[holding]]
        marks += [Label(z.real, z.imag, show(p)) for z, p in zip(spots, chances, strict=True)]
    return marks


def _lanes(places: Floats, pairs: Ints, clearance: float) -> tuple[Any, Any]:
    """Each arrow's ends as complex numbers, keeping to the right of the line between vertices."""
    start, end = (places @ (1, 1j))[pairs.T]
    ahead = np.exp(1j * np.angle(end - start)) * np.minimum(clearance, abs(end - start) / 3)
    return start + ahead * (1 - 0.3j), end - ahead * (1 + 0.3j)


def _rows(points: Any) -> Floats:
    return np.column_stack([points.real, points.imag])
