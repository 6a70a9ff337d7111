"""The main paths through the chapter."""

import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.books import python
from tests.browser.server import reply
from tests.browser.widgets import ONE_STEP, chapter_pages, site_pages

SPILT_LABELS = """(page) => [...page.querySelectorAll(".tb-view text")].filter((text) => {
  const [inner, outer] = [text, text.closest(".tb-widget")].map((e) => e.getBoundingClientRect());
  return inner.width && (inner.left < outer.left || inner.right > outer.right);
}).map((text) => text.textContent)"""


def test_every_widget_agrees_with_native_python(reader, site):
    for path in chapter_pages(site, "data-widget="):
        reader.open(path)
        for widget in reader.all("[data-widget]"):
            events = []
            for slider in reader.all("[type=range]:enabled", widget)[:1]:
                reader.show(slider).send_keys(Keys.RIGHT * 3)
                reader.settle(widget)
                events.append(f"{reader.data(slider)['field']}={slider.get_property('value')}")
            for part in reader.all("svg [data-arg]", widget)[:1]:
                events.append("{action}={arg}".format_map(reader.data(part)))
                reader.click(part)
                reader.settle(widget)
            for button in reader.all(ONE_STEP, widget)[:1]:
                events.append(reader.data(button)["action"])
                reader.click(button)
                reader.settle(widget)
            reader.expect_native(widget, *events)
        reader.find("[data-python=ready]")


def test_a_run_settles_and_its_link_restores_it(reader):
    reader.open("planning/")
    grid = reader.find("[data-widget=gridworld]")
    reader.click(reader.find("[data-runs]", grid))
    reader.until(lambda: "Settled after 6 sweeps" in reader.text(".tb-status", grid))
    reader.settle(grid)
    reader.driver.get(reader.find("[data-tool=page]", grid).get_property("href"))
    reader.until(lambda: "Settled after 6 sweeps" in reader.text(".tb-status"))


@pytest.mark.parametrize(("stalled", "progress"), [("/pyodide-wasm-", 0.3), ("/imports-", 0.8)])
def test_pages_left_while_python_loads_do_not_block_the_next(reader, server, stalled, progress):
    release = threading.Event()

    def send_half(request):
        if stalled not in request.path or release.is_set():
            return False
        content = request.content()
        reply(request, content[: len(content) // 2])
        return release.wait(120)

    server.hook = send_half
    for name in ("race", "corridor", "gridworld"):
        reader.open(f"widgets/{name}.html")
        reader.click(reader.find(".tb-status"))
        reader.until(lambda: reader.find("progress").get_property("value") > progress)
    reader.open("widgets/gambler.html")
    release.set()
    reader.click(reader.find(".tb-status"))
    reader.find("[data-python=ready]")
    reader.driver.back()
    reader.click(reader.find("[data-widget=gridworld] .tb-status"))
    reader.find("[data-python=ready]")


def test_a_painted_world_survives_a_reload(reader):
    def layout():
        return reader.find("[data-widget] textarea[data-field]").get_property("value")

    reader.open("workshop/")
    board = reader.find("[role=application]")
    reader.drag(board, (0.1, 0.1), (0.35, 0.1), (0.6, 0.1))
    reader.until(lambda: layout() == "###G\n.#.P\nS...")
    assert "The goal cannot be reached" in reader.text("[data-widget] .tb-status")
    ActionChains(reader.driver).send_keys(Keys.DOWN, "p").perform()
    reader.until(lambda: layout() == "###G\nP#.P\nS...")
    reader.driver.refresh()
    reader.until(lambda: layout() == "###G\nP#.P\nS...")


def test_a_typed_answer_is_judged(reader):
    reader.open("planning/")
    reader.show(reader.find(".tb-answer input")).send_keys("1/4; 0,5; 1", Keys.ENTER)
    reader.find(".tb-answer[data-verdict=right]")


def run(reader, cell):
    reader.click(reader.find("[data-tool=run]", cell))
    reader.until(lambda: cell.get_attribute("data-outcome"), "the run has not ended")
    return reader.text("samp", cell)


def write(reader, cell, code):
    reader.click(reader.find(".cm-line", cell))
    chain = ActionChains(reader.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    chain.send_keys(code).perform()
    reader.until(lambda: reader.text(".tb-source code", cell) == code, "the typing was lost")


def test_code_is_edited_stopped_run_and_kept(reader):
    reader.open("exercises/")
    cell = reader.find("[data-cell='named/quiz']")
    reader.click(reader.find(".tb-source code", cell))
    write(reader, cell, "while 1: pass")
    reader.click(reader.find("[data-tool=run]", cell))
    reader.find("[data-cell][data-state=running]")
    reader.click(reader.find("[data-tool=stop]", cell))
    reader.find("[data-cell='named/quiz'][data-state=idle]")

    # Neither module is in the first download.
    code = "import decimal, numpy.fft; print(decimal.Decimal(1) / 8, numpy.fft.fft([1, 1]).real)"
    write(reader, cell, code)
    assert run(reader, cell) == "0.125 [2. 0.]\n"
    write(reader, cell, "f = lambda: f(); f()")
    assert "RecursionError" in run(reader, cell)
    reader.driver.refresh()
    assert reader.text("[data-cell='named/quiz'] .tb-source code") == "f = lambda: f(); f()"


def test_an_exercise_marks_its_starter(reader):
    reader.open("exercises/")
    cell = reader.find(".tb-exercise [data-cell]")
    run(reader, cell)
    assert reader.text(".tb-cell-status", cell) == "Not yet."
    assert "should be" in reader.text(".tb-failed", cell)


def test_a_script_prints_what_it_prints_natively(reader, site, tmp_path):
    reader.open("planning/")
    printed = run(reader, reader.find("[data-cell='download/gridworld_dp.py']"))
    assert printed == python(tmp_path, site / "downloads/gridworld_dp.py").stdout


def test_a_script_has_one_edit(reader):
    reader.open("planning/")
    card = reader.find("[data-cell='download/dp_student.py']")
    reader.click(reader.find("[data-tool=edit]", card))
    write(reader, card, "print(7)")
    assert run(reader, reader.find("[data-cell='output/dp_student.py']")) == "7\n"
    link = reader.find("a[download='dp_student.py']")
    assert reader.call("(a) => fetch(a.href).then((file) => file.text())", link) == "print(7)"


def test_every_page_fits_a_phone(reader, site):
    """A desktop window cannot be so narrow, so each page is shown in a frame."""
    reader.open("index.html")
    load = """(src) => new Promise((onload) => document.body.replaceChildren(Object.assign(
      document.createElement("iframe"), {src, onload: () => onload(), width: 360, height: 740})))"""
    too_wide = {}
    for path in set(site_pages(site)) - {"404.html"}:
        reader.call(load, reader.url + path)
        page = "document.querySelector('iframe').contentDocument.documentElement"
        spare = reader.call(f"() => {page}.scrollWidth - {page}.clientWidth")
        spilt = reader.call(f"() => ({SPILT_LABELS})({page})")
        if spare or spilt:
            too_wide[path] = spare, spilt
    assert too_wide == {}
