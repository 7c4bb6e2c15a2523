import numpy as np

from core import datasets
from core.pca import PCA, means_and_spreads, principal_components
from core.readers.table import Table
from core.stages import shared
from lab import Calculation, Challenge, Choice, Data, Frame, Integer, Switch, experiment, readers

from . import pca_charts as charts

TABLES = {"digits": "Handwritten digits", "wines": "Wines, in mixed units"}
VIEWS = {"scores": "The scores", "directions": "The directions", "rebuilt": "The reconstruction"}


@shared
def load(data: str | Table) -> Table:
    if not isinstance(data, str):
        return data
    if data == "wines":
        values, cultivars = datasets.wines()
        return Table(values, datasets.WINE_COLUMNS, cultivars.astype(str))
    pixels, digits = datasets.digits()
    return Table(pixels, tuple(f"pixel {i}" for i in range(64)), digits.astype(str))


@shared
def analyse(data: str | Table, centre: bool, scale: bool) -> PCA:
    return principal_components(load(data).values, centre=centre, scale=scale)


moments = shared(means_and_spreads)


def most_components(data: str | Table, centre: bool, scale: bool) -> int:
    return max(analyse(data, centre, scale).svd.rank, 1)


@experiment(
    Integer("k", "Components k", 1, most_components, default=2),
    Data("data", "Table", TABLES, default="digits", reader=readers.TABLE),
    Choice("view", "Show", VIEWS, default="scores"),
    Switch("centre", "Centre the columns", default=True),
    Switch("scale", "Scale the columns", default=False),
    exercises={
        "share": Calculation("explained", {"k": [2, 3, 4, 5]}),
        "hollow": Challenge(
            lambda explained, variance_held: explained > 0.6 and variance_held < 0.05,
            "k=1 centre=0",
        ),
    },
)
def pca(k: int, data: str | Table, view: str, centre: bool, scale: bool) -> Frame:
    table, found = load(data), analyse(data, centre, scale)
    shares, held = found.shares, found.variance_shares
    readouts = {
        "rows": table.values.shape[0],
        "columns": table.values.shape[1],
        "computed": len(found.svd.values),
        "means": moments(table.values)[0],
        "norm": found.norm,
        "singular_values": found.svd.values,
        "shares": shares if len(shares) else None,
        "first_share": shares[0] if len(shares) else None,
        "explained": np.sum(shares[:k]) if len(shares) else None,
        "variance_held": np.sum(held[:k]) if len(held) else None,
        "best_columns": np.sum(found.column_shares[:k]) if len(shares) else None,
        "needed": found.components_for(0.9),
    }

    if view == "scores":
        picture = charts.scores_chart(table, found, k)
    elif data == "digits":
        picture = (charts.digit_directions if view == "directions" else charts.digits)(found, k)
    elif view == "directions":
        picture = charts.direction_chart(table, found, k)
    else:
        picture = charts.rebuilt_chart(table, found, *moments(table.values), k)
    told = ["holds", k > 1 and "first", "needed"] if centre else ["claims", "really"]
    notes = [
        view == "scores" and table.labels is not None and "groups",
        view != "scores" and f"{view}-{'digits' if data == 'digits' else 'table'}",
        not found.is_complete and "leading",
        isinstance(data, str) and data,
    ]
    verdict = told if len(shares) else ["nothing"]
    return Frame([picture, charts.shares_chart(found, k, centre)], readouts, verdict, notes)
