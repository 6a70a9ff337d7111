"""What a cell shows is true: whose code it ran, in which run, and every digit of it."""

import json

import pytest
from playwright.sync_api import expect

from tests.books import REPOSITORY, TestBook, example_files
from tests.browser.cells import Cell
from tests.browser.server import refuse, serve
from tests.browser.widgets import violations

SCRIPT = """
import sys

WEIGHTS = [0.00777,0.00777,0.00777,0.00777,0.00777,0.00777,0.00777,1.5e-07,1.5e-07,1.5e-07]
print("hello", *sys.argv[1:])
for n in range(18, 34):
    print("x" * n, 0.00777, -1.5e-07, ",".join(map(str, WEIGHTS[5:])))
"""
INDEX = """
# Scripts

::: download hello.py
:::

::: output hello.py
:::

::: listing hello.WEIGHTS
:::

::: exercise doubling_time
Find when the money reaches a given size.
:::
"""
SOLUTION = "import math\ndoubling_time = lambda factor: math.ceil(math.log(factor, 1.05))"
# The numbers of an element that are split between lines, or reach beyond its cell.
BROKEN_NUMBERS = r"""(element) => {
  const edge = element.closest(".tb-cell").getBoundingClientRect().right;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    for (const found of walker.currentNode.data.matchAll(/-?\d[\d.e-]*/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, found.index);
      range.setEnd(walker.currentNode, found.index + found[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.length !== 1 || boxes[0].right > edge) broken.push(found[0]);
    }
  }
  return broken;
}"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    book = TestBook(tmp_path_factory.mktemp("results"))
    for name, text in example_files(REPOSITORY / "docs/guide/exercises.md").items():
        if name.endswith(".py"):
            book.write(
                name.replace("chapter_code", "book_code"), text.replace("chapter_code", "book_code")
            )
    book.write("book_code/hello.py", SCRIPT)
    book.write("docs/index.md", INDEX)
    book.write("docs/other.md", "::: output hello.py --loud\n:::")
    book.write("docs/plain.md", "::: download hello.py\n:run: no\n:::")
    book.html()
    with serve(book.site) as running:
        yield running


@pytest.fixture
def server(shared_server):
    shared_server.hook = None
    return shared_server


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="hello.py", exact=True).click()
    assert download.value.suggested_filename == "hello.py"
    return download.value.path().read_text("utf-8")


def records(page):
    stored = page.evaluate("({...localStorage})").items()
    return {json.loads(key)[-1]: json.loads(text) for key, text in stored if "textbook" in key}


def save(page, name, code, earlier=()):
    key = json.dumps(["textbook", "Test", "/course/dp/", name], separators=(",", ":"))
    record = {"version": 1, "code": code, "original": "older", "earlier": list(earlier)}
    page.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(record)])


def test_a_script_has_one_edit_and_no_old_output_passes_for_new(page, server):
    page.goto(server.url)
    card, below = Cell(page, "download/hello.py"), Cell(page, "output/hello.py")
    books, mine = downloaded(page), "import sys\nprint('mine é', *sys.argv[1:])"
    card.write(mine)
    expect(below.old_note).to_have_text("Output from before your edit")
    assert downloaded(page) == mine
    expect(page.get_by_text("The notebook and the zip hold the book’s version")).to_be_visible()
    assert records(page)["download/hello.py"]["title"] == "Script: hello.py"
    page.goto(f"{server.url}plain/")
    assert downloaded(page) == mine

    page.goto(f"{server.url}other/")
    cell = Cell(page, "output/hello.py --loud")
    page.emulate_media(media="print")
    expect(cell.old_note).to_be_visible()
    page.emulate_media(media="screen")
    server.hook = refuse("/book-")
    cell.start()
    expect(cell.root).to_have_attribute("data-state", "failed")
    expect(cell.old_note).to_be_visible()
    cell.button("Stop").click()
    expect(cell.status).to_have_text("Stopped.")
    expect(cell.old_note).to_be_visible()
    server.hook = None
    assert cell.run() == "mine é --loud\n"
    expect(cell.old_note).to_be_hidden()

    cell.start("while True: pass")
    expect(cell.output).to_be_empty()
    cell.button("Stop").click()
    assert cell.finished() == ""
    cell.start("for _ in range(3): print('.', end='')\nwhile True: pass")
    expect(cell.output).to_have_text("...")
    cell.write("print(1)")
    expect(cell.old_note).to_be_visible()
    cell.button("Stop").click()
    assert cell.finished() == "..."
    expect(cell.old_note).to_be_visible()

    counted = cell.run("for n in range(1500): print(n, n)")
    assert counted == "".join(f"{n} {n}\n" for n in range(1500))
    cell.start("while True: print('.', end='')")
    expect(cell.output).to_contain_text("." * 10_000)
    cell.button("Stop").click()
    expect(cell.status).to_have_text("Stopped.")

    page.goto(server.url)
    below.button("Reset").click()
    card.expect_code(books)
    assert downloaded(page) == books
    expect(below.old_note).to_be_hidden()
    server.hook = refuse("/book-", "worker.js")
    below.start()
    expect(below.root).to_have_attribute("data-state", "failed")
    expect(below.old_note).to_have_text("Output from before this run")


def test_edits_that_were_saved_for_outputs_move_to_their_script_whole(page, server):
    page.goto(server.url)
    save(page, "output/hello.py --gone", "only", ["older"])
    page.reload()
    Cell(page, "output/hello.py").expect_code("only")
    assert downloaded(page) == "only"
    assert records(page).keys() == {"download/hello.py"}

    edits = {"download/hello.py": "a", "output/hello.py": "b", "output/hello.py --loud": "c"}
    for name, code in edits.items():
        save(page, name, code, (f"{code}{n}" for n in range(10)))
    save(page, "output/hello.py.py", "another script's")
    before = records(page)
    full = page.context.new_page()
    full.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    full.goto(server.url)
    expect(Cell(full, "output/hello.py").notice).to_contain_text("not saving")
    assert records(page) == before
    full.close()

    page.reload()
    cell = Cell(page, "download/hello.py")
    expect(cell.notice).to_contain_text("You had several edits")
    cell.button("Earlier version").click()
    cell.expect_code("b")
    after = records(page)
    assert after.keys() == {"download/hello.py", "output/hello.py.py"}
    texts = {f"{code}{n}" for code in "abc" for n in ["", *range(10)]}
    assert {"b", *after["download/hello.py"]["earlier"]} == texts


def test_on_a_phone_numbers_stay_whole_and_an_exercise_stays_solved(new_page, server):
    page = new_page(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    page.goto(server.url)
    script, listing = Cell(page, "output/hello.py"), Cell(page, "listing/index.md/hello.WEIGHTS")
    assert script.output.evaluate(BROKEN_NUMBERS) == []
    script.run()
    assert script.output.evaluate(BROKEN_NUMBERS) == []
    assert listing.textbox.evaluate(BROKEN_NUMBERS) == []
    assert listing.open().textbox.evaluate(BROKEN_NUMBERS) == []
    dropped, kept = listing.run("WEIGHTS = []\nprint('0.00777 ' * 20_000)").splitlines()
    assert "dropped" in dropped and set(kept.split()) == {"0.00777"}

    exercise, name = Cell(page, "exercise/doubling_time"), "exercise/doubling_time"
    exercise.run("doubling_time = lambda factor: 15")
    assert "solved" not in records(page)[name]
    exercise.run(SOLUTION)
    assert records(page)[name]["solved"] == SOLUTION
    assert records(page)[name]["title"] == "Exercise 1: doubling_time"
    exercise.write("broken")
    expect(exercise.old_note).to_have_text("Results from before your edit")
    expect(exercise.status).to_have_text("You solved this with an earlier version.")
    assert violations(page.locator("article")) == []
    exercise.write(SOLUTION)
    page.reload()
    expect(exercise.status).to_have_text("Solved.")
    exercise.button("Reset").click()
    expect(exercise.root).not_to_have_attribute("data-solved", "")
    assert records(page)[name]["solved"] == SOLUTION
