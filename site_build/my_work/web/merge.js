// Adds work to what this browser has. What is here stays in its place, and nothing is dropped.

import { MOST_EARLIER } from "../../cells/web/store.js";
import { Saved } from "../../web/storage.js";
import {
  codeTexts,
  copyName,
  isBlank,
  isReadable,
  readWork,
  savedWork,
  textOf,
} from "./records.js";
import { Refusal } from "./work-file.js";

/** @typedef {import("./records.js").Work} Work */
/** @typedef {"added" | "beside" | "known"} Outcome */

// What a record may lack. The rest of each list goes with its first field.
const MARKS = [["solved"], ["label"], ["verdict", "reply", "edition"]];

/** Stores all of it, or else none and throws a Refusal. @param {Work[]} incoming */
export function addWork(incoming) {
  const before = savedWork();
  const held = new Map(before.map((work) => [work.name, work]));
  const counts = { added: 0, beside: 0, known: 0 };
  // Copies come last, so that none is taken for the record that it is a copy of.
  const isCopy = (/** @type {Work} */ work) => Number(work.name !== work.base);
  for (const work of [...incoming].sort((a, b) => isCopy(a) - isCopy(b))) {
    if (!isBlank(work)) counts[place(work, held, before)]++;
  }
  const unchanged = new Set(before);
  writeAll([...held.values()].filter((work) => !unchanged.has(work)));
  return counts;
}

/**
 * @param {Work} theirs @param {Map<string, Work>} held By name. This changes it.
 * @param {Work[]} before What the browser had at the start.
 * @returns {Outcome}
 */
function place(theirs, held, before) {
  const mine = held.get(theirs.name);
  // In a cell's own place, a record that cannot be read would be overwritten or stop its saving.
  if (isReadable(theirs) && (!mine || isBlank(mine))) {
    const isNameless = theirs.name !== theirs.base && !textOf(theirs, "label");
    if (isNameless && isHeld(theirs, before)) return "known";
    held.set(theirs.name, theirs);
    return "added";
  }
  const isKnown = isHeld(theirs, [...held.values()]);
  const joined = mine && join(mine, theirs, isKnown);
  if (joined) held.set(joined.name, joined);
  if (isKnown) return joined ? "added" : "known";
  if (!joined || !isHeld(theirs, [joined])) {
    const name = copyName(theirs);
    held.set(name, { ...theirs, name });
  }
  return mine ? "beside" : "added";
}

/** Whether some work holds all that the reader made in `theirs`. @param {Work} theirs @param {Work[]} all */
function isHeld(theirs, all) {
  const family = all.filter(({ base, kind }) => base === theirs.base && kind === theirs.kind);
  const known = new Set(family.flatMap(contents));
  return contents(theirs).every((text) => known.has(text));
}

/** @param {Work} work @returns {string[]} */
function contents(work) {
  const { kind, values } = work;
  if (kind === "code") return codeTexts(work);
  if (kind === "widget") return [values.state + JSON.stringify(values.waiting)];
  return [kind === "answer" ? values.text : work.text];
}

/**
 * `mine`, with as much as fits of what only `theirs` has. It gives nothing if none does.
 * @param {Work} mine @param {Work} theirs @param {boolean} isKnown Whether its texts are all here.
 */
function join(mine, theirs, isKnown) {
  if (mine.kind !== theirs.kind || !isReadable(mine)) return;
  const isCode = mine.kind === "code";
  if (!isCode && contents(mine)[0] !== contents(theirs)[0]) return;
  const values = { ...mine.values };
  for (const fields of MARKS) {
    if (textOf(mine, fields[0]) || !textOf(theirs, fields[0])) continue;
    for (const field of fields) values[field] = theirs.values[field];
  }
  if (isCode && !isKnown) {
    const here = new Set([values.code, ...values.earlier]);
    const earlier = [...codeTexts(theirs).filter((text) => !here.has(text)), ...values.earlier];
    if (earlier.length <= MOST_EARLIER) values.earlier = earlier;
  }
  const text = JSON.stringify(values);
  return text === JSON.stringify(mine.values) ? undefined : readWork(mine.name, text);
}

/** @param {Work[]} changed */
function writeAll(changed) {
  /** @type {[Saved, string | null][]} */
  const undo = [];
  for (const { name, text } of changed) {
    const saved = new Saved(name);
    undo.unshift([saved, saved.text]);
    if (saved.put(text)) continue;
    for (const [written, old] of undo) written.put(old);
    throw new Refusal("This browser has no room for it. Delete some work, and try again.");
  }
}
