// Shows what a record holds.

import { button, counted, element } from "./dom.js";
import { codeTexts, isText, textOf } from "./records.js";

/** @typedef {import("./records.js").Work} Work */
/** @typedef {import("./dom.js").Child} Child */

const WHY_UNREADABLE = {
  later: "A later version of the book saved this. Reloading the page may open it.",
  damaged: "This record is damaged, or of a kind that this page does not know.",
};

/** @param {Work} work @param {import("./catalogue.js").Item} item @returns {Child[]} */
export function contentOf(work, { title, entry }) {
  const { kind, values } = work;
  if (kind === "code") return code(work, title);
  if (kind === "answer") return [textBox(values.text, `answer to ${title}`)];
  if (kind === "widget") return widget(work, title, entry?.start);
  return [note(WHY_UNREADABLE[kind]), textBox(work.text, `record of ${title}`)];
}

/** @param {Work} work @param {string} title */
function code(work, title) {
  const { code, solved } = work.values;
  const hasPassed = isText(solved) && solved !== code;
  const earlier = codeTexts(work).filter((text) => text !== code && text !== solved);
  const versions = earlier.map((text, n) => textBox(text, `earlier version ${n + 1} of ${title}`));
  return [
    code === null ? note("Reset to the book’s own code.") : textBox(code, `code of ${title}`),
    hasPassed && fold("The code that last passed", textBox(solved, `passing code of ${title}`)),
    earlier.length > 0 && fold(counted(earlier.length, "earlier version"), ...versions),
  ];
}

/** @param {Work} work @param {string} title */
function widget(work, title, start = "") {
  const { state, waiting } = work.values;
  const changes = textOf(work, "summary") || changedFields(textOf(work, "link") || state, start);
  const status = textOf(work, "status");
  return [
    status && element("p", {}, status),
    changes && textBox(changes, `settings of ${title}`),
    waiting.length > 0 &&
      note(`${counted(waiting.length, "more change")} will show when it opens.`),
  ];
}

/** For a state that has no summary. @param {string} state @param {string} start */
function changedFields(state, start) {
  try {
    const first = start ? fieldsOf(start) : {};
    /** @type {Map<string, string>} A grid that two fields hold is shown once. */
    const lines = new Map();
    for (const [name, value] of Object.entries(fieldsOf(state))) {
      if (value === "" || JSON.stringify(value) === JSON.stringify(first[name])) continue;
      const text = isText(value) ? value : JSON.stringify(value);
      if (!text.includes("\n")) lines.set(name, `${name}: ${text}`);
      else if (!lines.has(text)) lines.set(text, `${name}:\n${text}`);
    }
    return [...lines.values()].join("\n");
  } catch {
    return state; // Its format is unknown.
  }
}

/** See kit/state.py. @param {string} state @returns {Record<string, unknown>} */
function fieldsOf(state) {
  return JSON.parse(atob(state.replace(/^1\./, "").replaceAll("-", "+").replaceAll("_", "/")));
}

/** @param {string} text @param {string} what */
function textBox(text, what) {
  const box = element("pre", { tabIndex: 0 }, text);
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", what);
  const copy = button("Copy", copyText, what);
  copy.setAttribute("aria-live", "polite");
  copy.addEventListener("blur", () => copy.replaceChildren("Copy"));

  async function copyText() {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(box);
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  }
  return element("div", { className: "tb-work-text" }, box, copy);
}

/** @param {string} summary @param {...Child} children */
export function fold(summary, ...children) {
  const heading = element("summary", {}, summary);
  return element("details", { className: "tb-fold" }, heading, ...children);
}

/** @param {string} text */
export function note(text) {
  return element("p", { className: "tb-work-note" }, text);
}
