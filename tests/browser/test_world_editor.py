"""The world editor on the built chapter: painting, taking a world away, and keeping it."""

import re

import pytest
from playwright.sync_api import expect

from tests.books import python
from tests.browser.server import refuse, serve
from tests.browser.stand_in import native_worker
from tests.browser.widgets import Editor, python_workers

# What an early edition stored. Its `retired` field is gone, and its `gamma` is out of range.
FROZEN_KEY = '["textbook","Dynamic programming","/course/dp/","widget-world-editor"]'
FROZEN_RECORD = (
    '{"version":1,"state":"1.eyJjZWxscyI6IlMuUFxuLi5HIiwiY29zdCI6MC4yNSwiZ2FtbWEiOjIsInJldGlyZWQiOjF9",'
    '"waiting":[["slip","0.1"],["retired","1"]]}'
)
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""


@pytest.fixture
def editor(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    return Editor(page, server.url + "workshop/")


def test_painting_by_mouse_and_keys_and_the_download(editor, tmp_path):
    turns = editor.root.get_by_role("group", name="Turns").get_by_role("button")
    expect(turns).to_have_text(["0.267", "0.297", "0.385"])
    assert not python_workers(editor.page)
    editor.drag((0.1, 0.1), (0.6, 0.1))
    expect(editor.status).to_contain_text("The goal cannot be reached")
    editor.settle()
    editor.click("Undo")
    expect(editor.text).to_have_value("...G\n.#.P\nS...")
    for key in ("ArrowDown", "ArrowRight", "p"):
        editor.board.press(key)
    editor.slide("Step cost", 0.11)
    editor.slide("Slip", 0.123)
    editor.slide("Discount", 0.95)
    keys = "press=ArrowDown", "press=ArrowRight", "press=p"
    editor.expect_native(*keys, "cost=0.11", "slip=0.123", "gamma=0.95")
    expect(editor.root.get_by_role("table").get_by_role("cell", name="pit")).to_have_count(2)

    with editor.page.expect_download() as download:
        editor.click("Download script")
    download.value.save_as(tmp_path / "gridworld_dp.py")
    printed = python(tmp_path, "gridworld_dp.py").stdout.rpartition("Values")[2]
    shown = editor.board.locator(".tb-values text").all_text_contents()
    assert re.findall(r"−?\d\.\d\d", printed.replace("-", "−")) == shown
    editor.click("Copy layout")
    expect(editor.notice).to_contain_text("copied")
    assert editor.page.evaluate("navigator.clipboard.readText()") == "...G\n.P.P\nS...\n"

    editor.root.get_by_role("combobox").select_option("Rooms")
    editor.click("Find where the best policy changes")
    expect(editor.button("Stop")).to_be_visible()
    editor.drag((0.01, 0.01), (0.01, 0.5), (0.99, 0.5))
    editor.settle()
    rows = editor.text.input_value().split()
    assert [row[0] for row in rows[:15]] == ["P"] * 15 and "P" * 30 in rows[14:16]


@pytest.mark.native_python
def test_a_finger_paints_on_a_dark_phone_with_storage_blocked(new_page, server):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    page.add_init_script(BLOCK_STORAGE)
    editor = Editor(page, server.url + "widgets/world-editor.html")
    editor.root.get_by_role("radio", name="Pit").tap()
    start, end = editor.points((0.1, 0.1), (0.4, 0.1))
    touch = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(editor.text).to_have_value("PP.G\n.#.P\nS...")
    assert page.evaluate("[document.documentElement.scrollWidth, scrollY]") == [360, 0]
    expect(editor.notice).to_contain_text("not saving your work")
    editor.settle()
    page.reload()
    expect(editor.text).to_have_value("PP.G\n.#.P\nS...")


@pytest.mark.native_python
def test_nothing_is_lost_to_a_reload_a_second_tab_or_a_friends_link(editor, server):
    server.hook = refuse("worker.js")
    editor.text.fill("S.G\n.")
    expect(editor.button("Retry")).to_be_visible()
    server.hook = None
    editor.page.reload()
    editor.settle()
    editor.drag((0.1, 0.1))
    expect(editor.root).to_contain_text("Row 2, column 2")
    friends_link = editor.link()
    expect(editor.text).to_have_value("S.G\n.")
    editor.text.fill(too_long := "." * 20_001)
    editor.drag((0.4, 0.1))
    editor.settle()
    expect(editor.text).to_have_value(too_long)
    editor.text.fill("S.G")

    other = Editor(editor.page.context.new_page(), editor.link())
    expect(other.text).to_have_value("S.G")
    other.text.fill("S..G")
    expect(editor.text).to_have_value("S..G")
    other.page.goto(friends_link)
    expect(other.text).to_have_value("S.G\n.")
    other.text.fill("GS")
    other.settle()
    other.page.reload()
    expect(other.text).to_have_value("GS")
    expect(editor.text).to_have_value("S..G")

    menu = editor.root.get_by_role("combobox")
    menu.select_option("Bridge")
    editor.settle()
    editor.page.reload()
    expect(menu).to_have_value("Bridge")
    menu.select_option("Your own")
    expect(editor.text).to_have_value("S..G")


def test_an_old_record_is_read_and_another_book_on_the_origin_ignores_it(page, site, tmp_path):
    for book in ("dp", "other"):
        (tmp_path / book).symlink_to(site)
    with serve(tmp_path, "/course/") as server:
        server.worker = native_worker
        other = Editor(page, server.url + "other/workshop/")
        page.evaluate("pair => localStorage.setItem(...pair)", [FROZEN_KEY, FROZEN_RECORD])
        page.reload()
        expect(other.root).to_have_attribute("data-python", "idle")
        editor = Editor(page, server.url + "dp/workshop/")
        expect(editor.text).to_have_value("S.P\n..G")
        editor.expect_native("text=S.P\n..G", "cost=0.25", "slip=0.1")
        page.reload()
        editor.expect_native("text=S.P\n..G", "cost=0.25", "slip=0.1")
