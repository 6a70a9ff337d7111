"""From navigation to an answer on the planning page, against stock Pyodide with NumPy.

Each visit has a new Chromium and a new profile. Ours and stock take turns, and the median counts.
"""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks import stock
from benchmarks.books import SITE
from benchmarks.report import Row
from benchmarks.throttle import Line, throttled
from site_build.jobs.cache import files_in
from site_build.runtime.pack import FOLDER
from tests.browser.chromium import launch

# A new Chromium keeps a core busy with its own interface. A reader's has long finished that.
BROWSER_START_MS = 1000
BASELINES = ("stock, on an empty page", "stock, on this page")
Measures = dict[str, float]
Act = Callable[[Page, Line], Measures]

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
        rivals = [
            (site, _use_widget),
            (stock.on_an_empty_page(Path(scratch, "empty")), _use_stock),
            (stock.on_our_page(Path(scratch, "chapter"), site), _use_stock),
        ]
        fast, *fast_stock = _side_by_side(playwright, rivals, Line, rounds=7)
        slow, *slow_stock = _side_by_side(playwright, rivals, lambda: Line(10e6, 0.040), rounds=3)
        untouched = _visit(playwright, site, Line(), _only_read)
    rows = []
    for name, on_fast, on_slow in zip(BASELINES, fast_stock, slow_stock, strict=True):
        rows += [
            Row("First answer, 10 Mbit/s", slow["answer"], on_slow["live"], "s", name),
            Row("Live Python, loopback", fast["live"], on_fast["live"], "s", name),
            Row("Live Python, 10 Mbit/s", slow["live"], on_slow["live"], "s", name),
            Row("Bytes to live Python", slow["bytes"] / 1e6, on_slow["bytes"] / 1e6, "MB", name),
        ]
    return [
        *rows,
        Row("Bytes of the page before any interaction", untouched["bytes"] / 1e3, None, "kB"),
        Row("Runtime bytes before any interaction", untouched["runtime"] / 1e3, None, "kB"),
        Row("Runtime bytes on a second visit", slow["again"] / 1e3, None, "kB"),
    ]


def _side_by_side(
    playwright: Playwright,
    rivals: Sequence[tuple[Mapping[str, Path], Act]],
    new_line: Callable[[], Line],
    rounds: int,
) -> list[Measures]:
    results = [
        [_visit(playwright, files, new_line(), act) for files, act in rivals] for _ in range(rounds)
    ]
    return [
        {name: median(visit[name] for visit in visits) for name in visits[0]}
        for visits in zip(*results, strict=True)
    ]


def _visit(playwright: Playwright, files: Mapping[str, Path], line: Line, act: Act) -> Measures:
    with throttled(files, line), launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.wait_for_timeout(BROWSER_START_MS)
        return act(page, line)


def _use_stock(page: Page, line: Line) -> Measures:
    page.goto(line.url + "planning/")
    return {"live": page.evaluate("live") / 1000, "bytes": _bytes(line)}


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
