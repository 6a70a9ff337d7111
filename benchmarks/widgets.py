"""Click to paint with live Python, for each widget of the built site, against one frame."""

from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.books import SITE
from benchmarks.report import Row
from tests.browser.chromium import launch
from tests.browser.server import serve

REPEATS = 30

BUTTONS = ".tb-button[data-action]:not([data-runs], .tb-quiet, [aria-disabled=true])"
UNDO = "root => root.querySelector('[data-action=undo]')?.click()"
PRESS_EACH = "(root, buttons) => root.querySelectorAll(buttons).forEach((b) => b.click())"
FRAME = """async () => {
  const start = await new Promise(requestAnimationFrame);
  let end;
  for (let n = 0; n < 20; n++) end = await new Promise(requestAnimationFrame);
  return (end - start) / 20;
}"""
# Each kind of input: the first control that takes it, and how to give it for the nth time.
INPUTS = {
    "action": (BUTTONS, "control.click()"),
    "slider move": (
        "input[type=range]",
        """control.value = +control.min + (control.max - control.min) * ((n + 1) * 0.618 % 1);
        control.dispatchEvent(new Event("input", {bubbles: true}))""",
    ),
}
TIMED = """async (root, [selector, n]) => {
  const control = root.querySelector(selector);
  await new Promise((resolve) => setTimeout(resolve, 20 + 7 * n %% 17));  // Any phase of a frame.
  const start = performance.now();
  %s;
  while (root.hasAttribute("data-waiting")) {
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(root, {attributes: true});
    });
  }
  await new Promise(requestAnimationFrame);
  await scheduler.postTask(() => {});  // Runs once the frame has been painted.
  return performance.now() - start;
}"""


def run() -> list[Row]:
    rows = []
    with sync_playwright() as playwright, launch(playwright) as browser, serve(SITE) as server:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.route("**/replies/*", lambda route: route.abort())  # So that every reply is live.
        for file in sorted(SITE.glob("widgets/*.html")):
            page.goto(f"{server.url}widgets/{file.name}")
            rows += _measure(page, file.stem)
    return rows


def _measure(page: Page, name: str) -> list[Row]:
    root = page.locator("[data-widget]")
    root.hover()
    page.wait_for_selector("[data-python=ready]")
    frame = page.evaluate(FRAME)
    rows = []
    for kind, (selector, give) in INPUTS.items():
        times: list[float] = []
        while len(times) < REPEATS and root.locator(selector).count():
            times.append(root.evaluate(TIMED % give, [selector, len(times)]))
            root.evaluate(UNDO)  # Or a widget would soon finish, and have nothing left to draw.
        root.evaluate(PRESS_EACH, BUTTONS)  # Sliders have most to redraw after some progress.
        if times:
            rows.append(Row(f"{name}: {kind} to paint", median(times), frame, "ms", "one frame"))
    return rows
