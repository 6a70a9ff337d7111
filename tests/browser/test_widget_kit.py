"""The generic script, on a widget that uses all of the kit.

Native Python stands in for the worker here, so that a test decides when it is ready.
"""

import pytest
from playwright.sync_api import expect

from site_build.kit.serve import respond
from site_build.web.bundle import web_bundle
from site_build.widgets.markup import widget_html
from site_build.widgets.page import widget_page
from site_build.widgets.prepare import prepare_widget
from tests.browser.server import serve
from tests.browser.stand_in import stand_in_script
from tests.browser.widgets import Driver


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    prepared = prepare_widget("tests.site_build.widgets.sample", "sketch-pad", {"mode": "write"})
    widget = widget_html(
        "sketch-pad", prepared, element_id="w", replies_url="r.json", page_url="./"
    )
    bundle = web_bundle()
    css = bundle.files[bundle.stylesheet].read_text("utf-8")
    head = f'<style>{css}</style><script src="main.js" defer></script>'
    html = widget_page(
        title="Sketch", widget=widget, head=head, textbook="", back_url="./", back_label="Back"
    )
    (folder / "index.html").write_text(html, "utf-8")
    (folder / "r.json").write_text(prepared["replies"], "utf-8")
    (folder / "main.js").write_bytes(stand_in_script())
    with serve(folder) as server:
        yield server.url


@pytest.fixture
def cold(new_page, url):
    page = new_page(viewport={"width": 900, "height": 1000}, has_touch=True)
    page.expose_function("respond", respond)
    page.goto(url)
    return Driver(page, "sketch-pad")


@pytest.fixture
def page(cold):
    return cold.root.page


@pytest.fixture
def sketch(cold, page):
    page.evaluate("python.become('ready')")
    return cold


def test_the_hand_over_loses_and_repeats_nothing(cold, page):
    cold.click("Add", 2)
    expect(cold.status).to_contain_text("Count 2,")
    cold.slide("Level", 0.1, 0.2, 0.33)
    for label in ("Double", "Add", "Add", "Undo", "Double"):
        cold.click(label)
    expect(cold.root).to_contain_text("6 waiting")
    expect(cold.root.get_by_role("progressbar")).to_be_visible()
    expect(cold.status).to_contain_text("Count 2, level 0.5")
    page.evaluate("python.become('ready')")
    cold.expect_native("add", "add", "level=0.33", "double", "add", "double")


def test_a_late_reply_leaves_typing_and_dragging_alone(sketch, page):
    page.evaluate("python.hold()")
    sketch.slide("Level", 0.11, 0.12, 0.77)
    note = sketch.root.get_by_label("Note")
    note.press_sequentially("<b>nps</b>")
    page.evaluate("""() => {
      window.seen = new Set();
      const level = document.querySelector("[data-field=level]");
      const note = document.querySelector("[data-field=note]");
      new MutationObserver(() => seen.add(level.value + note.value))
        .observe(document.body, {subtree: true, characterData: true, attributes: true});
      python.release();
    }""")
    expect(sketch.root.locator(".note")).to_have_text("<b>nps</b>")
    assert page.evaluate("[...seen]") == ["0.77<b>nps</b>"]
    assert page.evaluate("python.answered") == 4  # The warm-up, two levels and one note.


def test_a_run_ends_by_itself_and_is_announced_and_undone_once(sketch, page):
    sketch.root.get_by_role("status").evaluate("""(region) => {
      window.heard = [];
      new MutationObserver(() => heard.push(region.textContent)).observe(region, {childList: true});
    }""")
    sketch.click("Run")
    expect(sketch.root.get_by_role("status")).to_contain_text("Count 8,")
    assert len(page.evaluate("heard")) == 1
    sketch.slide("Level", 0.6, 0.7, 0.8)
    sketch.click("Undo")
    expect(sketch.slider("Level")).to_have_value("0.5")
    assert sketch.widget().count == 8
    sketch.click("Undo")
    assert sketch.widget().count == 0
    expect(sketch.button("Undo")).to_be_disabled()


