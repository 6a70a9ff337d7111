// Goes inline into a page's head. As the theme starts, it restyles the whole page five times, so
// until the page has loaded, styles/opening.css lets the browser skip what is off the screen.

const OPENING = "data-tb-opening";
const WAITING = "[data-python=loading], [data-python=ready][data-waiting]";
const LOOK_AGAIN_MS = 250;

/** Laying out the rest is a long task, which must not hold up a reader who waits for Python. */
function finish() {
  if (document.querySelector(WAITING)) setTimeout(finish, LOOK_AGAIN_MS);
  else document.documentElement.removeAttribute(OPENING);
}

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// Skipped text has only an estimated height, so a page that may open scrolled is left alone.
if (visit?.type === "navigate" && !location.hash && document.readyState === "loading") {
  document.documentElement.setAttribute(OPENING, "");
  addEventListener("load", finish, { once: true });
}
