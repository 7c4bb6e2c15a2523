import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.serving import launch_browser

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
def visit(browser, request):
    """Opens a link in a browser that shares nothing with any other."""
    visitors = []

    def open_link(link, server=None, **options):
        address = (server or request.getfixturevalue("server")).address
        visitors.append(Visitor(browser, address, **options))
        return visitors[-1].open(link)

    yield open_link
    for visitor in visitors:
        visitor.page.context.close()
        assert not visitor.faults
