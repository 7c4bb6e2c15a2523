"""The lecturer's journey."""

import re

from PIL import Image
from playwright.sync_api import expect

from pages import CATALOGUE

TAILS = CATALOGUE["tail-bounds/tails"].prose


def test_from_question_to_full_reveal_with_only_keys(visit):
    visitor = visit("tail-bounds")
    visitor.press("p", "g")
    visitor.page.keyboard.type("1/1000")
    visitor.press("Enter")
    visitor.link(present=1, reveal=0)
    expect(visitor.page.locator(".textpoint")).to_have_text(["our guess: 1/1000"])
    expect(visitor.verdict).to_have_text("")

    visitor.press("PageDown", "PageDown")
    assert re.findall("Markov|Chebyshev|Hoeffding|exact", visitor.words()) == [
        "Markov",
        "Chebyshev",
    ]
    copied = visitor.link(reveal=2)
    assert visit(copied).picture() == visitor.picture()

    visitor.press(*["PageDown"] * (len(TAILS.layers) - 3))
    expect(visitor.verdict).not_to_contain_text("true chance")
    visitor.press("PageDown")
    expect(visitor.verdict).to_contain_text("the true chance is 2.8 × 10⁻⁷")
    assert "our guess" in visitor.words()

    for step in range(1, len(TAILS.proof) + 1):
        visitor.press("PageDown")
        expect(visitor.page.get_by_text(f"step {step} of")).to_be_in_viewport()
    visitor.press("PageDown")
    visitor.link(a=60)
    visitor.press("PageUp")
    visitor.link(a=75)
    visitor.press("Escape")
    expect(visitor.page.locator(".whp-tabs")).to_be_visible()


def test_nothing_gives_away_a_hidden_layer(visit):
    visitor = visit("tail-bounds?reveal=1")
    expect(visitor.page.locator("blockquote").first).to_contain_text("0.667")
    visitor.page.mouse.move(962, 356)
    text = visitor.page.locator("body").inner_text()
    assert not re.search(r"2\.82?\s*×|3\.73\s*×|0\.04\b|three in ten million", text)
    traces = visitor.page.evaluate("document.querySelector('.js-plotly-plot').data")
    assert {trace["name"] for trace in traces if trace.get("name")} == {"Markov"}


def test_presenting_is_legible_from_the_back(visit):
    visitor = visit("tail-bounds?present=1")
    sizes = "(all, name) => all.map((each) => parseFloat(getComputedStyle(each)[name]))"
    texts = visitor.page.locator(".js-plotly-plot text")
    assert min(texts.evaluate_all(sizes, "fontSize")) >= 18
    assert min(visitor.page.locator(".js-line").evaluate_all(sizes, "strokeWidth")) >= 3
    expect(visitor.page.get_by_test_id("stHeader")).to_be_hidden()


def test_a_pin_leaves_a_ghost_that_the_link_keeps(visit):
    visitor = visit("tail-bounds")
    lines = visitor.page.locator(".js-line")
    alone = lines.count()
    visitor.click("Pin")
    visitor.type("n", 120)
    expect(lines).to_have_count(2 * alone)
    expect(visitor.page.locator(".whp-remarks")).to_contain_text("n = 100")
    assert visit(visitor.link(n=120)).picture() == visitor.picture()


def test_a_lecture_of_scenes_from_two_pages_is_one_link(visit):
    author = visit("tail-bounds?a=66", permissions=["clipboard-read", "clipboard-write"])
    author.click("Lecture")
    author.click("Add this scene")
    author.open("svd-pagerank?k=7&reveal=2")
    author.click("Lecture")
    author.click("Add this scene")
    author.click("Copy its link")
    expect(author.page.get_by_text("Link copied")).to_be_visible()

    lecturer = visit(author.page.evaluate("navigator.clipboard.readText()"))
    expect(lecturer.verdict).to_contain_text("a = 66")
    lecturer.press("PageDown")
    lecturer.link(k=7, reveal=2, slide=2, present=1)
    expect(lecturer.verdict).to_contain_text("Rank 7")
    lecturer.press("PageDown")
    expect(lecturer.verdict).to_contain_text("the least at that rank")
    lecturer.press("PageUp", "PageUp")
    expect(lecturer.verdict).to_contain_text("a = 66")


def test_slides_are_wide_and_record_their_settings(visit):
    visitor = visit("svd-pagerank?k=7&seed=5")
    with Image.open(visitor.download("PNG").path()) as slide:
        assert slide.size == (1920, 1080)
        assert len(slide.convert("L").crop((200, 400, 800, 700)).getcolors()) > 50
    assert re.search("k=7.*seed=5", visitor.download("SVG").path().read_text())
    assert "seed=5" in visitor.download("CSV").path().read_text()
