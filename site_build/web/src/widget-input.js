// Turns clicks, typing, keys and drags into a session's events.

import { moveFocus } from "./widget-focus.js";

/** @typedef {import("./widget-session.js").Session} Session */

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** @param {HTMLElement} panel @param {Session} session */
export function listenToActions(panel, session) {
  /** @param {HTMLElement} control */
  function activate(control) {
    const { action: name = "", arg, runs } = control.dataset;
    const pausing = session.running?.name === name;
    // While events wait, what is disabled is out of date; Python has the last word.
    const disabled = control.getAttribute("aria-disabled") === "true" && !session.queue.length;
    if (disabled && !pausing) return;
    if (session.running && arg === undefined) session.pause();
    if (runs === undefined) session.send({ name, value: arg ?? "", gesture: {} });
    else if (!pausing) session.run(name);
  }

  panel.addEventListener("submit", (event) => event.preventDefault());
  panel.addEventListener("click", (event) => {
    const control = closest(event, "[data-action]");
    // A pad has already taken the pointer's press. Assistive clicks have no count.
    if (control && !(event.detail && closest(event, "[data-pad]"))) activate(control);
  });
  panel.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || closest(event, "[data-field]")) return;
    const key = event.key === " " ? "Space" : event.key;
    const control = closest(event, "[data-arg]");
    const { keys, keyAction: name = "" } = closest(event, "[data-keys]")?.dataset ?? {};
    if (keys?.split(" ").includes(key)) {
      session.send({ name, value: control ? `${key} ${control.dataset.arg}` : key, gesture: {} });
    } else if (control && (key === "Enter" || key === "Space")) {
      activate(control);
    } else if (!(control && moveFocus(control, key))) {
      return;
    }
    event.preventDefault();
  });
}

/**
 * @param {HTMLElement} panel
 * @param {Session} session
 * @returns {(field: HTMLElement, answered: string) => boolean} Whether a reply to the event named
 *   `answered` must leave a field alone, because the reader is ahead of it.
 */
export function listenToFields(panel, session) {
  let gesture = {};
  /** @type {HTMLElement | null} A number box is sent once it is complete. */
  let unfinished = null;

  /** @param {Event} event */
  function onEdit(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const name = field.dataset.field;
    if (!name) return;
    const complete = event.type === "change";
    if (field.type === "number") unfinished = complete ? null : field;
    if (complete === (field.type === "number")) {
      const value = field.type === "checkbox" ? String(field.checked) : field.value;
      const continuous = field.type === "range" || field.type === "textarea";
      session.send({ name, value, gesture }, () => (continuous ? value : null));
    }
    if (complete) gesture = {};
  }

  panel.addEventListener("input", onEdit);
  panel.addEventListener("change", onEdit);
  panel.addEventListener("focusout", () => {
    unfinished = null;
    gesture = {};
  });
  return (field, answered) =>
    field === unfinished ||
    session.queue.some(({ name }) => name === field.dataset.field) ||
    (field.matches("textarea:focus") && answered === field.dataset.field);
}

/** @param {HTMLElement} panel @param {Session} session */
export function listenToPads(panel, session) {
  /** @type {{pad: HTMLElement, name: string, pointer: number, last: string} | null} */
  let stroke = null;

  /** @param {HTMLElement} pad @param {PointerEvent[]} events */
  function points(pad, events) {
    const box = pad.getBoundingClientRect();
    /** @param {number} share */
    const clamped = (share) => Math.min(Math.max(share || 0, 0), 1);
    return events.map(({ clientX, clientY }) =>
      [(clientX - box.left) / box.width, (clientY - box.top) / box.height].map(clamped).join(),
    );
  }

  panel.addEventListener("pointerdown", (event) => {
    const pad = closest(event, "[data-pad]");
    if (!pad || event.button !== 0 || !event.isPrimary) return;
    const [last] = points(pad, [event]);
    stroke = { pad, name: pad.dataset.pad ?? "", pointer: event.pointerId, last };
    pad.setPointerCapture(event.pointerId);
    session.send({ name: stroke.name, value: `down ${last}`, gesture: stroke });
  });
  panel.addEventListener("pointermove", (event) => {
    if (stroke?.pointer !== event.pointerId || !stroke.pad.isConnected) return;
    const coalesced = event.getCoalescedEvents?.() ?? [];
    const fresh = points(stroke.pad, coalesced.length ? coalesced : [event]);
    const path = fresh.join(" ");
    session.send(
      { name: stroke.name, value: `move ${stroke.last} ${path}`, gesture: stroke },
      (waiting) => (waiting.gesture === stroke ? `${waiting.value} ${path}` : null),
    );
    stroke.last = fresh[fresh.length - 1];
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    panel.addEventListener(type, (event) => {
      if (stroke?.pointer === /** @type {PointerEvent} */ (event).pointerId) stroke = null;
    });
  }
}
