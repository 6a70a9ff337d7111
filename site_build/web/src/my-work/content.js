// Shows what a record holds.

import { parsed } from "../storage.js";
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

/** Only Python can draw a state, so this lists its changed fields. @param {Work} work @param {string} title */
function widget(work, title, start = "") {
  const { state, waiting } = work.values;
  const [fields, first] = [fieldsOf(state), fieldsOf(start)];
  const lines = Object.entries(fields ?? { state })
    .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(first?.[name]))
    .map(([name, value]) => {
      const text = isText(value) ? value : JSON.stringify(value);
      return text.includes("\n") ? `${name}:\n${text}` : `${name}: ${text}`;
    });
  const status = textOf(work, "status");
  return [
    status && element("p", {}, status),
    lines.length ? textBox(lines.join("\n"), `settings of ${title}`) : note("As in the book."),
    waiting.length > 0 &&
      note(`${counted(waiting.length, "more change")} will show when it opens.`),
  ];
}

/** See kit/state.py. @param {string} state @returns {Record<string, unknown> | undefined} */
function fieldsOf(state) {
  if (!state.startsWith("1.")) return;
  try {
    const fields = parsed(atob(state.slice(2).replaceAll("-", "+").replaceAll("_", "/")));
    return fields instanceof Object ? fields : undefined;
  } catch {
    return;
  }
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
function fold(summary, ...children) {
  const heading = element("summary", {}, summary);
  return element("details", { className: "tb-fold" }, heading, ...children);
}

/** @param {string} text */
export function note(text) {
  return element("p", { className: "tb-work-note" }, text);
}
