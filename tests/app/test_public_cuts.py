"""Independently computed sweep cuts, as `whp run conductance/cheeger` gives them."""

import json

import pytest

from lab.exports.record import as_record
from lab.invocation import settle_strictly
from pages import CATALOGUE
from tests.reference import public_file


def run(data):
    experiment = CATALOGUE["conductance/cheeger"].load()
    return json.loads(as_record(experiment, settle_strictly(experiment, (), data, None)))


def test_public_graphs():
    files = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["files"]
    answers = {file["name"]: file.get("expected", {}).get("computed", {}) for file in files}
    answers = {name: answer for name, answer in answers.items() if "sweep_cut" in answer}
    assert len(answers) >= 10
    for name, answer in answers.items():
        found, known = run(public_file(f"files/{name}"))["readouts"], answer["sweep_cut"]
        assert found["gap"] == pytest.approx(answer["normalised_laplacian_lambda2"], rel=1e-6)
        assert found["sweep_conductance"] == pytest.approx(known["conductance"], rel=1e-6)
        assert found["cut_edges"] == known["cut_edges"]
        assert found["volume"] == known["smaller_volume"]
        assert sorted(found["side_sizes"]) == known["side_sizes"]
        assert (found["conductance"] is None) == (found["vertices"] > 24)


def test_a_disconnected_graph_is_cut_in_its_largest_component_and_says_so(tmp_path):
    path = tmp_path / "pieces.txt"
    path.write_text("a b\nb c\nc a\nc d\nd e\ne f\nf d\nx y\n")
    record = run(path)
    assert set(record["readouts"]["members"]) in ({*"abc"}, {*"def"})
    assert record["readouts"]["conductance"] == pytest.approx(1 / 7)
    assert any("leaves out 2 of" in note for note in record["notes"])
