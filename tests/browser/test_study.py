"""The student's journey."""

import json

import pytest
from playwright.sync_api import expect

from pages import CATALOGUE
from tests.browser.conftest import missing
from tests.serving import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def test_the_map_lists_every_question_and_searches_in_chinese(visit):
    visitor = visit("")
    links = visitor.page.locator("[class*=st-key-map-] a")
    expect(links).to_have_count(len(list(CATALOGUE)))
    visitor.page.get_by_label("Search by name or theorem").press_sequentially("霍夫丁")
    expect(links).to_have_count(sum(listing.matches("Hoeffding") for listing in CATALOGUE))
    links.last.click()
    expect(visitor.settle().page.get_by_role("heading", name="霍夫丁").first).to_be_attached()


def test_a_calculation_is_failed_and_then_passed(visit):
    visitor = visit("svd-pagerank")
    card = visitor.page.locator(".st-key-exercise-storage")
    rank = int(CATALOGUE["svd-pagerank/low-rank"].load().exercises["storage"].draw(1)["k"])
    expect(card).to_contain_text(f"rank {rank}")
    for typed, reply in [
        ("soon", "not a number"),
        ("90%", "Not yet"),
        (f"{rank * 1068}/273280", "Correct"),
    ]:
        card.get_by_label("Your answer").fill(typed)
        card.get_by_role("button", name="Check").click()
        expect(card).to_contain_text(reply)


def test_a_challenge_notices_when_the_controls_meet_it(visit):
    visitor = visit("tail-bounds")
    card = visitor.page.locator(".st-key-exercise-upset")
    expect(card).to_contain_text("Not met")
    for name, value in (("n", 1000), ("p", 0.01), ("a", 30)):
        visitor.type(name, value)
    expect(card).to_contain_text("Solved")


def test_what_an_experiment_builds_on_is_a_link(visit):
    listing = next(
        each
        for each in CATALOGUE
        if any(each.page.slug not in path for path in each.prose.builds_on)
    )
    target = CATALOGUE[next(p for p in listing.prose.builds_on if listing.page.slug not in p)]
    visitor = visit(listing.path.replace("/", "?exp="))
    visitor.page.locator(".whp-related").get_by_text(
        f"{target.page.title}: {target.prose.title}"
    ).click()
    expect(visitor.page.locator(".whp-question")).to_have_text(target.prose.question)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_our_markup_has_no_serious_accessibility_violation(visit, scheme):
    if not AXE.exists():
        missing("ACCESSIBILITY TESTS NOT RUN: run `npm ci`")
    visitor = visit("", color_scheme=scheme)
    for link in [
        "mcmc-mixing?exp=chain",
        "conductance?exp=find-the-cut&reveal=1&n=x",
        "tail-bounds?present=1",
    ]:
        visitor.open(link).page.add_script_tag(path=AXE)
        visitor.page.evaluate(
            "document.querySelectorAll('.whp details').forEach((d) => (d.open = true))"
        )
        found = visitor.page.evaluate("axe.run('.whp')")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, json.dumps(serious, indent=1)
