from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import THRIFTY, launch
from tests.browser.server import serve
from tests.browser.stand_in import native_worker

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright, *THRIFTY) as chromium:
        yield chromium


@pytest.fixture
def server(site, request):
    """The built chapter, served from a sub-path."""
    with serve(site) as running:
        if request.node.get_closest_marker("native_python"):
            running.worker = native_worker
        yield running


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile. A script error or a request off loopback fails the test."""
    contexts, problems = [], []

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            problems.append(f"request to {request.url}")

    def open_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("request", watch)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()
