"""Editing, saving and loading, in a book with no widget that is made of the guide's examples."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.books import REPOSITORY, TestBook, example_files
from tests.browser.cells import Cell
from tests.browser.server import refuse, serve
from tests.browser.widgets import python_workers

CONFIG = """
site_name: Savings
theme: {name: material, font: false, features: [navigation.instant, navigation.footer]}
site_url: URL
markdown_extensions: [pymdownx.superfences]
plugins: [search, textbook]
"""
NAME = "named/ten-years"
KEY = '["textbook","Savings","/course/dp/","named/ten-years"]'
# Frozen: every later version of the plugin must read this.
VERSION_1 = (
    '{"version":1,"code":"print(1)","original":"5c1f0e7a9b3d24c68e01","earlier":["print(0)"]}'
)
ORIGINAL = "from chapter_code.growth import balance\n\nround(balance(10), 2)"


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    book = TestBook(tmp_path_factory.mktemp("guide"))
    for name, text in example_files(REPOSITORY / "docs/guide/exercises.md").items():
        book.write(name, text)
    book.write("chapter_code/hello.py", "print('hello')")
    book.write("docs/script.md", "::: download hello.py\n:::")
    with serve(book.site) as running:
        book.write("mkdocs.yml", CONFIG.replace("URL", running.url))
        book.html()
        yield running


@pytest.fixture
def server(shared_server):
    shared_server.hook = None
    shared_server.log.clear()
    return shared_server


def open_cell(page, server):
    page.goto(f"{server.url}cell/")
    return Cell(page, NAME)


def go(page, title):
    page.locator(".md-nav--primary").get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_url(re.compile(f"/{title.lower()}/$"))


def test_the_guides_examples_run_across_instant_navigation_after_failed_loads(page, server):
    server.hook = refuse("/scripts/", "editor.js", "/book-")
    page.goto(f"{server.url}script/")
    script = Cell(page, "download/hello.py")
    script.start()
    expect(script.notice).to_have_text("The script could not be loaded.")
    server.hook = refuse("editor.js", "/book-")
    script.button("Retry").click()
    expect(script.status).to_contain_text("Python could not load book-")
    server.hook = refuse("editor.js")
    script.button("Retry").click()
    expect(script.root.get_by_role("progressbar")).to_be_visible()
    assert script.finished() == "hello\n"
    (worker,) = python_workers(page)

    go(page, "Cell")
    cell = Cell(page, NAME)
    expect(cell.output).to_have_text("1.63")
    cell.textbox.fill("print(6)")
    page.keyboard.type("\nprint(7)")
    expect(cell.notice).to_contain_text("The editor could not be loaded")
    assert cell.run() == "6\n7\n"
    server.hook = None
    cell.open().expect_code("print(6)\nprint(7)")

    go(page, "Listing")
    listing = Cell(page, "listing/listing.md/growth.interest")
    assert listing.run(listing.code().replace("RATE *", "2 * RATE *")) == f"{1.1**10:.2f}\n"
    go(page, "Exercise")
    exercise = Cell(page, "exercise/doubling_time")
    exercise.run("doubling_time = lambda factor: 15")
    expect(exercise.root.locator(".tb-failed")).to_contain_text("After 15 years it is only 2.08.")
    assert python_workers(page) == [worker]

    exercise.start("while True: pass")
    with worker.expect_event("close"):
        go(page, "Cell")
    cell.expect_code("print(6)\nprint(7)")


def test_the_keyboard_passes_through_edits_and_escapes(page, server):
    cell = open_cell(page, server)
    cell.textbox.focus()
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    page.keyboard.type("nps/")
    page.keyboard.press("Tab")
    assert not [path for path, _ in server.log if "editor" in path]
    page.keyboard.press("Enter")
    expect(cell.root.locator(".cm-content")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if nps / 1:\n.,f")
    page.keyboard.press("Tab")
    cell.expect_code("if nps / 1:\n        .,f")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    cell.textbox.press("ControlOrMeta+Enter")
    expect(cell.button("Stop")).to_be_visible()
    cell.expect_code("if nps / 1:\n        .,f")
    assert page.url.endswith("/cell/")


def test_print_and_a_page_without_javascript_show_the_code(new_page, server):
    page = new_page()
    cell = open_cell(page, server).write("\n".join(f"line_{n} = {n}" for n in range(300)))
    page.emulate_media(media="print")
    assert "line_299 = 299" in cell.root.inner_text()
    expect(cell.button("Run")).to_be_hidden()
    plain = open_cell(new_page(java_script_enabled=False), server)
    assert ORIGINAL in plain.root.inner_text()
    expect(plain.output).to_have_text("1.63")


def test_an_edit_survives_a_reload_and_reset_can_be_undone(page, server):
    cell = open_cell(page, server).write("print('<b>mine</b>')")
    page.goto(f"{server.url}cell/?code=print(9)#print(9)")
    cell.expect_code("print('<b>mine</b>')")
    expect(cell.notice).to_be_empty()
    cell.button("Reset").click()
    cell.expect_code(ORIGINAL)
    expect(cell.button("Undo reset")).to_be_focused()
    page.reload()
    cell.expect_code(ORIGINAL)
    cell.button("Undo reset").click()
    cell.expect_code("print('<b>mine</b>')")
    saved = json.loads(page.evaluate("key => localStorage[key]", KEY))
    assert saved.keys() >= json.loads(VERSION_1).keys()
    assert not python_workers(page)


def test_a_version_1_record_from_an_older_deployment_is_read(page, server):
    cell = open_cell(page, server)
    page.evaluate("([key, text]) => localStorage[key] = text", [KEY, VERSION_1])
    page.reload()
    cell.expect_code("print(1)")
    expect(cell.notice).to_contain_text("The book’s version has changed")
    cell.button("Earlier version").click()
    cell.expect_code("print(0)")
    cell.button("Reset").click()
    cell.expect_code(ORIGINAL)
    expect(cell.notice).to_be_empty()


def test_damaged_and_later_records_do_no_harm(page, server):
    cell = open_cell(page, server)
    for record in ("{", '{"version":1,"code":5,"earlier":[]}', '{"version":2}'):
        page.evaluate("([key, text]) => localStorage[key] = text", [KEY, record])
        page.reload()
        cell.expect_code(ORIGINAL)
    cell.write("mine")
    expect(cell.notice).to_contain_text("A newer version of this page")
    assert page.evaluate("key => localStorage[key]", KEY) == '{"version":2}'


def test_two_tabs_never_overwrite_each_other_silently(page, server):
    first, second = open_cell(page, server), open_cell(page.context.new_page(), server)
    first.write("first")
    second.expect_code("first")
    expect(second.notice).to_have_text("Updated from another tab.")
    # A tab hears nothing of its own writes, so this stands for an event that it missed.
    page.evaluate("([key, text]) => localStorage[key] = text", [KEY, VERSION_1])
    first.write("later")
    expect(first.notice).to_contain_text("Another tab edited this too")
    first.button("Earlier version").click()
    first.expect_code("print(1)")
    second.expect_code("print(1)")


def test_a_book_at_another_path_keeps_its_own_edits(page, server):
    def mirror(handler):
        handler.path = handler.path.replace("/other/", "/course/dp/")

    server.hook = mirror
    cell = open_cell(page, server).write("mine")
    page.goto(server.url.replace("/course/dp/", "/other/cell/"))
    cell.expect_code(ORIGINAL)
    cell.write("theirs")
    open_cell(page, server).expect_code("mine")


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        """for (let size = 2 ** 23, n = 0; size >= 1; n++) {
             try { localStorage[n] = "x".repeat(size) } catch { size /= 2 }
           }""",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_a_cell_works_and_says_so(page, server, sabotage):
    page.goto(f"{server.url}listing/")
    page.evaluate(f"() => {{ {sabotage} }}")
    go(page, "Cell")
    cell = Cell(page, NAME).write("mine")
    expect(cell.notice).to_contain_text("not saving")
    go(page, "Listing")
    expect(cell.root).to_be_hidden()
    go(page, "Cell")
    cell.expect_code("mine")
    cell.button("Reset").click()
    cell.button("Undo reset").click()
    cell.expect_code("mine")
