"""Published and independently computed answers come out of `whp run … --data FILE`."""

import json

import numpy as np
import pytest

import cli
from core.readers.graph import read_graph
from tests.reference import public_file

UNWEIGHTED = [
    "football.gml",
    "polblogs.gml",
    "email-Eu-core.txt",
    "ca-netscience.mtx",
    "soc-dolphins.mtx",
    "ldbc-pr-dir-input.txt",
]
WEIGHTED = ["asoiaf-book1-edges.csv", "flights-airport.csv", "lesmis.graphml", "USAir97.net"]


@pytest.fixture
def run(capsys):
    def readouts(experiment, path, *settings):
        cli.run([f"svd-pagerank/{experiment}", *settings, "--data", str(path)])
        return json.loads(capsys.readouterr().out)["readouts"]

    return readouts


def public(name):
    return public_file(f"files/{name}")


def computed(name):
    files = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["files"]
    return next(file for file in files if file["name"] == name)["expected"]["computed"]


def test_ldbc_pagerank_vector(run):
    lines = public("ldbc-pr-dir-output.txt").read_text().splitlines()
    published = {page: float(score) for page, score in map(str.split, lines)}
    found = run("pagerank", public("ldbc-pr-dir-input.txt"))["scores"]
    assert found == pytest.approx(published, abs=1e-12, rel=0)


@pytest.mark.parametrize(
    ("name", "settings", "key"),
    [
        *((name, [], "pagerank_top5") for name in UNWEIGHTED),
        *((name, [], "pagerank_top5_weighted") for name in WEIGHTED),
        *((name, ["weights=ignore"], "pagerank_top5") for name in WEIGHTED),
    ],
)
def test_the_top_five(run, name, settings, key):
    found, answers = run("pagerank", public(name), *settings), computed(name)
    assert list(found["top_five"]) == [page for page, _ in answers[key]]
    assert found["top_five"] == pytest.approx(dict(answers[key]), rel=1e-6)
    assert found["pages"] == answers["nodes"]
    if answers["directed"]:
        assert found["dead_ends"] == answers["dangling_nodes"]
        assert found["links"] == answers["distinct_edges"]


@pytest.mark.parametrize("name", ["ldbc-pr-dir-input.txt", "flights-airport.csv"])
def test_hits_gives_the_top_singular_vectors(run, name):
    graph = read_graph(public(name).read_bytes(), purpose="ranking").content
    left, values, right = np.linalg.svd(graph.adjacency.toarray())
    found = run("hits", public(name))
    assert found["unique"]
    assert found["singular_value"] == pytest.approx(values[0])
    for role, vector in ("hubs", left[:, 0]), ("authorities", right[0]):
        expected = dict(zip(graph.names, np.abs(vector), strict=True))
        assert found[role] == pytest.approx(expected, abs=1e-9)


def test_hits_says_when_its_scores_are_not_unique(run, tmp_path):
    (path := tmp_path / "pairs.txt").write_text("a b\nc d\ne f\n")
    found = run("hits", path)
    assert found["unique"] is False
    assert found["hubs"] == pytest.approx(dict.fromkeys("ace", 3**-0.5) | dict.fromkeys("bdf", 0))


@pytest.mark.parametrize("name", ["iris.csv", "winequality-red.csv", "penguins.csv"])
def test_principal_components(run, name):
    answers = computed(name)
    centred, raw, scaled = (run("pca", public(name), *s) for s in ([], ["centre=0"], ["scale=1"]))
    assert [centred["rows"], centred["columns"]] == answers["numeric_shape"]
    for found, key in (centred, "singular_values_centred"), (raw, "singular_values_raw"):
        assert found["singular_values"][:4] == pytest.approx(answers[key], rel=1e-6)
    for found, key in (centred, "variance_share_centred"), (scaled, "variance_share_standardised"):
        assert found["shares"][:4] == pytest.approx(answers[key], rel=1e-4)
        assert found["first_share"] == found["shares"][0]


@pytest.mark.parametrize("k", ["1", "2", "5", "20", "50"])
def test_the_camera_photo(run, k):
    found, answers = run("low-rank", public("camera.png"), f"k={k}"), computed("camera.png")
    assert ([found["rows"], found["columns"]], found["rank"]) == (answers["shape"], answers["rank"])
    expected = answers["relative_frobenius_error_at_rank"][k]
    assert found["relative_error"] == pytest.approx(expected, rel=1e-6)


def test_the_means_of_the_irises(run):
    expected = computed("iris.csv")["column_means"]
    assert run("pca", public("iris.csv"))["means"] == pytest.approx(expected, rel=1e-4)


def test_a_table_of_zeros_has_no_shares(run, tmp_path):
    (path := tmp_path / "zeros.csv").write_text("0,0,0,0\n" * 5)
    found = run("pca", path)
    assert (found["singular_values"], found["first_share"]) == ([0, 0, 0, 0], None)


@pytest.mark.parametrize("damping", [0.5, 0.6, 0.7, 0.8])
def test_the_worked_step_of_pagerank(capsys, damping):
    cli.run(["svd-pagerank/pagerank", "view=iteration", "t=1", f"damping={damping}"])
    found = json.loads(capsys.readouterr().out)["readouts"]
    assert found["leader"] == "Home"
    assert found["leader_at_t"] == pytest.approx(
        damping * (1 / 3 + 3 / 2) / 10 + (1 - damping) / 10
    )
