"""Drives a widget as a reader would, and compares it with native Python."""

import html
import json
import re
from importlib import import_module

from playwright.sync_api import expect

from site_build.jobs.node import WEB
from site_build.kit.serve import WORK, answer
from site_build.kit.state import decode

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
BUSY = ":scope[data-waiting], :scope[data-working], [data-running]"
# The buttons that take one action, and are not Undo or Reset.
ONE_STEP = "button[data-action]:not([data-runs], [data-arg], [aria-disabled=true], .tb-history *)"
# What a widget shows and what some HTML would show, in a form that can be compared.
DESCRIBE_BOTH = """(root, html) => {
  const native = Object.assign(document.createElement("div"), {innerHTML: html});
  const describe = (panel) => [...panel.querySelectorAll(".tb-view *, .tb-status")].map(
    (e) => [e.localName, e.getAttribute("d"), e.children.length || e.textContent]);
  return [root, native].map(describe);
}"""


def widget_pages(site):
    """The own page of each widget of a built site, with what that page tells the script."""
    for file in sorted(site.glob("widgets/*.html")):
        setup = re.search(r'data-setup="([^"]*)"', file.read_text("utf-8"))[1]
        yield file, json.loads(html.unescape(setup))


def site_pages(site, holding=""):
    """The path of each page of a built site, or of those whose HTML holds some text."""
    files = [file for file in sorted(site.rglob("*.html")) if holding in file.read_text("utf-8")]
    assert files, f"no page holds {holding}"
    return [file.relative_to(site).as_posix() for file in files]


def chapter_pages(site, holding=""):
    return [path for path in site_pages(site, holding) if not path.startswith("widgets/")]


def widget_class(setup):
    module, _, name = setup["widget"].partition(":")
    return getattr(import_module(module), name)


def native_html(setup, events):
    """What native Python shows after events such as "slip=0.3" and "solve"."""
    kind, start = widget_class(setup), setup["state"]
    reply = {"state": start}
    for event in events:
        name, _, value = event.partition("=")
        reply = answer(kind, start, reply["state"], name, value)
    while "working" in reply:
        reply = answer(kind, start, reply["state"], WORK, "")
    return reply["html"]


def python_workers(page):
    return [worker for worker in page.workers if "/textbook/" in worker.url]


def violations(element):
    """What axe-core finds against WCAG 2.2 AA in an element."""
    if not element.page.evaluate("'axe' in window"):
        element.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    run = "async (root, options) => (await axe.run(root, options)).violations"
    found = element.evaluate(run, options)
    return [(v["id"], node["html"]) for v in found for node in v["nodes"]]


class Driver:
    """A widget of a page or a frame: the first of its name, or the one that `nth` counts to."""

    def __init__(self, page, name, nth=0):
        self.root = page.locator(f'[data-widget="{name}"]').nth(nth)
        self.status = self.root.locator(".tb-status")
        self.notice = self.root.locator(".tb-notice")
        self.setup = json.loads(self.root.get_attribute("data-setup"))

    def start(self):
        """Hover, and wait for Python."""
        self.root.hover()
        expect(self.root).to_have_attribute("data-python", "ready")
        return self

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def slider(self, label):
        return self.root.get_by_role("slider", name=label)

    def click(self, label, times=1):
        """A real click, then any others at once, as by an impatient reader."""
        self.button(label).click()
        if times > 1:
            self.button(label).evaluate("(button, n) => { while (--n) button.click() }", times)

    def slide(self, label, *values):
        """One drag through the values."""
        self.slider(label).evaluate(
            """async (slider, values) => {
              for (const value of values) {
                slider.value = value;
                slider.dispatchEvent(new Event("input", {bubbles: true}));
                await new Promise(setTimeout);
              }
              slider.dispatchEvent(new Event("change", {bubbles: true}));
            }""",
            values,
        )

    def choose(self, caption):
        self.root.get_by_role("radio", name=caption, exact=True).check()
        self.settle()

    def settle(self):
        """Wait until every event is answered and no run or work is going on."""
        expect(self.root.locator(BUSY)).to_have_count(0)

    def link(self):
        self.settle()
        return self.root.locator("[data-tool=page]").evaluate("link => link.href")

    def widget(self):
        """A native widget in the state that the page shows."""
        state = self.link().partition("#")[2] or self.setup["state"]
        return decode(widget_class(self.setup), state)

    def expect_native(self, *events):
        """The page shows what native Python does after events such as "slip=0.3" and "solve"."""
        native = native_html(self.setup, events)
        self.settle()
        shown, native = self.root.evaluate(DESCRIBE_BOTH, native)
        assert shown == native

    def violations(self):
        return violations(self.root)


class Editor(Driver):
    def __init__(self, page, address=None):
        if address:
            page.goto(address)
        super().__init__(page, "world-editor")
        self.page = page
        self.board = self.root.get_by_role("application")
        self.text = self.root.get_by_role("textbox", name="Layout")

    def points(self, *shares):
        self.board.evaluate("board => board.scrollIntoView({block: 'center'})")
        box = self.board.bounding_box()
        return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]

    def drag(self, *shares):
        first, *rest = self.points(*shares)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=15)
        self.page.mouse.up()
