"""The user's own data."""

import pytest
from playwright.sync_api import expect

from tests.samples import AWKWARD_NAME, SAMPLES

FRIENDS = SAMPLES["graph"]["friends.csv"]


@pytest.mark.parametrize(
    ("link", "kind", "understood"),
    [
        ("svd-pagerank?exp=low-rank", "image", "80 × 60"),
        ("dnf-counting?exp=race", "formula", "3 clauses"),
        ("mcmc-mixing?exp=chain", "transitions", "2 states"),
        ("mcmc-mixing?exp=convergence", "graph", "30 nodes"),
        ("jl?exp=distortion", "table", "60 rows"),
    ],
)
def test_each_kind_is_read_after_a_bad_file_is_refused(visit, link, kind, understood):
    visitor = visit(link)
    built_in = visitor.picture()
    visitor.upload("broken.bin", bytes(range(256)))
    expect(visitor.page.get_by_text("broken.bin was not used")).to_be_visible()
    assert visitor.picture() == built_in

    visitor.upload(*next(iter(SAMPLES[kind].items())))
    expect(visitor.page.locator(".whp-summary").first).to_contain_text(understood)
    assert visitor.picture() != built_in


def test_an_upload_outlives_a_reload_but_never_enters_a_link(visit):
    visitor = visit("svd-pagerank")
    visitor.upload("ripples.png", SAMPLES["image"]["ripples.png"])
    copied, mine = visitor.link(image="upload"), visitor.picture()
    visitor.page.reload()
    assert visitor.picture() == mine

    stranger = visit(copied)
    expect(stranger.stage).to_contain_text("upload it again")
    stranger.slider("k").press("ArrowLeft")
    expect(stranger.stage).to_have_attribute("data-state", "void")
    stranger.choose("image", "temple")
    expect(stranger.stage).to_have_attribute("data-state", "")


def test_a_graph_is_on_offer_on_other_pages_and_its_reading_can_be_corrected(visit):
    visitor = visit("conductance?exp=cheeger")
    visitor.upload("friends.csv", FRIENDS)
    summary = visitor.page.locator(".whp-summary").first
    expect(summary).to_contain_text("30 nodes")
    visitor.go_to("SVD & PageRank").page.locator(".whp-tabs").get_by_text("PageRank").click()
    visitor.link(exp="pagerank")
    visitor.page.locator(".whp-data > select").first.select_option(label="Your file: friends.csv")
    expect(summary).to_contain_text(" directed")
    visitor.page.get_by_text("Preview, and how it is read").first.click()
    expect(visitor.page.locator(".whp-preview").first).to_contain_text(AWKWARD_NAME)
    visitor.choose("direction", "undirected")
    expect(summary).to_contain_text("undirected")


def test_pasted_text_that_is_refused_can_be_read_another_way(visit):
    visitor = visit("mcmc-mixing?exp=chain")
    visitor.click("Paste")
    visitor.page.get_by_label("Chain, pasted").fill(f",{AWKWARD_NAME},b\n{AWKWARD_NAME},9,1\nb,3,7")
    visitor.click("Use this text")
    expect(visitor.page.get_by_text("pasted.txt was not used")).to_be_visible()
    visitor.page.get_by_text("Preview, and how it is read").click()
    visitor.choose("sums", "counts")
    expect(visitor.verdict).to_contain_text("(0.75, 0.25)")
    assert AWKWARD_NAME in visitor.words()
