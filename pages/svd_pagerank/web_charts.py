"""The pictures that `pagerank` and `hits` share. Scores are those of an excerpt's pages."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints
from core.rankings import Excerpt
from lab import Axis, Chart, Label, Mark, Points, Segments, diagram, networks
from lab.marks import Colour


def web_chart(
    part: Excerpt,
    now: Floats,
    limit: Floats,
    *,
    layer: str,
    colour: Colour = "sky",
    route: Ints | None = None,
) -> Chart:
    """Discs with the areas `now`, in rings with the areas `limit`. `route` has links to stress."""
    places, few = part.places, part.graph.n <= 14
    span = float(np.ptp(places, axis=0).max()) or 1
    widest, clearance = (42, 0.07 * span) if few else (28, 0.035 * span)
    discs, rings = (widest * np.sqrt(each / (limit.max() or 1)) for each in (now, limit))
    marks: list[Mark | None] = [
        networks.arrows(places, part.graph.edges, clearance, width=1.2 if few else 0.6)
        if part.graph.directed
        else networks.edges(places, part.graph.edges, width=1),
        None
        if route is None
        else networks.arrows(places, route, clearance, colour="red", width=3, layer=layer),
        Points(*places.T, size=widest / 2, colour="faint", until=layer),
        Points(*places.T, size=np.clip(discs, 3, 1.4 * widest), colour=colour, layer=layer),
        Points(
            *places.T, size=np.maximum(rings, 3), shape="circle-open", colour="ink", layer="exact"
        ),
    ]
    spots = name_spots(part, clearance)
    names = short_names(part)
    # In a crowded drawing, more names would run together.
    named = np.argsort(-limit[part.listed], kind="stable")[: None if few else 3]
    marks += [Label(spots[i, 0], spots[i, 1], names[i]) for i in named]
    return diagram(marks, np.vstack([places, spots]), width=1.1)


def name_spots(part: Excerpt, clearance: float) -> Floats:
    """Each name stands on the side of its page that is freest of links, and outermost."""
    points, sides = part.places @ (1, 1j), np.exp(2j * np.pi * np.arange(12) / 12)
    linked, spots = part.graph.simple().adjacency.toarray() > 0, []
    for page, name in zip(part.listed, short_names(part), strict=True):
        links = np.angle(np.outer(points[linked[page]] - points[page], sides.conj()))
        inwards = np.angle((points.mean() - points[page]) / sides)
        side = sides[np.argmax(np.abs(links).min(axis=0, initial=1.5) + 0.1 * np.abs(inwards))]
        offset = (1.25 + 0.22 * len(name)) * side.real, 1.6 * side.imag
        spots.append(part.places[page] + clearance * np.array(offset))
    return np.array(spots)


def drawing_notes(part: Excerpt, pages: int) -> list[str | bool]:
    """The sentences that say what the pictures leave out of a web of this many pages."""
    return [
        "summary" if part.graph.n < pages else len(part.listed) < pages and "listed",
        bool(part.graph.adjacency.diagonal().any()) and "loops",
    ]


def list_chart(part: Excerpt, title: str, most: float, marks: Sequence[Mark]) -> Chart:
    """A row for each listed page."""
    ticks = dict(zip(rows(part).tolist(), short_names(part), strict=True))
    y = Axis("Page", 0.4 - len(ticks), 0.6, ticks=ticks)
    most = most or 1
    return Chart(Axis(title, -0.04 * most, most), y, marks, guess="x")


def bars(part: Excerpt, scores: Floats, label: str) -> list[Mark]:
    ends = np.column_stack([scores[part.listed], rows(part)])
    return [
        Segments(ends * (0, 1), ends, width=9, colour="faint", layer="exact"),
        Points(
            ends[:, 0],
            ends[:, 1],
            label,
            size=17,
            shape="circle-open",
            colour="ink",
            layer="exact",
            label_at=0,
        ),
    ]


def rows(part: Excerpt) -> Floats:
    return -np.arange(len(part.listed), dtype=float)


def short_names(part: Excerpt) -> list[str]:
    names = map(part.graph.name, part.listed.tolist())
    return [name if len(name) <= 12 else f"{name[:11]}…" for name in names]
