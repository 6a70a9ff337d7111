"""Widgets before Python is ready, and where it cannot start."""

import json
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from site_build.kit.serve import TARGET
from tests.browser.widgets import Driver, python_workers, widget_pages


def is_runtime(path):
    return "/textbook/python/" in path


def test_python_waits_for_the_reader_and_recorded_replies_do_not_wait_for_python(page, server):
    release = threading.Event()
    server.hook = lambda request: is_runtime(request.path) and not release.wait(60)
    page.goto(server.url + "planning/", wait_until="networkidle")
    grid = Driver(page, "gridworld")
    grid.root.scroll_into_view_if_needed()
    expect(grid.root).to_have_attribute("data-python", "idle")
    assert not python_workers(page)

    grid.click("Sweep once", 2)
    expect(grid.status).to_contain_text("Sweep 2:")
    grid.slide("Slip", 0.37)
    grid.click("Sweep once", 3)
    expect(grid.root).to_contain_text("4 waiting")
    expect(grid.root).to_have_attribute("data-python", "loading")
    release.set()
    grid.expect_native("slip=0.37", "sweep", "sweep", "sweep")


def test_a_failed_load_keeps_the_view_and_the_clicks_until_a_retry(page, server):
    server.hook = lambda request: is_runtime(request.path) and not request.send_error(404)
    page.goto(server.url + "planning/")
    grid = Driver(page, "gridworld")
    grid.slide("Slip", 0.37)
    grid.click("Solve")
    expect(grid.root).to_have_attribute("data-python", "failed")
    expect(grid.notice).to_contain_text("404")
    expect(grid.root.locator(".tb-values text")).to_have_text(["0.00"] * 9)
    server.hook = None
    grid.button("Retry").click()
    grid.expect_native("slip=0.37", "solve")
    expect(grid.button("Retry")).to_be_hidden()


def test_with_javascript_off_the_first_view_shows(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto(server.url + "planning/")
    grid = Driver(page, "gridworld")
    expect(grid.root.locator(".tb-grid")).to_be_visible()
    expect(grid.root.locator("noscript span")).to_be_visible()


@pytest.mark.parametrize("missing", ["server", "WebAssembly"])
def test_a_widget_says_what_is_missing(page, site, server, missing):
    if missing == "server":
        page.goto((site / "planning/index.html").as_uri())
    else:
        page.add_init_script("delete globalThis.WebAssembly")
        page.goto(server.url + "planning/")
    grid = Driver(page, "gridworld")
    grid.root.hover()
    expect(grid.notice).to_contain_text(missing)
    expect(grid.root.locator(".tb-grid")).to_be_visible()


def test_after_instant_navigation_one_click_is_one_step(page, site, server, tmp_path):
    server.folder = shutil.copytree(site, tmp_path / "site")
    pages = ["", "planning/"]
    for name in pages:
        file = server.folder / name / "index.html"
        html = re.sub(r'"features": \[', r'\g<0>"navigation.instant", ', file.read_text("utf-8"))
        file.write_text(html, "utf-8")
    entries = "".join(f"<url><loc>{server.url}{name}</loc></url>" for name in pages)
    (server.folder / "sitemap.xml").write_text(f"<urlset>{entries}</urlset>", "utf-8")

    page.goto(server.url + "planning/", wait_until="networkidle")
    page.evaluate("window.sameDocument = true")
    Driver(page, "gridworld").start().click("Run")
    page.locator(".md-header .md-logo").click()
    expect(page.locator("[data-widget=gridworld]")).to_have_count(0)
    page.go_back()
    grid = Driver(page, "gridworld")
    grid.click("Sweep once")
    grid.expect_native("sweep")
    assert page.evaluate("window.sameDocument") and len(python_workers(page)) == 1


def recordings(site):
    """For each widget of the site, its recorded requests and the replies to them."""
    for file, setup in widget_pages(site):
        recording = json.loads((file.parent / setup["replies"]).read_bytes())
        for state, replies in recording["replies"].items():
            for key, reply in replies.items():
                name, _, value = key.partition("=")
                request = {"widget": setup["widget"], "start": setup["state"], "state": state}
                request |= {"name": name, "value": value}
                yield json.dumps(request), reply | {"html": recording["views"][reply["html"]]}


def test_every_recorded_reply_equals_the_live_one(page, site, server):
    recorded = list(recordings(site))
    assert len(recorded) > 100
    # Borrow the page's own Python, by catching it as it subscribes a widget.
    page.add_init_script("""
      const listen = EventTarget.prototype.addEventListener;
      EventTarget.prototype.addEventListener = function (...rest) {
        if (this?.call && this.stop) window.python = this;
        return listen.apply(this, rest);
      }""")
    page.goto(server.url + "widgets/gridworld.html")
    live = page.evaluate(
        "([target, all]) => Promise.all(all.map((request) => python.call(target, request)))",
        [TARGET, [request for request, _ in recorded]],
    )
    for (request, reply), text in zip(recorded, live, strict=True):
        assert json.loads(text) == reply, request
