"""A paint stroke on the world editor's largest world, against one frame."""

from statistics import median
from time import sleep

from playwright.sync_api import Page, sync_playwright

from benchmarks.books import SITE
from benchmarks.report import Row
from benchmarks.widgets import FRAME
from tests.browser.chromium import launch
from tests.browser.server import serve

SIDE = 30
DABS = 15
SECONDS_BETWEEN_MOVES = 1 / 120

# Notes every frame, and the first frame at which all input so far has been answered.
WATCH = """root => {
  window.watch = {gaps: [], input: 0, lag: null};
  for (const type of ["pointerdown", "pointermove"]) {
    root.addEventListener(type, ({buttons, timeStamp}) => {
      if (buttons) Object.assign(watch, {input: timeStamp, lag: null});
    });
  }
  let last = performance.now();
  const frame = async () => {
    requestAnimationFrame(frame);
    watch.gaps.push(-last + (last = performance.now()));
    const {input} = watch;
    if (watch.lag !== null || root.hasAttribute("data-waiting")) return;
    await scheduler.postTask(() => {});  // Runs once the frame has been painted.
    if (input === watch.input) watch.lag ??= performance.now() - input;
  };
  frame();
}"""


def run() -> list[Row]:
    with sync_playwright() as playwright, launch(playwright) as browser, serve(SITE) as server:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.goto(f"{server.url}widgets/world-editor.html")
        page.get_by_role("combobox").select_option("Rooms")
        page.wait_for_selector("[data-python=ready]:not([data-waiting], [data-working])")
        frame = page.evaluate(FRAME)
        page.locator("[data-widget]").evaluate(WATCH)
        dabs = [_stroke(page, [(6, column)]) for column in range(DABS)]
        page.evaluate("watch.gaps = []")
        path = [(row, n / 4) for row in (1, 2, 3) for n in range(4 * SIDE - 3)[:: (-1) ** row]]
        lag = _stroke(page, path)
        gaps = sorted(page.evaluate("watch.gaps"))
        # The latest input wins, and nothing on the way to it is dropped.
        rows = page.get_by_role("textbox", name="Layout").input_value().split()
        if rows[1:4] != ["#" * SIDE] * 3:
            raise AssertionError(f"The stroke left gaps: {rows[1:4]}")
    measures = {
        "one cell to paint": median(dabs),
        "end of a long stroke to paint": lag,
        "median frame during the stroke": median(gaps),
        "longest frame during the stroke": gaps[-1],
    }
    return [Row(f"30 x 30: {name}", ms, frame, "ms", "one frame") for name, ms in measures.items()]


def _stroke(page: Page, cells: list[tuple[int, float]]) -> float:
    """Milliseconds from the last of a stroke's input to the paint that answers it."""
    box = page.get_by_role("application").bounding_box()
    assert box
    for n, (row, column) in enumerate(cells):
        x, y = (column + 0.5) / SIDE * box["width"], (row + 0.5) / SIDE * box["height"]
        page.mouse.move(box["x"] + x, box["y"] + y)
        if n == 0:
            page.mouse.down()
        sleep(SECONDS_BETWEEN_MOVES)
    page.mouse.up()
    page.wait_for_function("watch.lag !== null")
    return float(page.evaluate("watch.lag"))
