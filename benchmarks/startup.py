"""From navigation to an answer on the planning page, against stock Pyodide with NumPy.

Each visit has a new Chromium and a new profile. Ours and stock take turns, and the median counts.
"""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.report import Row
from benchmarks.throttle import Line, throttled
from site_build.cache import files_in
from site_build.node import node_modules
from site_build.runtime.pack import FOLDER
from site_build.runtime.wheels import pinned_wheels
from tests.browser.chromium import launch

SITE = Path(__file__).resolve().parent.parent / "site"
REPEATS = 3
# A new Chromium keeps a core busy with its own interface. A reader's has long finished that.
BROWSER_START_MS = 1000
STOCK = "stock Pyodide with NumPy"
Measures = dict[str, float]

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
window.answered = new Promise((resolve) => {
  new Worker("worker.js", {type: "module"}).onmessage = () => resolve(performance.now());
});
</script>"""
STOCK_WORKER = """
import {loadPyodide} from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("%s", location).href);
postMessage(pyodide.runPython("import numpy; float(numpy.ones(3).sum())"));
"""
# Clicks as soon as the page's scripts have run. Python counts as live once it has answered a
# call, which comes after importing NumPy and the chapter's code.
READER = """
window.live = new Promise((resolve) => {
  window.Worker = class extends Worker {
    constructor(...all) {
      super(...all);
      this.addEventListener("message", ({data}) => {
        if (data.type === "reply" && "result" in data) resolve(performance.now());
      });
    }
  };
});
window.answered = new Promise((resolve) => addEventListener("DOMContentLoaded", () => {
  const root = document.querySelector("[data-widget=gridworld]");
  const button = [...root.querySelectorAll("button")].find((b) => /Sweep once/.test(b.textContent));
  const numbers = () => [...root.querySelectorAll("svg")].map((svg) => svg.textContent).join();
  const before = numbers();
  new MutationObserver(() => {
    if (numbers() !== before) requestAnimationFrame(() => resolve(performance.now()));
  }).observe(root, {subtree: true, childList: true, characterData: true});
  button.focus();
  button.click();
}));
"""
# The first click has a recorded reply. This slider value has none, so only Python can answer it.
ASK_PYTHON = """() => {
  const slider = document.querySelector("[data-widget=gridworld] input[type=range]");
  slider.value = +slider.min + 0.383 * (slider.max - slider.min);
  slider.dispatchEvent(new Event("input", {bubbles: true}));
  const late = new Promise((_, fail) => setTimeout(fail, 60000, "Python did not answer"));
  return Promise.race([live, late]);
}"""


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = files_in(SITE)
        stock = _stock_files(Path(scratch))
        fast, fast_stock = _side_by_side(playwright, site, stock, Line)
        slow, slow_stock = _side_by_side(playwright, site, stock, lambda: Line(10e6, 0.040))
        untouched = _visit(playwright, site, Line(), _only_read)
    return [
        Row("First answer, 10 Mbit/s", slow["answer"], slow_stock["live"], "s", STOCK),
        Row("Live Python, loopback", fast["live"], fast_stock["live"], "s", STOCK),
        Row("Live Python, 10 Mbit/s", slow["live"], slow_stock["live"], "s", STOCK),
        Row("Bytes to live Python", slow["bytes"] / 1e6, slow_stock["bytes"] / 1e6, "MB", STOCK),
        Row("Bytes of the page before any interaction", untouched["bytes"] / 1e3, None, "kB"),
        Row("Runtime bytes before any interaction", untouched["runtime"] / 1e3, None, "kB"),
        Row("Runtime bytes on a second visit", slow["again"] / 1e3, None, "kB"),
    ]


def _stock_files(scratch: Path) -> dict[str, Path]:
    numpy = pinned_wheels()["numpy"]
    (scratch / "index.html").write_text(STOCK_PAGE, encoding="utf-8")
    (scratch / "worker.js").write_text(STOCK_WORKER % numpy.name, encoding="utf-8")
    return files_in(node_modules() / "pyodide") | files_in(scratch) | {numpy.name: numpy}


def _side_by_side(
    playwright: Playwright,
    site: Mapping[str, Path],
    stock: Mapping[str, Path],
    new_line: Callable[[], Line],
) -> tuple[Measures, Measures]:
    ours, theirs = [], []
    for _ in range(REPEATS):
        ours.append(_visit(playwright, site, new_line(), _use_widget))
        theirs.append(_visit(playwright, stock, new_line(), _use_stock))
    return _medians(ours), _medians(theirs)


def _medians(visits: list[Measures]) -> Measures:
    return {name: median(visit[name] for visit in visits) for name in visits[0]}


def _visit(
    playwright: Playwright,
    files: Mapping[str, Path],
    line: Line,
    act: Callable[[Page, Line], Measures],
) -> Measures:
    with throttled(files, line), launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.wait_for_timeout(BROWSER_START_MS)
        return act(page, line)


def _use_stock(page: Page, line: Line) -> Measures:
    page.goto(line.url)
    return {"live": page.evaluate("answered") / 1000, "bytes": _bytes(line)}


def _use_widget(page: Page, line: Line) -> Measures:
    def use() -> Measures:
        page.goto(line.url + "planning/", wait_until="domcontentloaded")
        answer = page.evaluate("answered") / 1000
        return {"answer": answer, "live": page.evaluate(ASK_PYTHON) / 1000, "bytes": _bytes(line)}

    page.add_init_script(READER)
    first = use()
    line.sent.clear()
    use()
    return first | {"again": _bytes(line, FOLDER)}


def _only_read(page: Page, line: Line) -> Measures:
    page.goto(line.url + "planning/", wait_until="networkidle")
    return {"bytes": _bytes(line), "runtime": _bytes(line, FOLDER)}


def _bytes(line: Line, folder: str = "") -> int:
    return sum(size for name, size in line.sent if name.startswith(folder))
