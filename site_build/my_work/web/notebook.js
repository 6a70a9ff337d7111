// A reader's code and answers as a Jupyter notebook, to hand in.

import { progressOf, totals } from "./catalogue.js";
import { textOf } from "./records.js";

/** @typedef {import("./catalogue.js").Item} Item */
/** @typedef {["markdown" | "code", string]} Cell */

const METADATA = {
  kernelspec: { display_name: "Python 3", language: "python", name: "python3" },
  language_info: { name: "python" },
};

/**
 * @param {import("../../web/page.js").Settings} settings
 * @param {import("./catalogue.js").Catalogue} catalogue @param {Item[]} items
 */
export function notebook({ book, root }, { needs }, items) {
  const tasks = items.filter(({ group }) => group === "exercise" || group === "answer");
  const hasCode = (/** @type {Item} */ { work }) => work?.kind === "code" && codeOf(work);
  const edits = items.filter((item) => item.group === "code" && hasCode(item));
  // A script may end by exiting, which ends Run All too.
  edits.sort((a, b) => Number(!!a.entry?.command) - Number(!!b.entry?.command));
  const gone = items.filter(
    (item) => item.group === "gone" && (hasCode(item) || item.work?.kind === "answer"),
  );
  /** @type {Cell[]} */
  const texts = [
    prose(
      `# My work: ${escaped(book)}`,
      `Saved from <${root.href}> on ${new Date().toDateString()}.`,
      ...totals(items).map(({ words, done, of }) => `${words}: ${done} of ${of}.`),
      "The marks are the browser’s own record. They prove nothing until the work is checked again.",
    ),
    ...(needs.archive ? [howToRun(needs, new URL(needs.archive, root))] : []),
    ...section("Exercises and questions", tasks),
    ...section("Other code", edits),
    ...section("No longer in the book", gone),
  ];
  const cells = texts.map(([kind, text], n) => ({
    cell_type: kind,
    id: `cell-${n + 1}`,
    metadata: {},
    source: text.replace(/\p{Cs}/gu, "\ufffd").match(/[^\n]*\n|[^\n]+/g) ?? [],
    ...(kind === "code" && { execution_count: null, outputs: [] }),
  }));
  const file = { cells, metadata: METADATA, nbformat: 4, nbformat_minor: 5 };
  return `${JSON.stringify(file, null, 1)}\n`;
}

/** @param {import("./catalogue.js").Catalogue["needs"]} needs @param {URL} archive */
function howToRun(needs, archive) {
  const packages = needs.packages.map((name) => JSON.stringify(name)).join(" ");
  return prose(
    "## To run the code",
    [
      `1. Use Python 3.11 or newer, and run \`%pip install ${packages}\` in a cell.`,
      `2. Download <${archive.href}>, and unzip it beside this notebook. It holds the book’s ` +
        `package \`${needs.package}\`, from which the code may import.`,
    ].join("\n"),
    "An exercise only defines its function. The book’s page runs the checks.",
  );
}

/** @param {string} heading @param {Item[]} items @returns {Cell[]} */
function section(heading, items) {
  return items.length ? [prose(`## ${heading}`), ...items.flatMap(cellsOf)] : [];
}

/** @param {Item} item @returns {Cell[]} */
function cellsOf(item) {
  const { work, entry, page, isCopy } = item;
  const label = work && textOf(work, "label");
  const title = [page?.title, item.title, isCopy && (label || "a copy")].filter(Boolean);
  const progress = progressOf(item);
  const opening = [
    `### ${escaped(title.join(" · "))}`,
    !isCopy && escaped(entry?.task ?? ""),
    progress && `**${progress.words}.**`,
  ];
  if (!work) return [prose(...opening)];
  if (work.kind === "answer") return [prose(...opening, "My answer:", fenced(work.values.text))];
  const [code, latest] = [codeOf(work), textOf(work, "code")];
  if (!code) return [prose(...opening)];
  // These could replace the reader's own function, or import what has gone, so Run All skips them.
  if (isCopy || !entry) return [prose(...opening, fenced(code, "python"))];
  /** @type {Cell[]} */
  const cells = [prose(...opening), ...setUp(entry), ["code", code]];
  if (latest && latest !== code) {
    cells.push(prose("The code above passed. This is a later edit:", fenced(latest, "python")));
  }
  return cells;
}

/** What the book's page gives a cell unseen. @param {import("./catalogue.js").Entry} entry @returns {Cell[]} */
function setUp({ modules, command }) {
  if (command) return [["code", `import sys\n\nsys.argv = ${JSON.stringify(command)}`]];
  if (!modules) return [];
  const lines = modules.map((name) => `globals().update(vars(import_module("${name}")))`);
  const why = "# In the book, the next cell runs among the names of its module.";
  return [["code", ["from importlib import import_module\n", why, ...lines].join("\n")]];
}

/** The code that last passed, or else the latest. @param {import("./records.js").Work} work */
function codeOf(work) {
  return textOf(work, "solved") || textOf(work, "code");
}

/** @param {...(string | false | undefined)} paragraphs @returns {Cell} */
function prose(...paragraphs) {
  return ["markdown", paragraphs.filter(Boolean).join("\n\n")];
}

/** One line of Markdown that shows this text, with no markup, maths or link. @param {string} text */
function escaped(text) {
  const active = /[\\`*[\]<>&#$~|@]|:(?=\/\/)|w(?=ww\.)|\b_|_\b/gi;
  return text.replace(/\s+/g, " ").replace(active, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** @param {string} text @param {string} language */
function fenced(text, language = "text") {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
