// Presses and drags, on pads and sliders. A finger that scrolls the page changes nothing.

/**
 * @typedef {object} Stroke
 * @property {HTMLElement} pad
 * @property {PointerEvent} press
 * @property {string} last The latest point.
 * @property {boolean} isBegun A finger's stroke begins once it is plain that it is not scrolling.
 */

const SLOP_PIXELS = 8;
const HOLD_MILLISECONDS = 400;

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** From (0, 0) to (1, 1). @param {Element} pad @param {{clientX: number, clientY: number}} place */
export function pointOn(pad, { clientX, clientY }) {
  const box = pad.getBoundingClientRect();
  const shares = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  return shares.map((share) => Math.min(Math.max(share || 0, 0), 1)).join();
}

/** @param {HTMLElement} panel @param {import("./session.js").Session} session */
export function listenToPads(panel, session) {
  /** @type {Stroke | null} */
  let stroke = null;
  /** @type {Stroke | null} A touch that has ended where it began. It counts if a click follows. */
  let tap = null;

  /** @param {Stroke} stroke */
  function begin(stroke) {
    stroke.isBegun = true;
    const name = stroke.pad.dataset.pad ?? "";
    session.send({ name, value: `down ${stroke.last}`, gesture: stroke });
  }

  /** @param {Event} event */
  function holdPageStill(event) {
    if (stroke?.isBegun && event.cancelable) event.preventDefault();
  }

  panel.addEventListener("pointerdown", (press) => {
    const pad = closest(press, "[data-pad]");
    tap = null;
    if (!stroke?.isBegun) stroke = null; // A second finger is a pinch.
    if (!pad || press.button !== 0 || !press.isPrimary) return;
    stroke = { pad, press, last: pointOn(pad, press), isBegun: false };
    pad.setPointerCapture(press.pointerId);
    // A touch's events stay with its first element, even after a reply has replaced that.
    press.target?.addEventListener("touchmove", holdPageStill, { passive: false });
    if (press.pointerType === "mouse" || closest(press, "[data-handle]")) begin(stroke);
  });
  panel.addEventListener("pointermove", (event) => {
    if (stroke?.press.pointerId !== event.pointerId || !stroke.pad.isConnected) return;
    const { pad, press } = stroke;
    if (!stroke.isBegun) {
      const across = Math.abs(event.clientX - press.clientX);
      const along = Math.abs(event.clientY - press.clientY);
      if (Math.max(across, along) < SLOP_PIXELS) return;
      const wasHeld = event.timeStamp - press.timeStamp > HOLD_MILLISECONDS;
      if (!wasHeld && across < 1.5 * along) {
        stroke = null;
        return;
      }
      begin(stroke);
    }
    const coalesced = event.getCoalescedEvents?.() ?? [];
    const fresh = (coalesced.length ? coalesced : [event]).map((each) => pointOn(pad, each));
    const path = fresh.join(" ");
    session.send(
      { name: pad.dataset.pad ?? "", value: `move ${stroke.last} ${path}`, gesture: stroke },
      (waiting) => (waiting.gesture === stroke ? `${waiting.value} ${path}` : null),
    );
    stroke.last = fresh[fresh.length - 1];
  });
  for (const type of ["pointerup", "pointercancel"]) {
    panel.addEventListener(type, (event) => {
      if (stroke?.press.pointerId !== /** @type {PointerEvent} */ (event).pointerId) return;
      if (type === "pointerup" && !stroke.isBegun) tap = stroke;
      stroke = null;
    });
  }
  // A touch that only stops the page from coasting makes no click.
  panel.addEventListener("click", () => {
    if (tap) begin(tap);
    tap = null;
  });
  panel.addEventListener("touchmove", holdPageStill, { passive: false });
  panel.addEventListener("contextmenu", (event) => {
    if (stroke && stroke.press.pointerType !== "mouse") event.preventDefault();
  });
}

/**
 * Chromium moves a slider as soon as a finger lands on it, even one that goes on to scroll. So the
 * move is held back until the finger lifts or goes sideways.
 * @param {HTMLElement} panel
 */
export function guardSliders(panel) {
  /** @type {{slider: HTMLInputElement, x: number, before: string, wanted: string} | null} */
  let touch = null;
  let isScrolling = false;

  function release() {
    if (!touch || isScrolling) return;
    const { slider, before, wanted } = touch;
    touch = null;
    slider.value = wanted;
    if (wanted !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Event} event */
  function holdBack(event) {
    if (!touch || event.target !== touch.slider) return;
    event.stopPropagation();
    if (event.type === "input") touch.wanted = touch.slider.value;
    touch.slider.value = touch.before;
  }

  panel.addEventListener("pointerdown", (event) => {
    const slider = /** @type {HTMLInputElement | null} */ (closest(event, "[type=range]"));
    const isTouched = slider && event.pointerType !== "mouse";
    const { value = "" } = slider ?? {};
    touch = isTouched ? { slider, x: event.clientX, before: value, wanted: value } : null;
    isScrolling = false;
  });
  panel.addEventListener("pointermove", (event) => {
    if (touch && Math.abs(event.clientX - touch.x) > SLOP_PIXELS) release();
  });
  panel.addEventListener("pointerup", release);
  panel.addEventListener("pointercancel", () => {
    isScrolling = true;
  });
  panel.addEventListener("touchend", () => {
    const ended = touch;
    // The slider hears of the lift after this, and may move once more.
    setTimeout(() => {
      if (touch === ended) touch = null;
    });
  });
  for (const type of ["input", "change"]) panel.addEventListener(type, holdBack, { capture: true });
}
