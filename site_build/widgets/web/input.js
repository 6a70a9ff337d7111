// Turns clicks, typing and keys into a session's events.

import { setText } from "../../web/page.js";
import { moveFocus } from "./focus.js";
import { closest, pointOn } from "./pointer.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {{type: string, target: HTMLInputElement, value: string, checked: boolean, x: number,
 *   y: number}} EarlyInput
 */

/** @param {HTMLElement} control @param {Session} session */
function activate(control, session) {
  const { action: name = "", arg, runs } = control.dataset;
  const pausing = session.running?.name === name;
  // While events wait, what is disabled is out of date; Python has the last word.
  const disabled = control.getAttribute("aria-disabled") === "true" && !session.queue.length;
  if ((disabled && !pausing) || session.isOpening) return;
  if (session.running && arg === undefined) session.pause();
  if (runs === undefined) session.send({ name, value: arg ?? "", gesture: {} });
  else if (!pausing) session.run(name);
}

/** A text box's own undo knows nothing of what replies have written in it, so it is replaced.
 * @param {HTMLElement} root @param {Session} session */
export function listenToUndo(root, session) {
  /** @param {Event} event @param {boolean} isRedo */
  function undo(event, isRedo) {
    const button = /** @type {HTMLElement | null} */ (root.querySelector("[data-action=undo]"));
    event.preventDefault();
    if (button && !isRedo) activate(button, session);
  }

  root.addEventListener("keydown", (event) => {
    // On a keyboard with no Latin letters, the key's place decides.
    const isZ = /^[a-z]$/i.test(event.key) ? /z/i.test(event.key) : event.code === "KeyZ";
    if (isZ && (event.ctrlKey || event.metaKey) && !event.altKey) undo(event, event.shiftKey);
  });
  root.addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history")) undo(event, event.inputType === "historyRedo");
  });
}

/** @param {HTMLElement} panel @param {Session} session */
export function listenToActions(panel, session) {
  panel.addEventListener("click", (event) => {
    const control = closest(event, "[data-action]");
    // A pad has already taken the pointer's press. Assistive clicks have no count.
    if (control && !(event.detail && closest(event, "[data-pad]"))) activate(control, session);
  });
  panel.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || closest(event, "[data-field]")) return;
    const key = event.key === " " ? "Space" : event.key;
    const control = closest(event, "[data-arg]");
    const { keys, keyAction: name = "" } = closest(event, "[data-keys]")?.dataset ?? {};
    if (keys?.split(" ").includes(key)) {
      session.send({ name, value: control ? `${key} ${control.dataset.arg}` : key, gesture: {} });
    } else if (control && (key === "Enter" || key === "Space")) {
      activate(control, session);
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
      showReading(field, session);
      session.send({ name, value, gesture }, () => (continuous ? value : null));
    }
    if (complete) gesture = {};
  }

  panel.addEventListener("input", onEdit);
  panel.addEventListener("change", onEdit);
  panel.addEventListener("pointerdown", () => {
    gesture = {};
  });
  panel.addEventListener("focusout", () => {
    unfinished = null;
    gesture = {};
  });
  return (field, answered) =>
    field === unfinished ||
    session.queue.some(({ name }) => name === field.dataset.field) ||
    (field.matches("textarea:focus") && answered === field.dataset.field);
}

/**
 * Does what the reader did before this script arrived. The widget's own markup has noted it.
 * @param {HTMLElement & {early?: EarlyInput[]}} panel
 * @param {Session} session
 */
export function replayEarlyInput(panel, session) {
  for (const type of ["click", "input"]) panel.removeAttribute(`on${type}`);
  // A reply may redraw the panel, so all is read from it before anything is sent.
  const steps = (panel.early ?? []).map(({ type, target, value, checked, x, y }) => {
    const pad = /** @type {HTMLElement | null} */ (target.closest("[data-pad]"));
    const control = /** @type {HTMLElement | null} */ (target.closest("[data-action]"));
    if (type === "input") {
      const text = target.type === "checkbox" ? String(checked) : value;
      const event = { name: target.dataset.field ?? "", value: text, gesture: target };
      const isTyped = !["checkbox", "radio", "select-one"].includes(target.type);
      showReading(target, session);
      return () => session.send(event, () => (isTyped ? text : null));
    }
    if (pad) {
      const point = pointOn(pad, { clientX: x - scrollX, clientY: y - scrollY });
      return () =>
        session.send({ name: pad.dataset.pad ?? "", value: `down ${point}`, gesture: {} });
    }
    return () => control && activate(control, session);
  });
  for (const step of steps) step();
}

/** Python writes a slider's reading, but must not be waited for.
 * @param {HTMLInputElement} field @param {Session} session */
function showReading(field, session) {
  const reading = field.closest(".tb-slider")?.querySelector(".tb-reading");
  if (!reading) return;
  const stop = Math.round((field.valueAsNumber - Number(field.min)) / Number(field.step || 1));
  const text = session.setup.readings?.[field.dataset.field ?? ""]?.[stop] ?? field.value;
  setText(reading, text);
  field.setAttribute("aria-valuetext", text);
}
