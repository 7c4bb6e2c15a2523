"""When things go wrong, the page recovers or says so, and no old frame passes for a new one."""

import re
import sys

from playwright.sync_api import expect

from tests.browser.test_live import TAILS
from tests.serving import ROOT

# What the browser and Streamlit log while no server answers.
OUTAGE = re.compile("ERR_CONNECTION|WebSocket|Client Error|Is Streamlit still running")
FAULTY_APP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import cli
from lab.declaration import Experiment
sound = Experiment.compute
Experiment.compute = lambda self, at: 1 / 0 if at.values.get("a") == 77 else sound(self, at)
cli.main()
"""


def test_values_outlive_a_restart_of_the_server(visit, own_server):
    server = own_server()
    visitor = visit(TAILS, server)
    visitor.grab("n", 0.5)
    visitor.page.mouse.up()
    visitor.choose("tail", "lower")
    coins = visitor.box("n").input_value()
    visitor.link(tail="lower", n=coins)
    visitor.await_lesson()

    server.stop()
    visitor.slider("p").press("ArrowRight")
    expect(visitor.stage).to_have_attribute("data-state", "waiting")
    expect(visitor.stage).to_contain_text("cannot be reached")
    server.start()
    copied = visitor.link(p=0.51, tail="lower", n=coins)
    expect(visitor.page.locator("blockquote").first).to_contain_text(f"{0.51 * int(coins):g}")
    assert visit(copied, server).picture() == visitor.picture()
    visitor.faults[:] = [fault for fault in visitor.faults if not OUTAGE.search(fault)]


def test_the_theorem_catches_up_when_frames_come_back_before_streamlit(visit):
    visitor, sockets = visit(""), []
    visitor.page.route_web_socket(
        "**/_stcore/stream", lambda socket: (sockets.append(socket), socket.connect_to_server())
    )
    numbers = visitor.open(TAILS).page.locator("blockquote").first
    expect(numbers).to_contain_text("75")

    visitor.page.route("**/_stcore/health", lambda route: route.abort("connectionrefused"))
    sockets[-1].close()
    expect(numbers).to_be_hidden()
    visitor.type("a", 66)
    visitor.link(a=66)
    visitor.page.unroute("**/_stcore/health")
    expect(numbers).to_contain_text("66")
    expect(numbers).to_be_visible()
    visitor.faults[:] = [fault for fault in visitor.faults if not OUTAGE.search(fault)]


def test_rapid_changes_of_page_and_control_end_on_the_last(visit):
    visitor = visit(TAILS)
    for title in ("JL", "Communities", "Tail Bounds", "Conductance", "Tail Bounds"):
        visitor.page.get_by_test_id("stTopNavLink").get_by_text(title, exact=True).click()
    expect(visitor.verdict).to_contain_text("a = 75")
    for key in ["ArrowRight"] * 9 + ["ArrowLeft"] * 4:
        visitor.slider("n").press(key)
    copied = visitor.link(n=200)
    assert visit(copied).picture() == visitor.picture()


def test_a_frame_that_fails_says_so_and_the_next_one_works(visit, own_server):
    server = own_server(command=(sys.executable, "-c", FAULTY_APP))
    visitor = visit(TAILS, server)
    before, numbers = visitor.picture(), visitor.page.locator("blockquote")
    expect(numbers.first).to_be_attached()
    visitor.type("a", 77)
    expect(visitor.stage).to_have_attribute("data-state", "void")
    expect(visitor.stage).to_contain_text("This frame failed")
    expect(numbers).to_have_count(0)
    expect(visitor.page.get_by_test_id("stException")).to_have_count(0)
    visitor.type("a", 75)
    assert visitor.picture() == before
    assert "ZeroDivisionError" in server.log


def test_two_tabs_keep_their_own_values(visit):
    first = visit(TAILS)
    second = first.new_tab().open(TAILS)
    before = first.picture()
    second.type("n", 200)
    second.link(n=200)
    assert second.picture() != before == first.picture()
    first.page.reload()
    assert first.picture() == before
    assert not second.faults
