"""Firefox and WebKitGTK, driven through WebDriver on a virtual screen."""

import shutil

import pytest
from selenium import webdriver

from tests.browser.server import serve
from tests.other_browsers.reader import Reader


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    # Given a path, Selenium does not try to download a driver.
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request, pytestconfig):
    with request.param() as started:
        started.set_window_size(1300, 1000)
        pytestconfig.get_terminal_writer().line(
            f"\n{request.param.__name__} {started.capabilities['browserVersion']}"
        )
        yield started


@pytest.fixture
def server(site):
    """A new port is a new origin, so each test starts with empty storage."""
    with serve(site) as running:
        yield running
    # Firefox may guess at an icon for the host, outside the book.
    assert {path for path, status in running.log if status == 404} <= {"/favicon.ico"}


@pytest.fixture
def reader(driver, server):
    yield Reader(driver, server.url)
    driver.get("about:blank")
