// What a saved text is, and which others it belongs with. docs/guide/saved-work.md has the formats.

import { everySaved, parsed, VERSION } from "../../web/storage.js";

const MOST_TEXTS = 1000; // Far more than a cell keeps, and few enough to show.
const SET_ASIDE = /^copy\/[^/]+\//;
const CELL = /^(exercise|download|output|listing|run|named)\//;

/**
 * @typedef {object} Work
 * @property {string} name
 * @property {string} text What storage holds.
 * @property {string} base The name of the record that it is a copy of, or else its own.
 * @property {"code" | "answer" | "widget" | "later" | "damaged"} kind
 * @property {Record<string, any>} values Empty if it cannot be read.
 */

/** @returns {Work[]} Throws if storage is blocked. */
export function savedWork() {
  return everySaved()
    .map((saved) => readWork(String(saved.name), saved.text ?? ""))
    .sort((a, b) => timeOf(a) - timeOf(b) || (a.name < b.name ? -1 : 1));
}

/** @param {string} name @param {string} text @returns {Work} */
export function readWork(name, text) {
  const values = parsed(text);
  const plain = name.replace(SET_ASIDE, "");
  const base = plain.startsWith("widget-") ? plain.split("/")[0] : plain;
  const kind = values?.version === VERSION ? kindOf(base, values) : undefined;
  if (kind) return { name, text, base, kind, values };
  const isLater = typeof values?.version === "number" && values.version > VERSION;
  return { name, text, base, kind: isLater ? "later" : "damaged", values: {} };
}

/** @param {string} base @param {Record<string, any>} values */
function kindOf(base, { state, waiting, text, code, earlier }) {
  if (base.startsWith("widget-") && isText(state) && Array.isArray(waiting)) return "widget";
  if (base.startsWith("answer-") && isText(text)) return "answer";
  const fits = Array.isArray(earlier) && earlier.length <= MOST_TEXTS && earlier.every(isText);
  if (CELL.test(base) && fits && (code === null || isText(code))) return "code";
}

/** @param {Work} work */
export function isReadable({ kind }) {
  return kind !== "later" && kind !== "damaged";
}

/** A box that was typed in and cleared again leaves a record. @param {Work} work */
export function isBlank({ kind, values }) {
  return kind === "answer" && !values.text.trim();
}

/** A new name for a further copy. Only a widget can open one. @param {Work} work */
export function copyName({ kind, base }) {
  const word = crypto.getRandomValues(new Uint32Array(2)).join("");
  return kind === "widget" ? `${base}/${word}` : `copy/${word}/${base}`;
}

/** Every text of a cell's record. @param {Work} work @returns {string[]} */
export function codeTexts({ values: { code, solved, earlier } }) {
  return [...new Set([code, solved, ...earlier].filter(isText))];
}

/** A field that should be text, or "". @param {Work} work @param {string} field @returns {string} */
export function textOf({ values }, field) {
  return isText(values[field]) ? values[field] : "";
}

/** When it was saved, or 0 if that is unknown. @param {Work} work @returns {number} */
export function timeOf({ values: { time } }) {
  return typeof time === "number" && new Date(time).getTime() > 0 ? time : 0;
}

/** @param {unknown} value @returns {value is string} */
export function isText(value) {
  return typeof value === "string";
}
