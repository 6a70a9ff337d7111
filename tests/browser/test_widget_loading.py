"""Widgets before Python is ready, and where it cannot start."""

import json
import threading

from playwright.sync_api import expect

from chapter_code.grid.gridworld import Gridworld
from site_build.kit.serve import TARGET
from site_build.kit.state import encode
from tests.browser.server import refuse
from tests.browser.widgets import Driver, python_workers, widget_pages

RUNTIME = "/textbook/python/"


def hold_python(server):
    """The runtime's files wait until the event that this gives is set."""
    release = threading.Event()
    server.hook = lambda request: RUNTIME in request.path and not release.wait(60)
    return release


def test_python_waits_for_the_reader_and_recorded_replies_do_not_wait_for_python(page, server):
    release = hold_python(server)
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


def test_a_link_says_that_it_is_loading(page, server):
    release = hold_python(server)
    page.goto(f"{server.url}widgets/gridworld.html#{encode(Gridworld(slip=0.37))}")
    grid = Driver(page, "gridworld")
    expect(grid.root).to_contain_text("Loading the shared state…")
    release.set()
    grid.expect_native("slip=0.37")


def test_a_failed_load_keeps_the_view_and_the_clicks_until_a_retry(page, server):
    server.hook = refuse(RUNTIME)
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
