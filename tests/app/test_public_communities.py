"""Published and independently computed results, as `whp run communities/networks` gives them."""

import json

import pytest

from lab.exports.record import as_record
from lab.invocation import settle_strictly
from pages import CATALOGUE
from tests.reference import public_file


def run(data, *words, labels=None):
    experiment = CATALOGUE["communities/networks"].load()
    return json.loads(as_record(experiment, settle_strictly(experiment, words, data, labels)))


def readouts(name, *words, labels=None):
    second = labels and public_file(f"files/{labels}")
    return run(public_file(f"files/{name}"), *words, labels=second)["readouts"]


def expected(name):
    files = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["files"]
    return next(file for file in files if file["name"] == name)["expected"]


def test_score_misplaces_58_of_the_1222_political_blogs():
    found = readouts("polblogs.gml")
    assert (found["errors"], found["scored"]) == (58, 1222)


@pytest.mark.parametrize(
    ("method", "key"),
    [("plain", "adjacency_kmeans"), ("regularised", "regularised_rownorm_kmeans")],
)
def test_the_other_methods_on_the_political_blogs(method, key):
    errors = expected("polblogs.gml")["computed"]["spectral"]["errors"]
    assert readouts("polblogs.gml", f"method={method}")["errors"] == errors[key]


def test_the_football_conferences():
    methods = "method=plain", "method=regularised"
    assert [readouts("football.gml", method)["errors"] for method in methods] == [10, 9]


LABELLED = {
    "polblogs.gml": None,
    "football.gml": None,
    "email-Eu-core.txt": "email-Eu-core-department-labels.txt",
}


@pytest.mark.parametrize("name", LABELLED)
def test_the_component_and_its_labels(name):
    found, computed = readouts(name, labels=LABELLED[name]), expected(name)["computed"]
    component, spectral = computed["largest_component"], computed["spectral"]
    assert (found["vertices"], found["edges"]) == (component["nodes"], component["edges"])
    assert found["left_out"] == computed["nodes"] - component["nodes"]
    assert (found["groups"], found["scored"]) == (spectral["k"], spectral["nodes_scored"])
    assert found["label_modularity"] == pytest.approx(spectral["modularity_of_labels"])


@pytest.mark.parametrize("name", ["football.gml", "email-Eu-core.txt"])
@pytest.mark.parametrize(
    ("method", "key"),
    [("plain", "adjacency_kmeans"), ("regularised", "regularised_rownorm_kmeans")],
)
def test_five_seeds_overlap_the_range_that_five_gave_elsewhere(name, method, key):
    ranges = expected(name)["computed"]["spectral"]["seed_ranges"][key]
    runs = [
        readouts(name, f"method={method}", f"seed={seed}", labels=LABELLED[name])
        for seed in range(1, 6)
    ]
    for quantity, (low, high) in ranges.items():
        ours = [round(each[quantity], 3) for each in runs]
        assert min(ours) <= high and low <= max(ours)


def test_a_disconnected_graph_is_split_in_its_largest_component_and_says_so(tmp_path):
    cliques = [(u, v) for u in range(10) for v in range(u) if u // 5 == v // 5]
    path = tmp_path / "pieces.txt"
    path.write_text("".join(f"{u} {v}\n" for u, v in [*cliques, (4, 5), (10, 11)]))
    record = run(path)
    members = record["readouts"]["members"]
    assert {name for name in members if members[name] == members["0"]} == set("01234")
    assert (len(members), record["readouts"]["components"]) == (10, 2)
    assert any("leaves out 2 of" in note for note in record["notes"])
