"""A widget has one state, whatever happens while Python loads."""

import json
import random

import pytest
from playwright.sync_api import expect

from site_build.kit.serve import OPEN_LINK, answer
from site_build.kit.state import decode
from tests.browser.stand_in import become, stand_in_script, use_stand_in
from tests.browser.widgets import Driver, Editor, widget_class

EDITOR = "widgets/world-editor.html"
KEY = '["textbook","Dynamic programming","/course/dp/","widget-world-editor%s"]'
FILL_STORAGE = """() => { for (let size = 2 ** 23, n = 0; size >= 1; n++) {
  try { localStorage[n] = "x".repeat(size) } catch { size /= 2 }
} }"""


@pytest.fixture
def page(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    use_stand_in(page.context)
    return page


def ready(widget):
    become(widget.root.page, "ready")
    widget.settle()
    return widget


def clipboard(widget):
    expect(widget.notice).to_contain_text("copied.")
    return widget.root.page.evaluate("navigator.clipboard.readText()")


def stored_worlds(page):
    """The layout in each record, as a link to it would show it."""
    setup = Editor(page).setup
    states = [json.loads(text)["state"] for text in page.evaluate("Object.values(localStorage)")]
    links = [answer(widget_class(setup), "", "", OPEN_LINK, state)["state"] for state in states]
    return sorted(decode(widget_class(setup), link).cells for link in links)


class Student:
    """Uses the world editor at random, and has native Python follow the same actions."""

    def __init__(self, editor, seed):
        self.editor, self.page, self.random = editor, editor.page, random.Random(seed)
        self.kind, self.start = widget_class(editor.setup), editor.setup["state"]
        self.reply = answer(self.kind, self.start, self.start, ":show", "")
        self.undos, self.last_slider = [], None

    def follow(self, name, value=""):
        before = self.reply
        self.reply = answer(self.kind, self.start, before["state"], name, str(value))
        if self.reply["saved"] != before["saved"]:
            self.undos.append(before)

    def can_act(self):
        """A student waits for their own work to show, and a click before that does nothing."""
        if self.editor.root.get_attribute("data-opening") is not None:
            self.editor.drag((0.1, 0.1))
            ready(self.editor)

    def paint(self):
        self.can_act()
        brush = self.random.choice(["wall", "pit", "floor"])
        # The tool on show may be out of date, so this goes by way of another.
        for name in "goal", brush:
            self.editor.root.get_by_role("radio", name=name).check()
        point = self.random.choice([0.13, 0.38, 0.63]), self.random.choice([0.13, 0.53])
        self.editor.drag(point)
        self.follow("brush", brush)
        self.follow("paint", "down {},{}".format(*point))
        self.last_slider = None

    def slide(self):
        self.can_act()
        sliders = {"slip": "Slip", "cost": "Step cost"}
        name = self.random.choice([name for name in sliders if name != self.last_slider])
        self.editor.slide(sliders[name], value := self.random.randint(1, 49) / 100)
        self.follow(name, value)
        self.last_slider = name

    def reset(self):
        self.can_act()
        self.editor.click("Reset")
        self.follow("reset")

    def undo(self):
        if self.undos:
            self.editor.board.press("ControlOrMeta+z")
            self.reply = self.undos.pop()

    def reload(self):
        self.page.reload()
        self.undos = []

    def python_fails(self):
        become(self.page, "failed")

    def python_arrives(self):
        become(self.page, "ready")

    def share(self):
        """Copies the link, and goes on working from it."""
        self.editor.click("Copy link")
        ready(self.editor)
        link = clipboard(self.editor)
        assert link.partition("#")[2] == self.reply["link"]
        self.page.goto("about:blank")
        self.page.goto(link)
        self.undos = []


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_actions_reloads_links_and_failures_ends_where_native_python_does(
    page, server, seed
):
    student = Student(Editor(page, server.url + EDITOR), seed)
    weights = {"paint": 5, "slide": 4, "undo": 3, "reset": 1, "reload": 3, "share": 1}
    weights |= {"python_fails": 3, "python_arrives": 1}
    for step in student.random.choices(list(weights), list(weights.values()), k=30):
        print(step)
        getattr(student, step)()
    student.share()
    shown, native = ready(student.editor).widget(), decode(student.kind, student.reply["link"])
    assert student.editor.text.input_value() == native.text
    assert shown.world == native.world


def test_links_wait_for_python_and_the_reading_does_not(page, server):
    page.goto(server.url + "widgets/certificate.html?embed=1")
    widget = Driver(page, "certificate")
    page.route("**/replies/*", lambda route: route.abort())
    for tool in "Copy link", "Embed":
        page.goto("about:blank")
        page.goto(server.url + "widgets/certificate.html?embed=1")
        widget.slide("Threshold", 0)
        theta = widget_class(widget.setup).theta
        expect(widget.root.locator(".tb-reading").first).to_have_text(theta.show(theta.values[0]))
        widget.click(tool)
        expect(widget.notice).to_contain_text("once Python has caught up")
        assert ready(widget).link().partition("#")[2] in clipboard(widget)
        assert widget.widget().theta == theta.values[0]
    become(page, "loading")
    widget.slide("Threshold", 1)
    widget.root.get_by_role("link", name="Full screen").click()
    with page.expect_navigation(url=lambda url: "embed" not in url):
        become(page, "ready")
    assert ready(widget).widget().theta == theta.values[1]


def test_five_arrows_outlast_a_reload_and_no_click_edits_a_hidden_board(page, server):
    page.route("**/replies/*", lambda route: route.abort())
    page.goto(server.url + "widgets/beat-the-ice.html")
    ice, cells = Driver(page, "beat-the-ice"), (0, 1, 2, 4, 4)
    for cell in cells:
        ice.root.locator(f'[data-arg="{cell}"]').click()
    for _ in range(2):
        page.reload()
        expect(ice.root).to_contain_text("Loading your saved work")
        ice.root.locator('[data-arg="8"]').click(force=True)
    ready(ice).expect_native(*(f"turn={cell}" for cell in cells))


def test_controls_that_are_used_before_the_script_arrives_count(page, server):
    held = []
    page.route("**/main.js", lambda route: held.append(route))
    page.goto(server.url + EDITOR, wait_until="commit")
    editor = Editor(page)
    editor.root.get_by_role("radio", name="Pit").check()
    editor.drag((0.4, 0.1))
    editor.slide("Slip", 0.3, 0.35)
    editor.root.get_by_role("spinbutton", name="Rows").press("Enter")
    held[0].fulfill(body=stand_in_script(), content_type="text/javascript")
    expect(editor.root.locator(".tb-slider:has([data-field=slip])")).to_contain_text("0.35")
    ready(editor).expect_native("brush=pit", "paint=down 0.4,0.1", "slip=0.35")


def test_work_on_a_link_is_kept_and_the_link_still_shows_its_own_world(page, server):
    editor = ready(Editor(page, server.url + EDITOR))
    blank = editor.link()
    editor.text.fill("S.G")
    link = editor.link()
    editor.click("Keep a copy")
    editor.text.fill("SG")
    editor.settle()
    for point in (0.5, 0.1), (0.9, 0.1):
        page.goto(link)
        expect(editor.text).to_have_value("S.G")
        editor.drag(point)
        editor.settle()
    page.reload()
    expect(ready(editor).text).to_have_value("S.#")
    page.goto(blank)
    expect(editor.text).to_have_value("...G\n.#.P\nS...")
    assert stored_worlds(page) == ["S#G", "S.#", "S.G", "SG"]

    keys = page.evaluate("Object.keys(localStorage)")
    copy = next(json.loads(key)[-1].partition("/")[2] for key in keys if "editor/" in key)
    other = Editor(page.context.new_page(), f"{server.url}{EDITOR}#saved={copy}")
    assert ready(other).text.input_value() in ("S#G", "S.#", "S.G")
    other.page.goto(f"{server.url}{EDITOR}#saved=elsewhere")
    expect(other.notice).to_contain_text("not in this browser")


@pytest.mark.native_python
def test_my_work_shows_a_drawing_and_its_copy_and_opens_them(new_page, server):
    page = new_page()
    page.goto(server.url + "widgets/beat-the-ice.html")
    ice = Driver(page, "beat-the-ice")
    ice.root.locator('[data-arg="0"]').click()
    ice.click("Keep a copy")
    expect(ice.notice).to_have_text("A copy is kept in My work.")
    ice.click("Optimal arrows")
    ice.settle()
    page.get_by_role("link", name="My work").click()
    drawings = page.locator(".tb-work pre")
    expect(drawings).to_contain_text(["< ^ < ^ < H < H", "< > v < v H v H"])
    page.locator("a[href*='#saved=']").click()
    ice.expect_native("turn=0")
    expect(ice.notice).to_contain_text("working on a copy")


def test_an_earlier_releases_work_on_a_link_is_taken_up(page, server):
    editor = ready(Editor(page, server.url + EDITOR))
    link = "1.eyJjZWxscyI6IlNHIn0"  # The world "SG".
    record = {"version": 1, "state": link, "waiting": [["text", "S..G"]]}
    page.evaluate("pair => sessionStorage.setItem(...pair)", [KEY % f"#{link}", json.dumps(record)])
    page.goto(f"{server.url}{EDITOR}#{link}")
    expect(editor.text).to_have_value("S..G")
    assert stored_worlds(page) == ["S..G"]


def test_saved_work_that_cannot_be_opened_is_not_written_over(page, server):
    editor = Editor(page, server.url + EDITOR)
    record = json.dumps({"version": 1, "state": "1.cut", "waiting": [["download", ""], 5]})
    page.evaluate("pair => localStorage.setItem(...pair)", [KEY % "", record])
    page.on("download", lambda _: pytest.fail("A saved record started a download."))
    page.reload()
    ready(editor).text.fill("SG")
    editor.settle()
    assert sum('"1.cut"' in text for text in page.evaluate("Object.values(localStorage)")) == 1


def test_the_reader_is_told_of_full_storage(page, server):
    editor = ready(Editor(page, server.url + EDITOR))
    page.evaluate(FILL_STORAGE)
    editor.drag((0.1, 0.1))
    expect(editor.notice).to_contain_text("not saving your work")
    page.evaluate("localStorage.clear()")
    editor.drag((0.4, 0.1))
    expect(editor.notice).to_have_text("")


def test_control_z_is_undo_wherever_the_focus_is(page, server):
    editor = ready(Editor(page, server.url + EDITOR))
    rows = editor.root.get_by_role("spinbutton", name="Rows")
    rows.fill("4")
    rows.press("Tab")
    editor.text.fill("S..\n..G")
    for place in editor.board, editor.text, editor.status:
        editor.drag((0.5, 0.1), (0.9, 0.1))
        expect(editor.text).to_have_value("S##\n..G")
        if place is not editor.board:
            place.click()
        page.keyboard.press("ControlOrMeta+z")
        expect(editor.text).to_have_value("S..\n..G")


@pytest.mark.native_python
def test_full_screen_keeps_the_dark_scheme_and_the_changes_over_a_reload(new_page, server):
    page = new_page(color_scheme="light")
    page.goto(server.url + "planning/")
    page.locator("label[title*=dark i]:visible").click()
    corridor = Driver(page, "corridor")
    corridor.root.get_by_role("link", name="Full screen").click()
    page.wait_for_url("**/corridor.html*")
    corridor.click("Sweep once")
    corridor.settle()
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    corridor.expect_native("sweep")


@pytest.mark.parametrize("name", ["backup-lab", "world-editor"])
def test_an_embedded_widget_fills_its_frame_in_a_column_of_any_width(page, server, name):
    page.goto(f"{server.url}widgets/{name}.html")
    Driver(page, name).click("Embed")
    page.set_content(f"<main>{clipboard(Driver(page, name))}</main>")
    root = Driver(page.frame_locator("iframe"), name).root
    for width in 300, 450, 610, 800, 1100:
        page.locator("main").evaluate("(main, width) => main.style.width = `${width}px`", width)
        spare = page.locator("iframe").bounding_box()["height"] - root.bounding_box()["height"]
        assert 0 <= spare < 120, width
