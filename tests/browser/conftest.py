import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.serving import Server, launch_browser

expect.set_options(timeout=40_000)


def missing(reason):
    """What a developer may lack, CI may not."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        if not browser:
            missing("BROWSER TESTS NOT RUN: install Chromium, or run `playwright install chromium`")
        yield browser
        browser.close()


@pytest.fixture
def own_server():
    """Starts a server for one test. It outlives the visitors, who would log its going."""
    with ExitStack() as running:
        yield lambda **options: running.enter_context(Server(**options))


@pytest.fixture
def visit(browser, own_server, request):
    """Opens a link in a browser that shares nothing with any other."""
    visitors = []

    def open_link(link, server=None, **options):
        address = (server or request.getfixturevalue("server")).address
        visitors.append(Visitor(browser, address, **options))
        return visitors[-1].open(link)

    yield open_link
    for visitor in visitors:
        visitor.page.context.close()
    assert not [fault for visitor in visitors for fault in visitor.faults]
