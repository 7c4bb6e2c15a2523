"""Published and independently computed results on public networks."""

import json

import numpy as np
import pytest

from core import communities, pagerank, partitions
from core.readers.graph import read_graph
from tests.reference import public_file


def read(name, **options):
    return read_graph(public_file(f"files/{name}").read_bytes(), **options).content


def computed(name):
    files = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["files"]
    return next(file for file in files if file["name"] == name)["expected"]["computed"]


def agreement(graph, k, method):
    rng, component = np.random.default_rng(1), communities.splittable(graph)
    return communities.agreement(component, communities.find(component, k, method, rng).groups, rng)


def test_ldbc_pagerank_vector():
    graph = read("ldbc-pr-dir-input.txt", purpose="ranking")
    lines = public_file("files/ldbc-pr-dir-output.txt").read_text().splitlines()
    published = {page: float(score) for page, score in map(str.split, lines)}
    found = dict(zip(graph.names, pagerank.pagerank(graph), strict=True))
    assert found == pytest.approx(published, abs=1e-12, rel=0)


@pytest.mark.parametrize(
    ("name", "weights", "key"),
    [
        ("polblogs.gml", "ignore", "pagerank_top5"),
        ("football.gml", "ignore", "pagerank_top5"),
        ("email-Eu-core.txt", "ignore", "pagerank_top5"),
        ("flights-airport.csv", "use", "pagerank_top5_weighted"),
        ("asoiaf-book1-edges.csv", "use", "pagerank_top5_weighted"),
    ],
)
def test_the_top_five(name, weights, key):
    graph = read(name, purpose="ranking", weights=weights)
    scores, (pages, expected) = pagerank.pagerank(graph), zip(*computed(name)[key], strict=True)
    top = pagerank.leaders(scores)
    assert tuple(graph.names[page] for page in top) == pages
    assert scores[top] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(("method", "errors"), [("score", 58), ("regularised", 64), ("plain", 437)])
def test_the_political_blogs(method, errors):
    found = agreement(read("polblogs.gml"), 2, method)
    assert (found.errors, found.scored) == (errors, 1222)


def test_the_football_conferences():
    graph = read("football.gml")
    assert partitions.modularity(graph, graph.labels) == pytest.approx(0.5539733)
    assert [agreement(graph, 12, method).errors for method in ("plain", "regularised")] == [10, 9]
