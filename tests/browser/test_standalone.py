"""Every experiment's exported page, opened from disk with no server."""

from types import SimpleNamespace

from playwright.sync_api import expect

from lab.exports import reel
from ui.standalone import as_html


def test_the_main_slider_works_offline(experiment, visit, tmp_path, monkeypatch):
    # The ends are enough here; tests/app has a whole export.
    monkeypatch.setattr(reel, "_coarse_to_fine", lambda count: [0, count - 1])
    file = tmp_path / "page.html"
    file.write_bytes(as_html(experiment, experiment.settle({})).encode())
    assert file.stat().st_size < 15e6

    visitor = visit(file.as_uri(), SimpleNamespace(address="file://"), offline=True)
    expect(visitor.page.locator(".whp-source")).to_contain_text(f"whp run {experiment.path}")
    seen = []
    for key in ("Home", "End"):
        visitor.page.locator("input[type=range]").press(key)
        seen.append((visitor.picture(), visitor.verdict.inner_text()))
    assert seen[0] != seen[1]

    # A slider only moves what is drawn. Another size has it all drawn afresh.
    for width in (1100, 1280):
        visitor.page.set_viewport_size({"width": width, "height": 720})
        visitor.settle()
    assert visitor.picture() == seen[1][0]
