"""The chapter's cells. Starting Python is slow, so each test takes one through many cases."""

import json
import re
import tomllib
from html import unescape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.books import REPOSITORY, python
from tests.browser.cells import Cell
from tests.browser.widgets import Driver, python_workers, violations

BACKUP = "listing/planning.md/dp.backup.backup"
RELEASED = tomllib.loads(Path(__file__).with_name("released_listings.toml").read_text("utf-8"))
IMPORT_EVERYTHING = """
import importlib, numpy, pkgutil, sys
names = [m.name for m in pkgutil.iter_modules(["/lib/python3.14"]) if m.name[0] != "_"]
names += [f"numpy.{name}" for name in "fft linalg ma polynomial random strings testing".split()]
failed = {}
for name in set(names) - {"antigravity", "this"}:
    try:
        importlib.import_module(name)
    except ImportError as error:
        failed[name] = str(error)
print(len(names) > 150, [name for name, why in failed.items() if "not loaded" in why])
import decimal, sqlite3, lzma, hashlib, statistics, unittest
print(decimal.Decimal(1) / 8, numpy.fft.fft([1, 1]).real, numpy.random.default_rng(0).integers(9))
"""
CACHED = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""


def fetched(server, pattern):
    return [path for path, _ in server.log if re.search(pattern, path)]


def expect_workers(page, count):
    for _ in range(300):
        if len(python_workers(page)) == count:
            break
        page.wait_for_timeout(50)
    assert len(python_workers(page)) == count


def test_every_cell_runs_unchanged_and_prints_what_it_prints_natively(page, server, site, tmp_path):
    cells = {}
    for file in sorted(site.rglob("index.html")):
        for root in re.findall(r'data-cell="(download/[^"]*)"', file.read_text("utf-8")):
            cells[unescape(root)] = file.parent.relative_to(site).as_posix()
    scripts = {f"download/{path.name}" for path in site.glob("downloads/*.py")}
    assert cells.keys() == scripts
    assert len(scripts) >= 3

    for url in dict.fromkeys(["planning", *cells.values()]):
        server.log.clear()
        page.goto(f"{server.url}{url}/")
        assert not fetched(server, r"editor\.js|worker\.js|/python/|/scripts/|/downloads/")
        for name in (name for name in cells if cells[name] == url):
            cell = Cell(page, name)
            cell.start()
            native = python(tmp_path, site / "downloads" / name.partition("/")[2])
            assert cell.finished() == native.stdout != ""
            expect(cell.status).to_have_text("Finished.")
        for root in page.locator("[data-cell]:not([data-cell^=download])").all():
            cell = Cell(page, root.get_attribute("data-cell"))
            built = cell.output.text_content()
            assert cell.run() == built
            expect(cell.root).to_have_attribute("data-outcome", "finished")
        assert not fetched(server, r"editor\.js")


@pytest.mark.parametrize("name", RELEASED)
def test_each_listing_of_a_release_has_its_cell_and_prints_what_it_did(site, name):
    html = (site / name.split("/")[1].removesuffix(".md") / "index.html").read_text("utf-8")
    setup = re.search(f'data-cell="{name}"[^>]* data-setup="([^"]*)"', html)[1]
    request = json.loads(unescape(setup))["request"] | {"code": RELEASED[name]["code"]}
    program = "import json, sys; from site_build.cells import output, request as r\n"
    program += "print(end=output.printed_by(r.Request(**json.loads(sys.argv[1]))))"
    assert python(REPOSITORY, "-c", program, json.dumps(request)).stdout == RELEASED[name]["output"]


def test_edits_saved_from_a_releases_listings_open_and_run_in_the_browser(page, server):
    url = "planning.md"
    edits = {name: edit for name, edit in RELEASED.items() if name.split("/")[1] == url}
    page.goto(f"{server.url}{url.removesuffix('.md')}/")
    for name in edits:
        Cell(page, name).write("to find the key")
    for key in page.evaluate("Object.keys(localStorage)"):
        if edit := next((edit for name, edit in edits.items() if f'"{name}"' in key), None):
            record = {"version": 1, "code": edit["code"], "original": "older", "earlier": []}
            page.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(record)])
    page.reload()
    for name, edit in edits.items():
        cell = Cell(page, name)
        cell.expect_code(edit["code"])
        assert cell.run() == edit["output"], name


def test_every_listing_fits_a_desktop_column(page, server):
    page.set_viewport_size({"width": 1280, "height": 800})
    for url in {name.split("/")[1] for name in RELEASED}:
        page.goto(f"{server.url}{url.removesuffix('.md')}/")
        for code in page.locator("[data-cell^=listing] .tb-source code").all():
            assert code.evaluate("code => code.scrollWidth <= code.clientWidth"), code.inner_text()
            assert max(map(len, code.text_content().splitlines())) <= 79, code.inner_text()


def test_several_lines_inserted_at_once_leave_the_rest_of_a_long_script_alone(page, server):
    page.goto(f"{server.url}planning/")
    cell = Cell(page, "download/dp_student.py").open()
    before = cell.code()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("\n# Mine\n")
    cell.expect_code(f"{before}\n# Mine\n")


