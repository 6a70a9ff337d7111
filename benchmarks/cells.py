"""From pressing Run to the end of the run, for the built site's downloads and exercises."""

import subprocess
import sys
from statistics import median
from time import perf_counter

from playwright.sync_api import Locator, sync_playwright

from benchmarks.books import SITE
from benchmarks.report import Row
from tests.browser.chromium import launch
from tests.browser.server import serve

REPEATS = 3
TIMED = """async (root, [tool, done]) => {
  const start = performance.now();
  root.querySelector(`[data-tool=${tool}]`).click();
  do await new Promise(requestAnimationFrame);
  while (!root.matches(done));
  return performance.now() - start;
}"""


def run() -> list[Row]:
    with sync_playwright() as playwright, launch(playwright) as browser, serve(SITE) as server:
        page = browser.new_page()
        page.goto(f"{server.url}planning/")
        downloads = page.locator("[data-cell^=download]").all()
        rows = [Row("First Run, with Python's start", _run(downloads[0]), None, "ms")]
        for cell in downloads:
            name = _name(cell)
            ours = median(_run(cell) for _ in range(REPEATS))
            native = median(_natively(name) for _ in range(REPEATS))
            rows.append(Row(f"Run {name}", ours, native, "ms", "python, from a terminal"))
        opening = downloads[0].evaluate(TIMED, ["edit", ":has(.cm-content)"])
        rows.append(Row("Open the editor for the first time", opening, None, "ms"))

        page.goto(f"{server.url}exercises/")
        first = _run(page.locator("[data-cell]").first)
        rows.append(Row("First Run on a second page", first, None, "ms"))
        for exercise in page.locator(".tb-exercise").all():
            cell = exercise.locator("[data-cell]")
            solution = exercise.locator("details .tb-source code").text_content()
            cell.get_by_role("textbox").fill(solution or "")
            marking = median(_run(cell) for _ in range(REPEATS))
            rows.append(Row(f"Mark a right {_name(cell)}", marking, None, "ms"))
    return rows


def _name(cell: Locator) -> str:
    return (cell.get_attribute("data-cell") or "").partition("/")[2]


def _run(cell: Locator) -> float:
    return float(cell.evaluate(TIMED, ["run", "[data-outcome]"]))


def _natively(script: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, SITE / "downloads" / script], capture_output=True, check=True)
    return 1000 * (perf_counter() - start)
