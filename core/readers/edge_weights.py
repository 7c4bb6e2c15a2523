"""Which of the edges' attributes is their weight, and its values."""

import re

import numpy as np

from ..arrays import Floats
from .cells import Cells, Decimal, missing, numbers
from .listing import Listing
from .phrases import counted, find_name, listed, quoted, refusal

_WEIGHT_WORDS = ("weight", "weights", "权重", "value", "count", "w", "strength", "column 3")
_NOT_WEIGHT = re.compile(
    r"(?i)(.*[ _])?(id|key|index|time|timestamp|date|year|label|type|start|end)"
)
# Seconds since 1970, from 1985 on.
_EARLIEST_TIME = 4.7e8


def find_weight_attribute(listing: Listing, option: str) -> str | None:
    """The named attribute, or one with a usual name, or else the only numeric one."""
    columns = listing.edge_attributes
    if option not in ("auto", ""):
        return [*columns][find_name(option, [*columns], "edge attribute")]
    for word in _WEIGHT_WORDS:
        for name, cells in columns.items():
            is_stated = word == "weight" and not missing(cells).all()
            if name.lower() == word and (is_stated or _could_weigh(cells)):
                return name
    others = [name for name in columns if not _NOT_WEIGHT.fullmatch(name)]
    others = [name for name in others if _could_weigh(columns[name]) and name[:7] != "column "]
    return others[0] if len(others) == 1 else None


def _could_weigh(cells: Cells) -> bool:
    top = cells[:1000]
    values = numbers(top.filter(~missing(top)))
    found = values[~np.isnan(values)]
    return 0 < len(values) <= 2 * len(found) and not (found >= _EARLIEST_TIME).all()


def edge_weights(
    listing: Listing, attribute: str | None, decimal: Decimal, remarks: list[str]
) -> Floats | None:
    """Each listed edge's weight, or None if the file has none."""
    weights = listing.entries
    if attribute is not None:
        cells = listing.edge_attributes[attribute]
        weights = numbers(cells, decimal, lambda edge: int(listing.lines[edge]))
        gaps = np.flatnonzero(np.isnan(weights))
        for edge in gaps[~missing(cells.take(gaps))][:1]:
            cause = f"the weight {quoted(str(cells[edge]))} is not a number"
            raise refusal(listing.lines[edge], f"{cause}; correct it, or set weights to ignore")
        remarks.append(f"weights from {quoted(attribute)}")
        if len(gaps):
            weights[gaps] = 1
            remarks.append(f"{counted(len(gaps), 'missing weight')} taken as 1")
    elif weights is not None and (weights != 1).any():
        remarks.append("the entries are weights")
    else:
        columns = listing.edge_attributes
        if others := [name for name in columns if not missing(columns[name]).all()]:
            remarks.append(f"no weights, unless weight_attribute names one of {listed(others)}")
        return None
    for edge in np.flatnonzero((weights < 0) | (weights > 1e100))[:1]:
        fault = "negative" if weights[edge] < 0 else "too large"
        cause = f"the weight {weights[edge]:g} is {fault}"
        raise refusal(listing.lines[edge], f"{cause}; correct it, or set weights to ignore")
    return weights