def test_unruly_code_harms_neither_the_page_nor_a_widget(page, server):
    page.clock.install()
    page.goto(f"{server.url}planning/")
    grid, cell = Driver(page, "gridworld").start(), Cell(page, BACKUP)
    original = cell.code().partition("# Try it")[0]
    solve = (
        "\nfrom chapter_code.dp import value_iteration"
        "\nfrom chapter_code.worlds.corridor import corridor_mdp"
        "\nprint(value_iteration(corridor_mdp(), 0.9).values[0].round(2))"
    )
    assert cell.run(original.replace("+ gamma * (", "+ 0.5 * (") + solve).endswith("0.25\n")
    assert cell.run(original + solve).endswith("0.81\n")

    markup = "<img src=x onerror=alert(1)> é"
    assert cell.run(f"print({markup!r})").endswith(f"{markup}\n")
    assert not cell.output.locator("img").count()
    broken = cell.run(original.replace("+ gamma * (", "+ gama * (") + solve)
    line = "return mdp.R + gama * (mdp.P @ values)"
    assert f'"your code", line 3, in backup\n    {line}\n' in broken
    assert '"chapter_code/dp/sweeping.py"' in broken and "site_build" not in broken
    expect(cell.root.locator(".tb-faulty-line")).to_have_text(line)
    for code, status in {
        "input()": "EOFError at line 1.",
        "import sys; sys.stdout.close(); sys.exit(4)": "Exited with status 4.",
        "def f(): f()\nf()": "RecursionError at line 1.",
    }.items():
        cell.run(code)
        expect(cell.status).to_have_text(status)
    assert cell.run(IMPORT_EVERYTHING).endswith("True []\n0.125 [2. 0.] 7\n")

    cell.start("import numpy\nnumpy.einsum = None\nprint('begun')\nwhile True: pass")
    expect(cell.output).to_contain_text("begun")
    grid.click("Solve")
    expect(grid.root).to_contain_text("0.52")
    expect(cell.status).to_have_text("Running…")
    cell.button("Stop").click()
    expect(cell.status).to_have_text("Stopped.")
    expect(cell.button("Run")).to_be_focused()
    expect_workers(page, 1)
    assert cell.code().endswith("while True: pass")

    cell.start("n = 0\nwhile True: print(n := n + 1)")
    expect(cell.output).to_contain_text("Earlier output was dropped")
    assert cell.output.text_content().count("\n") <= 2001
    assert len(cell.run("print('x' * 10**6)")) < 100_100  # This stops the run before it.

    # Memory that is never written to costs the machine nothing.
    cell.run("import numpy\nheld = []\nwhile True: held.append(numpy.empty(10**7))")
    expect(cell.status).to_contain_text("Python ran out of memory")
    expect_workers(page, 1)

    cell.run("import os; os.abort()")
    expect(cell.status).to_contain_text("Python crashed")
    assert cell.run(original + solve).endswith("0.81\n")
    expect_workers(page, 2)
    # Neither Python takes the other's code for that of an old deployment.
    assert sum("/book-" in url for url in page.evaluate(CACHED)) == 2
    page.clock.fast_forward(61_000)
    expect_workers(page, 1)


def test_a_thousand_actions_and_twenty_stops_leave_one_worker_and_flat_memory(page, server):
    page.goto(f"{server.url}planning/")
    grid, cell = Driver(page, "gridworld").start(), Cell(page, BACKUP).write("while True: pass")
    (worker,) = python_workers(page)
    devtools = page.context.new_cdp_session(page)

    def work(rounds):
        for _ in range(rounds):
            cell.start()
            grid.click("Sweep once", times=49)
            grid.click("Reset")
            expect(grid.root).not_to_have_attribute("data-waiting", "")
            cell.button("Stop").click()
        expect_workers(page, 1)
        devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
        return heap, devtools.send("Memory.getDOMCounters")["jsEventListeners"]

    (heap, listeners), (later_heap, later_listeners) = work(5), work(15)
    assert python_workers(page) == [worker]
    assert later_heap < heap + 2_000_000
    assert later_listeners <= listeners + 5


def test_exercises_mark_themselves_on_a_phone_and_pass_axe_in_both_schemes(new_page, server):
    page = new_page(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    page.goto(f"{server.url}exercises/")
    exercises = page.locator(".tb-exercise").all()
    assert len(exercises) >= 5
    for exercise in exercises:
        cell = Cell(page, exercise.locator("[data-cell]").get_attribute("data-cell"))
        solution = exercise.locator("details .tb-source code")
        expect(solution).to_be_hidden()
        cell.run()
        expect(cell.status).to_have_text("Not yet.")
        expect(cell.root.locator(".tb-failed")).to_contain_text(re.compile(r"[Ss]tate|Q\("))
        cell.textbox.tap()
        expect(cell.root.locator(".cm-content")).to_be_focused()
        cell.run(solution.text_content())
        expect(cell.status).to_contain_text("Correct")

    first = Cell(page, "exercise/q_value")
    first.run(first.code().replace("0.0 if done else ", ""))
    expect(first.root.locator(".tb-passed")).to_have_count(2)
    expect(first.root.locator(".tb-failed")).to_contain_text("Q(Easy, answer) should be 1.68")
    Cell(page, "named/quiz").run("print(1)\n1 / 0")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for scheme in ("default", "slate"):
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        assert violations(page.locator("article")) == []