def test_pause(sketch, page):
    sketch.root.get_by_label("Goal").fill("1000")
    sketch.click("Run")
    expect(sketch.status).not_to_contain_text("Count 0,")
    sketch.button("Pause").click()
    paused = sketch.widget().count
    sketch.click("Add")
    page.wait_for_timeout(100)
    assert sketch.widget().count == paused + 1 < 1000


def test_undo_remembers_a_hundred_actions(sketch):
    sketch.click("Add", 130)
    sketch.click("Undo", 130)
    assert sketch.widget().count == 30


def test_every_kind_of_field(sketch):
    sketch.root.get_by_label("Locked").check()
    expect(sketch.button("Add")).to_be_disabled()
    sketch.root.get_by_role("combobox", name="Unit").select_option("km")
    sketch.slider("Tolerance").press("ArrowLeft")
    sketch.root.get_by_role("radio", name="Count").check()
    expect(sketch.button("Save")).to_have_count(0)
    goal = sketch.root.get_by_label("Goal")
    goal.fill("13")
    goal.press("Enter")
    expect(sketch.notice).to_have_text("That goal is unlucky.")
    expect(goal).to_have_value("8")
    widget = sketch.widget()
    assert (widget.locked, widget.unit, widget.tolerance) == (True, "km", 1e-6)
    sketch.click("Undo", 4)
    expect(sketch.root.get_by_role("radio", name="Write")).to_be_checked()
    expect(sketch.root.get_by_role("combobox", name="Unit")).to_have_value("m")
    expect(sketch.root.get_by_label("Locked")).not_to_be_checked()


def test_a_field_keeps_its_focus_when_others_come_and_go(sketch, page):
    sketch.root.get_by_label("Locked").press("Space")
    expect(sketch.slider("Level")).to_have_count(0)
    expect(sketch.root.get_by_label("Locked")).to_be_focused()


def test_a_stroke_is_whole_and_is_one_action(sketch, page):
    box = sketch.root.locator("[data-pad]").bounding_box()

    def move(column, row):
        page.mouse.move(
            *(box[k] + box["width"] * (n + 0.5) / 4 for k, n in (("x", column), ("y", row)))
        )

    page.evaluate("python.hold()")
    move(0, 0)
    page.mouse.down()
    for corner in ((3, 0), (3, 3), (-1, 3)):
        move(*corner)
    page.mouse.up()
    page.evaluate("python.release()")
    assert sketch.widget().cells == "####...#...#####"
    sketch.click("Undo")
    sketch.button("Cell 5").tap()
    assert sketch.widget().cells == ".....#.........."


def test_the_keyboard_reaches_every_cell_through_one_tab_stop(sketch, page):
    sketch.root.locator("[data-keys]").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Space", "x", "Tab"):
        page.keyboard.press(key)
    widget = sketch.widget()
    assert (widget.cells, widget.note) == (".....##.........", "x on 6")
    expect(sketch.button("Add")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(sketch.button("Cell 6")).to_be_focused()


def test_download_and_copy(sketch, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sketch.root.get_by_label("Note").fill("γ = 1\n")
    with page.expect_download() as saved:
        sketch.click("Save")
    assert saved.value.suggested_filename == "note.txt"
    assert saved.value.path().read_text("utf-8") == "γ = 1\n"
    sketch.click("Copy note")
    expect(sketch.notice).to_have_text("Text copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "γ = 1\n"


def test_without_a_clipboard_the_text_is_shown(sketch, page):
    page.evaluate("delete Navigator.prototype.clipboard")
    sketch.click("Add")
    link = sketch.link()
    sketch.click("Copy link")
    expect(sketch.root.get_by_label("Text to copy")).to_have_value(link)


def test_an_exception_changes_nothing_and_the_widget_goes_on(sketch, page):
    sketch.click("Add")
    page.evaluate("() => { respond = () => Promise.reject(Error('Traceback\\nKeyError: 1')) }")
    sketch.slide("Level", 0.99)
    expect(sketch.notice).to_contain_text("nothing has changed. KeyError: 1")
    expect(sketch.slider("Level")).to_have_value("0.5")
    sketch.click("Add")
    assert sketch.widget().count == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_control_is_accessible_on_a_phone(sketch, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 360, "height": 740})
    sketch.click("Add")
    assert sketch.violations() == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
