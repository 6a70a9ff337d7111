"""Every page, before and after a reader uses all that is on it, against WCAG 2.2 AA."""

import os
import re

import pytest
from playwright.sync_api import expect

from site_build.cli import main
from tests.books import build_cleanly
from tests.browser.cells import Cell
from tests.browser.server import refuse, serve
from tests.browser.stand_in import native_worker
from tests.browser.widgets import ONE_STEP, Driver, chapter_pages, site_pages, violations

# Each look is a scheme and a width. The second of each pair doubles the time, so it is optional.
LOOKS = 2 if os.environ.get("EVERY_LOOK") else 1
BEFORE = [("default", 1280), ("slate", 1280)][:LOOKS]
AFTER = [("slate", 360), ("default", 360)][:LOOKS]
RECORD_MOTION = """window.motion = [];
for (const type of ["transitionrun", "animationstart"]) {
  addEventListener(type, (event) => motion.push(event.propertyName ?? event.animationName), true);
}"""
# A part that waits to be scrolled to is not laid out, and would hide its faults.
LAY_OUT_ALL = "* { content-visibility: visible !important }"
SET_SCHEME = """async (scheme) => {
  document.body.dataset.mdColorScheme = scheme;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


@pytest.fixture
def page(new_page):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(RECORD_MOTION)
    return page


def faults(page, looks):
    root = page.locator("html")
    for scheme, width in looks:
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate(SET_SCHEME, scheme)
        yield from ((scheme, width, *violation) for violation in violations(root))
        if root.evaluate("root => root.scrollWidth") > width:
            yield scheme, width, "scrolls sideways"
    yield from (("moves", name) for name in page.evaluate("motion.splice(0)"))


def use_widget(widget):
    """Its last choices, its first slider, a part of its picture and its first action."""
    before = widget.root.locator(".tb-panel").inner_html()
    controls = ["label:last-child > [type=radio]", "[type=range]", "[data-arg]", ONE_STEP]
    for selector, key in zip(controls, ["Space", "ArrowRight", "Enter", "Enter"], strict=True):
        for control in widget.root.locator(f":is({selector}):visible:not(:disabled)").all()[:1]:
            control.press(key)
            widget.settle()
    assert widget.root.locator(".tb-panel").inner_html() != before


def use_everything(page):
    widgets = page.locator("[data-widget]").evaluate_all("all => all.map((w) => w.dataset.widget)")
    for n, name in enumerate(widgets):
        use_widget(Driver(page, name, widgets[:n].count(name)))
    for form in page.locator("[data-answer]").all()[:1]:
        form.get_by_role("textbox").fill("123")
        form.get_by_role("textbox").press("Enter")
        expect(form).to_have_attribute("data-verdict", re.compile("."))
    for root in page.locator(".tb-exercise [data-cell]").all()[:1]:
        Cell(page, root.get_attribute("data-cell")).open().run()
    for switch in page.get_by_role("switch", name="checked numbers").all():
        switch.click()
        page.locator("[data-fact]:visible").first.click()
        page.get_by_role("button", name="Show the code").click()
        expect(page.locator(".tb-fact-code code").first).to_be_visible()
    page.locator("article details").evaluate_all("all => all.forEach((d) => { d.open = true })")


def audit(page, url, use):
    page.goto(url)
    page.add_style_tag(content=LAY_OUT_ALL)
    found = list(faults(page, BEFORE))
    use(page)
    page.evaluate("scrollTo(0, 0)")  # The header would cover whatever lies under it.
    return [*found, *faults(page, AFTER)]


def audit_all(page, server, paths, use=use_everything):
    return {path: found for path in paths if (found := audit(page, server.url + path, use))}


def test_every_page_of_the_chapter(page, site):
    with serve(site, "/") as server:
        with_exercises = chapter_pages(site, "tb-exercise")
        assert audit_all(page, server, with_exercises) == {}
        server.worker = native_worker
        others = [path for path in chapter_pages(site) if path not in with_exercises]
        assert audit_all(page, server, others) == {}


def test_every_widgets_own_page_even_when_python_fails(page, site, server):
    def fail(page):
        page.locator(".tb-widget").hover()
        expect(page.get_by_role("button", name="Retry")).to_be_visible()
        page.locator(f"{ONE_STEP}, .tb-history button").first.dispatch_event("click")

    server.hook = refuse("worker.js")
    assert audit_all(page, server, site_pages(site, 'class="tb-widget-page"'), fail) == {}


def test_a_new_book_in_the_themes_own_colours(page, tmp_path):
    main(["new", str(tmp_path / "book")])
    build_cleanly(tmp_path / "book")
    with serve(tmp_path / "book/site", "/") as server:
        assert audit_all(page, server, chapter_pages(server.folder)) == {}


def test_search_and_the_phones_menu_by_keyboard(page, server):
    page.goto(server.url + "guide/runtime/")
    page.get_by_role("textbox", name="Search").press_sequentially("backup")
    dialog = page.get_by_role("dialog", name="Search")
    expect(dialog.get_by_role("link").first).to_be_visible()
    assert list(faults(page, [("default", 1280), ("slate", 1280)])) == []

    page.set_viewport_size({"width": 360, "height": 800})
    page.reload()
    menu = page.locator(".md-sidebar--primary")
    for _ in range(12):
        if not menu.locator(":focus").count():
            page.keyboard.press("Tab")
    expect(menu.locator(":focus")).to_be_in_viewport()
    page.locator("article a:visible").first.focus()
    expect(menu).not_to_be_in_viewport()
