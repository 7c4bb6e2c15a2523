"""The pictures of the `pca` experiment."""

import numpy as np

from core import datasets
from core.arrays import Floats, Ints
from core.pca import PCA
from core.readers.table import Table
from core.stages import shared
from lab import (
    Axis,
    Bars,
    Bound,
    Chart,
    Curve,
    Exact,
    Label,
    Line,
    Mark,
    Picture,
    Points,
    Segments,
    cloud,
    picture_chart,
)

MOST_DOTS = 380
MOST_GROUPS = 10
MOST_COLUMNS = 13


def shares_chart(found: PCA, k: int, centre: bool) -> Chart:
    every = np.arange(1, len(found.shares) + 1)
    explained, held = np.cumsum(found.shares), np.cumsum(found.variance_shares)
    few = np.unique(np.linspace(0, len(held) - 1, 13).round().astype(int))[: len(held)]
    columns, truth = (
        np.cumsum(found.column_shares)[: len(every)],
        explained[few] if centre else None,
    )
    marks = [
        Line(y=0.9, label="90%", colour="faint", label_at=1),
        Bars(every, found.shares, width=0.8, colour="grey", layer="exact"),
        Bound(every, columns, "best k columns", side="lower", truth=explained, label_at=0.3),
        Exact(every, explained, "k components", label_at=0.3),
        Points(few + 1, held[few], "variance", truth=truth, layer="measured", label_at=0.6),
    ]
    x = Axis("Components k", 0.4, max(len(every), 1) + 0.6, whole=True)
    y = Axis("Share of the variance" if centre else "Share", 0, 1.04, percent=True)
    return Chart(x, y, marks if len(every) else marks[:1], cursor=k, guess="x", width=0.9)


@shared
def grouping(table: Table) -> tuple[list[str], Ints]:
    """The labels, and the group of each row."""
    labels = np.zeros(len(table.values), str) if table.labels is None else table.labels.astype(str)
    names, groups = np.unique(labels, return_inverse=True)
    return names.tolist(), groups


@shared
def score_axes(found: PCA) -> tuple[Axis, Axis]:
    first, later = found.scores(0), found.svd.left[:, 1:] * found.svd.values[1:]
    room = 0.06 * (np.ptp(first) or found.norm or 1)
    reach = 1.06 * np.abs(later).max(initial=0) or room
    x = Axis("Score on component 1", first.min() - room, first.max() + room)
    return x, Axis("Score on the later one", -reach, reach)


def scores_chart(table: Table, found: PCA, k: int) -> Chart:
    later, (names, groups), (x, y) = max(k, 2), grouping(table), score_axes(found)
    scores = np.column_stack([found.scores(0), found.scores(later - 1)])
    marks: list[Mark] = [
        cloud(x, y, scores, groups=groups, layer="picture")
        if len(scores) > MOST_DOTS
        else Points(*scores.T, groups=groups, size=7, layer="picture")
    ]
    sizes = np.bincount(groups)
    means = np.array([np.bincount(groups, each) / sizes for each in scores.T])
    named = [each for each in np.argsort(-sizes, kind="stable")[:MOST_GROUPS] if names[each]]
    if all(len(names[each]) == 1 for each in named):
        text, white = [names[each] for each in named], np.zeros(len(named))
        badges = Points(*means[:, named], size=22, names=text, shades=white, layer="picture")
        marks.append(badges)
    else:
        marks += [Label(means[0, i], means[1, i], names[i][:16], layer="picture") for i in named]
    title = f"Components 1 and {later}" if found.svd.rank > 1 else "There is no second component"
    return Chart(x, y, marks, title=title)


def digit_directions(found: PCA, k: int) -> Chart:
    shown = np.arange(12) + max(k - 12, 0)
    directions = found.directions[:, shown].T
    contrast = np.where(shown < k, 0.5, 0.1) / np.abs(directions).max(axis=1)
    sheet = tiled(0.5 + directions * contrast[:, None], across=4)
    title = f"Directions {shown[0] + 1} to {shown[-1] + 1}"
    return picture_chart([Picture(sheet, layer="picture")], sheet.shape, title=title)


def digits(found: PCA, k: int) -> Chart:
    rows = np.arange(10)
    pairs = np.array([datasets.digits()[0][rows], found.reconstruction(k, rows)])
    sheet = tiled(1 - pairs.reshape(2, 2, 5, 64).swapaxes(0, 1) / 16, across=5)
    title = f"Under each digit, its rank {k} version"
    return picture_chart([Picture(sheet, layer="picture")], sheet.shape, title=title)


def tiled(images: Floats, across: int) -> Floats:
    """Images of 8 × 8 pixels as one sheet, with white between them."""
    tiles = images.reshape(-1, across, 8, 8).swapaxes(1, 2)
    padded = np.pad(tiles, ((0, 0), (0, 1), (0, 0), (0, 1)), constant_values=1)
    return padded.reshape(-1, 9 * across)[:-1, :-1]


@shared
def weightiest_columns(found: PCA) -> Ints:
    weights = np.hypot.reduce(found.directions * found.svd.values, axis=1, initial=0)
    return np.sort(np.argsort(-weights, kind="stable")[:MOST_COLUMNS])


def direction_chart(table: Table, found: PCA, k: int) -> Chart:
    columns = weightiest_columns(found)
    weights, at = found.directions[columns, k - 1] * bool(found.svd.rank), np.arange(len(columns))
    stems = np.column_stack([0 * at, -at]), np.column_stack([weights, -at])
    marks = [
        Line(x=0),
        Segments(*stems, width=4, colour="blue", layer="picture"),
        Points(weights, -at, size=12, layer="picture"),
    ]
    ticks = {-float(row): table.columns[column][:15] for row, column in enumerate(columns)}
    y = Axis("Column", 0.4 - len(at), 0.6, ticks=ticks)
    return Chart(Axis("Weight", -1.05, 1.05), y, marks, title=f"Direction {k}")


def rebuilt_chart(table: Table, found: PCA, means: Floats, spreads: Floats, k: int) -> Chart:
    columns, n = weightiest_columns(found), len(table.values)
    rows = np.unique(np.linspace(0, n - 1, MOST_DOTS // len(columns)).astype(int))
    true, rebuilt = (
        ((values - means) / np.where(spreads > 0, spreads, np.inf))[:, columns].ravel()
        for values in (table.values[rows], found.reconstruction(k, rows))
    )
    reach = 1.1 * max(np.abs(true).max(), 1)
    marks = [
        Curve([-reach, reach], [-reach, reach], "no loss", colour="grey", label_at=0.1),
        Points(true, rebuilt, size=6, layer="picture"),
    ]
    return Chart(Axis("True entry", -reach, reach), Axis("Rebuilt entry", -reach, reach), marks)
