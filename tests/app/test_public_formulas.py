"""`whp run dnf-counting/count --data FILE` on public formulas, awkward ones and large ones."""

import json
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from core.dnf import random_formula
from core.errors import InputError
from core.progress import watched
from lab.exports.record import as_record
from lab.invocation import settle_strictly
from pages import CATALOGUE
from tests.reference import public_file


@pytest.fixture
def run(tmp_path):
    def record(text, *words, name="count"):
        path = tmp_path / "formula.dnf"
        path.write_text(text)
        experiment = CATALOGUE[f"dnf-counting/{name}"].load()
        return json.loads(as_record(experiment, settle_strictly(experiment, words, path, None)))

    return record


def random_dimacs(n, m, width):
    clauses = random_formula(n, m, width, np.random.default_rng(1)).clauses
    return f"p dnf {n} {m}\n" + "".join(" ".join(map(str, row)) + " 0\n" for row in clauses)


def test_public_formulas(run):
    manifest = json.loads(public_file("MANIFEST.json").read_text("utf-8"))
    cases = [each for each in manifest["files"] + manifest["inline_cases"] if each["kind"] == "dnf"]
    assert len(cases) >= 5
    for case in cases:
        text = case.get("text") or public_file(f"files/{case['name']}").read_text()
        found, expected = run(text)["readouts"], case["expected"]["computed"]
        chance = float(Fraction(expected["probability"]))
        assert (found["variables"], found["clauses"]) == (expected["variables"], expected["terms"])
        assert found["probability"] == pytest.approx(chance, rel=1e-12)
        if "exact_count" in expected:
            assert found["exact"] == expected["exact_count"]
            assert found["total_size"] == expected["sum_of_term_sizes"]
        else:
            assert found["exact_text"] == expected["probability"]
        assert found["low"] <= found["exact"] <= found["high"] * (1 + 1e-12)
        assert found["estimate"] == pytest.approx(found["exact"], rel=0.05)
        assert run(text, name="race")["readouts"]["exact"] == found["exact"]


@pytest.mark.parametrize(
    ("text", "count", "printed"),
    [
        ("p dnf 3 2\n1 -1 0\n2 2 3 0\n", 2, "2"),
        ("p dnf 1 1\nw -1 1/4\n1 0\n", 0.75, "3/4"),
        ("p dnf 2000 2\n1 0\n2 0\n", 3 * 2**1998, "3·2¹⁹⁹⁸"),
        ("p dnf 4 2\n1 2 0\n0\n", 16, "16"),
        ("p dnf 2 1\n1 -1 0\n", 0, "0"),
    ],
    ids=["contradiction", "negative weight", "beyond a double", "empty clause", "no model"],
)
def test_awkward_formulas(run, text, count, printed):
    found, count = run(text)["readouts"], Decimal(count)
    assert found["exact_text"] == printed
    assert abs(Decimal(found["exact"]) - count) <= count / 10**12
    assert abs(Decimal(found["estimate"]) - count) <= count / 20


def test_a_formula_without_models_has_no_race(run):
    with pytest.raises(InputError, match="nothing to race"):
        run("p dnf 2 1\n1 -1 0\n", name="race")


@pytest.mark.parametrize(("n", "m", "width"), [(1000, 10**4, 13), (10**5, 10**5, 17)])
def test_large_formulas_are_counted_with_progress(run, n, m, width):
    shares = []
    with watched(shares.append):
        found = run(random_dimacs(n, m, width), "eps=0.1")["readouts"]
    # Wide random clauses are all but independent.
    assert float(Decimal(found["estimate"]) / 2**n) == pytest.approx(
        -math.expm1(-m / 2**width), rel=0.1
    )
    assert found["exact"] is None
    assert any(0 < share < 1 for share in shares)
    assert shares[-1] == 1
