// The switch that marks what the build checked, and the ways of choosing a mark.

import { FactPanel } from "./panel.js";

const MARK = "[data-fact]";

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();
/** The panel that opened last. @type {FactPanel | undefined} */
let current;

export function mountFacts() {
  for (const line of document.querySelectorAll(".tb-checked")) {
    if (line.parentElement && !mounted.has(line)) mountSwitch(line, line.parentElement);
    mounted.add(line);
  }
}

/** @param {Element} line @param {HTMLElement} page */
function mountSwitch(line, page) {
  const toggle = /** @type {HTMLButtonElement} */ (line.querySelector("button"));
  const files = page.querySelector("[data-fact-notes]");
  if (!(files instanceof HTMLElement)) return;
  const panel = new FactPanel(page, files.dataset);
  /** The marks that each tab stop stands for. @type {Map<HTMLElement, Element[]>} */
  let stops = new Map();
  toggle.hidden = false;

  toggle.addEventListener("click", () => {
    const on = page.toggleAttribute("data-show-facts");
    toggle.setAttribute("aria-checked", `${on}`);
    panel.close();
    for (const stop of stops.keys()) stop.removeAttribute("tabindex");
    stops = on ? tabStops(page) : new Map();
    for (const stop of stops.keys()) stop.tabIndex = 0;
    if (on) panel.prepare();
  });

  /** @param {Element[]} marks @param {HTMLElement} stop */
  function open(marks, stop) {
    if (current !== panel) current?.close();
    current = panel;
    return panel.open(marks, stop);
  }

  page.addEventListener("click", (event) => {
    const mark = stops.size && event.target instanceof Element && event.target.closest(MARK);
    if (!mark) return;
    if (panel.explains(mark)) return panel.close();
    event.preventDefault(); // A link or a fold that holds the mark acts on the second tap.
    const [stop] = [...stops].find(([, marks]) => marks.includes(mark)) ?? [toggle];
    const around = mark.parentElement?.closest(MARK);
    open(around ? [mark, around] : [mark], stop);
  });
  page.addEventListener("focusin", ({ target, relatedTarget }) => {
    if (!(target instanceof HTMLElement && target.matches(":focus-visible"))) return;
    if (panel.holds(target) || (target === panel.stop && panel.holds(relatedTarget))) return;
    const marks = stops.get(target);
    if (marks) open(marks, target);
    else panel.close();
  });
  page.addEventListener("keydown", async (event) => {
    const { target, key } = event;
    const marks = target instanceof HTMLElement && stops.get(target);
    if (!marks || (key !== "Enter" && key !== " ")) return;
    event.preventDefault();
    await open(marks, target);
    panel.focus();
  });
}

/** One for each number, claim or formula. @param {HTMLElement} page */
function tabStops(page) {
  /** @type {Map<HTMLElement, Element[]>} */
  const stops = new Map();
  /** @type {Map<string | undefined, HTMLElement>} */
  const firstPieces = new Map();
  for (const mark of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll(MARK))) {
    // Typeset maths is hidden from screen readers, so the formula takes the focus for it.
    const formula = /** @type {HTMLElement | null} */ (mark.closest(".katex"));
    const stop = formula ?? firstPieces.get(mark.dataset.note) ?? mark;
    firstPieces.set(mark.dataset.note, stop);
    stops.set(stop, [...(stops.get(stop) ?? []), mark]);
  }
  return stops;
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && current?.close());
// Not `click`, which Safari sends for no tap on plain text. A finger that scrolls ends in neither.
document.addEventListener("pointerup", ({ target }) => {
  const isScrollbar = target === document.documentElement;
  if (!(target instanceof Element) || isScrollbar) return;
  if (!target.closest(`${MARK}, .tb-fact-panel`)) current?.close();
});
