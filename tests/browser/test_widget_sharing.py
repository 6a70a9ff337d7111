"""Links, a widget's own page, and frames on other sites."""

from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.server import serve
from tests.browser.widgets import Driver

pytestmark = pytest.mark.native_python

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture
def page(new_page):
    return new_page(permissions=CLIPBOARD, color_scheme="dark")


def copied(page, server, tool):
    page.goto(server.url + "planning/")
    grid = Driver(page, "gridworld")
    grid.slide("Slip", 0.2)
    grid.click("Solve")
    grid.settle()
    grid.click(tool)
    expect(grid.notice).to_contain_text("copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_link_restores_the_state_and_a_bad_one_gives_the_defaults(page, server):
    link = copied(page, server, "Copy link")
    address, _, state = link.partition("#")
    assert address == server.url + "widgets/gridworld.html"
    page.goto(link)
    grid = Driver(page, "gridworld")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    out_of_range = "1." + urlsafe_b64encode(b'{"slip":5}').decode().rstrip("=")
    for bad in (state[:-5], out_of_range, "1." + "A" * 100_000, "<img src=x>"):
        expect(grid.status).to_contain_text("Settled after 29 sweeps")
        expect(grid.slider("Slip")).to_have_value("0.2")
        page.goto(f"{address}#{bad}")
        expect(grid.notice).to_contain_text("This link could not be used")
        expect(grid.status).to_contain_text("No sweeps yet")
        expect(page.locator("img")).to_have_count(0)
        page.goto(link)
    page.locator("header a").click()
    expect(Driver(page, "gridworld").root).to_be_in_viewport()


def test_the_embed_snippet_works_on_another_site(page, server, tmp_path):
    snippet = copied(page, server, "Embed")
    assert f'src="{server.url}widgets/gridworld.html?embed=1#' in snippet
    (tmp_path / "index.html").write_text(f"<!doctype html><title>Blog</title>{snippet}", "utf-8")
    with serve(tmp_path, "/blog/") as blog:
        page.goto(blog.url)
        frame = page.frame_locator("iframe")
        grid = Driver(frame, "gridworld")
        expect(grid.status).to_contain_text("Settled after 29 sweeps")
        expect(frame.get_by_role("heading")).to_have_count(0)
        for width, slip in ((1280, 0.41), (360, 0.13)):
            page.set_viewport_size({"width": width, "height": 800})
            grid.slide("Slip", slip)
            grid.click("Reset")
            grid.click("Sweep once")
            grid.expect_native(f"slip={slip}", "sweep")
            assert frame.locator("html").evaluate("e => e.scrollWidth <= e.clientWidth")
        for width in (320, 360, 414, 479, 500, 540, 600, 768, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            spare = (
                page.locator("iframe").bounding_box()["height"] - grid.root.bounding_box()["height"]
            )
            assert 0 <= spare < 200, width
