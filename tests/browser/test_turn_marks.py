"""The marks on the world editor's slip strip."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Driver


@pytest.mark.native_python
def test_a_mark_answers_the_mouse_a_finger_and_the_keys(new_page, server):
    page = new_page(has_touch=True, viewport={"width": 360, "height": 800})
    page.goto(server.url + "widgets/world-editor.html")
    editor = Driver(page, "world-editor")
    strip = editor.root.locator(".tb-strip")

    def drawn_at(slip):
        strip.scroll_into_view_if_needed()
        box = strip.bounding_box()
        return box["x"] + box["width"] * slip / 0.5, box["y"] + box["height"] / 2

    def expect_slip(slip):
        expect(editor.slider("Slip")).to_have_value(slip)
        expect(editor.root.locator(".tb-board .tb-ring")).to_have_count(1)

    page.mouse.click(*drawn_at(0.267))
    expect_slip("0.267")
    page.touchscreen.tap(*drawn_at(0.4))
    expect_slip("0.385")
    editor.slider("Slip").focus()
    for key in ("Tab", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect_slip("0.297")
    assert editor.violations() == []
