"""On a phone, scrolling changes nothing and a drag drags."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.stand_in import become, use_stand_in
from tests.browser.widgets import Driver


class Phone(Driver):
    def __init__(self, page, server, name):
        page.goto(f"{server.url}widgets/{name}.html")
        page.add_style_tag(content="main { margin-block: 600px !important }")
        super().__init__(page, name)
        become(page, "ready")
        self.page, self.screen = page, page.context.new_cdp_session(page)

    def swipe(self, selector, share, by, hold=0):
        """Moves a finger from a point of an element. Gives whether the page scrolled."""
        element = self.root.locator(selector).first
        element.evaluate("element => element.scrollIntoView({block: 'center'})")
        box, before = element.bounding_box(), self.page.evaluate("scrollY")
        x, y = box["x"] + share[0] * box["width"], box["y"] + share[1] * box["height"]
        start = time.time()
        self.touch("touchStart", start, (x, y))
        for n in range(1, 9) if any(by) else ():
            self.touch("touchMove", start + hold + n / 50, (x + by[0] * n / 8, y + by[1] * n / 8))
        # A finger that rests before it lifts leaves the page still.
        self.touch("touchEnd", start + hold + (0.5 if any(by) else 0.05))
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return self.page.evaluate("scrollY") != before

    def touch(self, kind, seconds, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": fingers, "timestamp": seconds}
        self.screen.send("Input.dispatchTouchEvent", event)


@pytest.fixture
def phone(new_page, server):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    use_stand_in(page.context)
    return lambda name: Phone(page, server, name)


@pytest.mark.parametrize("name", ["world-editor", "certificate", "gambler", "contraction"])
def test_scrolling_from_a_drawing_or_a_slider_changes_nothing(phone, name):
    widget = phone(name)
    before = widget.link()
    for selector, share in ("[data-pad]", (0.8, 0.2)), ("[type=range]", (0.7, 0.5)):
        assert widget.swipe(selector, share, (12, -120)), selector
        assert widget.link() == before, selector


def test_a_finger_paints_by_a_tap_a_sideways_drag_or_a_hold(phone):
    editor = phone("world-editor")
    text = editor.root.get_by_role("textbox", name="Layout")
    editor.swipe("[data-pad]", (0.6, 0.9), (0, 0))
    expect(text).to_have_value("...G\n.#.P\nS.#.")
    assert not editor.swipe("[data-pad]", (0.1, 0.1), (80, 10))
    expect(text).to_have_value("##.G\n.#.P\nS.#.")
    assert not editor.swipe("[data-pad]", (0.6, 0.15), (0, 80), hold=0.45)
    expect(text).to_have_value("###G\n.##P\nS.#.")


def test_a_slider_follows_a_tap_and_a_sideways_drag(phone):
    gambler = phone("gambler")
    gambler.swipe("[type=range]", (0.9, 0.5), (0, 0))
    assert (tapped := gambler.widget().heads) > 0.7
    assert not gambler.swipe("[type=range]", (0.9, 0.5), (-120, 6))
    assert gambler.widget().heads < tapped - 0.2


@pytest.mark.parametrize("name", ["certificate", "contraction"])
def test_a_handle_is_dragged_up_and_the_page_stays_still(phone, name):
    widget = phone(name)
    field = {"certificate": "theta", "contraction": "tired"}[name]
    before = getattr(widget.widget(), field)
    assert not widget.swipe("[data-handle]", (0.5, 0.5), (0, -70))
    assert getattr(widget.widget(), field) > before
