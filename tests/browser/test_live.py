"""Controls, links and the chart that follows them."""

import pytest
from playwright.sync_api import expect

from pages import CATALOGUE

TAILS = "tail-bounds?exp=tails&n=100&p=0.5&a=75&seed=1"


@pytest.mark.parametrize("page", CATALOGUE.pages, ids=lambda page: page.slug)
def test_a_deep_link_draws_and_every_experiment_fits_the_screen_with_its_lesson(visit, page):
    visitor = visit(page.slug)
    for listing in page:
        visitor.page.locator(".whp-tabs").get_by_text(listing.prose.title, exact=True).click()
        visitor.link(exp=listing.name)
        assert visitor.picture()
        expect(visitor.verdict).to_be_in_viewport(ratio=1)
        expect(visitor.page.get_by_role("heading", name=listing.prose.proof_title)).to_be_attached()
        expect(visitor.page.locator("[class*=st-key-exercise]").first).to_be_attached()
        expect(visitor.page.locator(".katex").first).to_be_attached()
        broken = ".katex-error, [data-testid=stException], [role=dialog]"
        expect(visitor.page.locator(broken)).to_have_count(0)


def test_the_chart_follows_a_drag_and_the_theorem_follows_its_release(visit):
    visitor = visit(TAILS)
    entries = visitor.page.evaluate("history.length")
    pictures = []
    for share in (0.2, 0.4, 0.02):
        visitor.grab("a", share)
        pictures.append(str(visitor.picture()))
    assert len(set(pictures)) == 3
    expect(visitor.verdict).to_contain_text("a = 51")
    visitor.page.mouse.up()
    visitor.link(a=51)
    expect(visitor.page.locator("blockquote").first).to_contain_text("0.98")
    assert visitor.page.evaluate("history.length") == entries


@pytest.mark.parametrize(
    ("link", "name"), [(TAILS, "n"), ("svd-pagerank", "k"), ("mcmc-mixing?exp=chain", "t")]
)
def test_a_copied_link_gives_the_same_picture(visit, link, name):
    visitor = visit(link)
    visitor.slider(name).focus()
    visitor.press("ArrowRight", "ArrowRight", "n", "ArrowRight")
    copied = visitor.link(seed=2, **{name: visitor.box(name).input_value()})
    assert visit(copied).picture() == visitor.picture()


def test_a_picture_with_fewer_shapes_keeps_none_of_the_last(visit):
    visitor = visit("high-dim-geometry?exp=equator")
    before = visitor.picture()
    visitor.choose("view", "proof")
    assert visitor.picture() != before
    visitor.choose("view", "section")
    assert visitor.picture() == before


def test_typed_values_fall_between_stops_clamp_visibly_or_are_refused(visit):
    visitor = visit(TAILS)
    visitor.type("p", "1/3")
    visitor.link(p=1 / 3)
    visitor.type("p", "7")
    expect(visitor.page.get_by_role("alert").filter(has_text="between")).to_be_visible()
    expect(visitor.box("p")).to_have_value(str(1 / 3))
    visitor.type("a", "500")
    expect(visitor.page.locator(".whp-remarks")).to_contain_text("a is now 100")


def test_a_bad_value_in_a_link_falls_back_and_is_named(visit):
    visitor = visit("tail-bounds?exp=tails&n=<b>many</b>&a=70")
    expect(visitor.page.locator(".whp-remarks")).to_contain_text("n: “<b>many</b>”")
    visitor.link(n=100, a=70)


def test_play_runs_to_the_end_and_pause_stops_it(visit):
    visitor = visit("tail-bounds?a=80")
    visitor.click("Play Threshold")
    visitor.link(a=85)
    visitor.click("Play Threshold")
    expect(visitor.box("a")).not_to_have_value("85")
    visitor.click("Play Threshold")
    paused = visitor.box("a").input_value()
    visitor.link(a=paused)
    assert int(paused) < 85


def test_presets_and_reset(visit):
    visitor = visit(TAILS)
    visitor.click("Hoeffding is useless")
    visitor.link(n=1000, p=0.01, a=30)
    visitor.click("Reset")
    visitor.link(n=100, p=0.5, a=75)


def test_settings_survive_other_pages_back_and_reload(visit):
    visitor = visit(TAILS)
    visitor.type("a", 66)
    visitor.link(a=66)
    visitor.go_to("Conductance").go_to("Tail Bounds")
    visitor.link(a=66)
    visitor.go_to("JL").link(exp="distortion")
    visitor.page.go_back()
    expect(visitor.box("a")).to_have_value("66")
    visitor.page.reload()
    expect(visitor.box("a")).to_have_value("66")


def test_zoom_survives_a_drag(visit):
    visitor = visit(TAILS)
    whole = visitor.picture()[0]["ticks"]
    visitor.page.mouse.move(600, 200)
    visitor.page.mouse.down()
    visitor.page.mouse.move(900, 400, steps=4)
    visitor.page.mouse.up()
    zoomed = visitor.picture()[0]["ticks"]
    visitor.slider("a").press("ArrowLeft")
    assert visitor.picture()[0]["ticks"] == zoomed != whole
    visitor.click("Zoom out")
    assert visitor.picture()[0]["ticks"] == whole


def test_clicking_vertices_builds_a_set(visit):
    visitor = visit("conductance?exp=find-the-cut&graph=cycle&n=4&S=0")
    for vertex in "120":
        box = visitor.page.locator(".textpoint").get_by_text(vertex, exact=True).bounding_box()
        visitor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    visitor.link(S="1,2")
    expect(visitor.verdict).to_contain_text("you have found Φ")


def test_a_matrix_is_edited_in_place_and_a_draft_is_kept(visit):
    visitor = visit("mcmc-mixing?exp=chain&P=0.5+0.5;0.5+0.5")
    first, second = (visitor.page.get_by_label(f"Row 1, column {column}") for column in (1, 2))
    first.fill("3/4")
    first.press("Tab")
    expect(visitor.page.get_by_text("Not applied yet")).to_be_visible()
    second.fill("0,25")
    second.press("Enter")
    expect(visitor.verdict).to_contain_text("(0.667, 0.333)")
    visitor.click("Add a state")
    expect(visitor.verdict).to_contain_text("2 closed classes")


def test_the_app_works_under_a_base_path(visit, own_server):
    server = own_server(base="/class/whp")
    visitor = visit("tail-bounds?a=70", server)
    assert "/class/whp/tail-bounds?" in visitor.link(a=70, n=100)
    assert "/class/whp/jl?" in visitor.go_to("JL").link(exp="distortion")
