"""Independently computed values, and public data files that the repository does not hold."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

_ENTRIES = json.loads(Path(__file__).with_name("reference_values.json").read_text("utf-8"))
REFERENCE = {entry["id"]: entry for entry in _ENTRIES}
PUBLIC_DATA = Path(__file__).parents[2] / "shared" / "data"


def check_reference(name, compute):
    """Asserts that `compute(**inputs)` gives the reference value, within its tolerance."""
    entry = REFERENCE[name]
    found = compute(**entry["inputs"])
    found = Decimal(found) if isinstance(found, int) else Decimal(float(found))
    expected = Decimal(entry["value"])
    tolerance = Decimal(entry["rel_tol"]) * abs(expected)
    assert abs(found - expected) <= tolerance, f"{name}: {found} is not {expected}"


def public_file(name):
    """The path of a public data file; skips the test where it is absent."""
    path = PUBLIC_DATA / name
    if not path.exists():
        pytest.skip(f"{name} is not beside this checkout")
    return path
