// Gives saved work its title and place, from what the build knows of the book (my_work.py).

import { isBlank, isReadable, textOf } from "./records.js";

/** @typedef {import("./records.js").Work} Work */
/** @typedef {{source: string, url: string, title: string}} Page */

/**
 * @typedef {object} Entry A part of today's book that saves work.
 * @property {"exercise" | "answer" | "widget" | "code"} kind
 * @property {string} name
 * @property {string} title
 * @property {string} page The `source` of its page.
 * @property {string} anchor
 * @property {string} [task] What an exercise or a question asks.
 * @property {string | null} [edition] Changes with what a question accepts.
 * @property {string} [ownPage] A widget's own page.
 * @property {string} [start] A widget's first state.
 * @property {string[]} [modules] Where a listing's definitions come from.
 * @property {string[]} [command] A script's name and arguments.
 */

/**
 * @typedef {object} Catalogue
 * @property {Page[]} pages
 * @property {Entry[]} entries
 * @property {{package: string, packages: string[], archive?: string}} needs
 */

/**
 * @typedef {object} Item Saved work, or an exercise or a question that has none yet.
 * @property {Entry["kind"] | "gone" | "unreadable"} group
 * @property {string} name
 * @property {string} title
 * @property {boolean} isCopy
 * @property {Work} [work]
 * @property {Entry} [entry]
 * @property {Page} [page]
 * @property {string} [href] From the site's root. It never comes from a record.
 */

/** @param {Catalogue} catalogue @param {Work[]} saved @returns {Item[]} In the book's order. */
export function itemsOf({ pages, entries }, saved) {
  const left = new Set(saved.filter((work) => !isBlank(work)));
  /** @type {Item[]} */
  const items = [];
  for (const entry of entries) {
    const { kind, name, title } = entry;
    if (items.some((item) => item.name === name)) continue; // It stands in two places.
    const page = pages.find(({ source }) => source === entry.page);
    const href = `${page?.url}#${entry.anchor}`;
    const item = { group: kind, name, title, isCopy: false, entry, page, href };
    const found = [...left].filter((work) => work.base === name && isReadable(work));
    const own = found.find((work) => work.name === name);
    if (own || kind === "exercise" || kind === "answer") items.push({ ...item, work: own });
    for (const work of found) {
      left.delete(work);
      if (work === own) continue;
      const copy = encodeURIComponent(work.name.slice(name.length + 1).replace(/\p{Cs}/gu, ""));
      const place = entry.ownPage ? `${entry.ownPage}#saved=${copy}` : href;
      items.push({ ...item, name: work.name, isCopy: true, work, href: place });
    }
  }
  return [...items, ...[...left].map((work) => strayItem(work, pages, entries))];
}

/** @param {Work} work @param {Page[]} pages @param {Entry[]} entries @returns {Item} */
function strayItem(work, pages, entries) {
  const { name, base } = work;
  const entry = entries.find((entry) => entry.name === base);
  const [title, url] = [textOf(work, "title"), work.values.page];
  const page = pages.find(
    (page) =>
      page.source === entry?.page ||
      [page.url, `${page.url}index.html`].includes(url) ||
      `${base}/`.includes(`/${page.source}/`),
  );
  return {
    group: isReadable(work) ? "gone" : "unreadable",
    name,
    title: entry?.title || title || (work.kind === "answer" ? "An answer" : base),
    isCopy: name !== base,
    work,
    page,
    href: page?.url,
  };
}

/** How far an exercise or a question has got. @param {Item} item */
export function progressOf({ group, work, entry }) {
  if (!work) return { isDone: false, words: group === "answer" ? "Not answered" : "Not started" };
  if (work.kind === "answer") {
    const edition = textOf(work, "edition");
    const isStale = edition && entry?.edition && edition !== entry.edition;
    const verdict = isStale ? "" : textOf(work, "verdict");
    const others = { "": "Not checked: press Check", unread: "Not understood" }[verdict];
    const words = verdict === "right" ? "Right" : (others ?? "Not right yet");
    return { isDone: verdict === "right", words };
  }
  if (work.kind !== "code" || !work.base.startsWith("exercise/")) return;
  const solved = textOf(work, "solved");
  // Earlier releases kept no marks, and no time either.
  const unsolved = work.values.time ? "Not marked as solved" : "Run it again for its mark";
  if (!solved) return { isDone: false, words: unsolved };
  return { isDone: true, words: solved === work.values.code ? "Solved" : "Solved, changed since" };
}

/** How many of the exercises and of the questions are done. @param {Item[]} items */
export function totals(items) {
  return [
    ["exercise", "Exercises solved"],
    ["answer", "Questions answered rightly"],
  ].flatMap(([group, words]) => {
    const all = items.filter((item) => item.group === group && !item.isCopy);
    const done = all.filter((item) => progressOf(item)?.isDone);
    return all.length ? [{ words, done: done.length, of: all.length }] : [];
  });
}
