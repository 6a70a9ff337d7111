// The one script of every page. It mounts what the page holds, again after each instant navigation.

import { mountCells } from "../cells/web/cell.js";
import { Runner } from "../cells/web/runner.js";
import { mountFacts } from "../facts/web/show.js";
import { mountMyWork } from "../my_work/web/start.js";
import { mountAnswer } from "../questions/web/answer.js";
import { Python } from "../runtime/web/python.js";
import { mountWidget } from "../widgets/web/widget.js";
import { readSettings } from "./page.js";
import { mendTheme } from "./theme.js";

/** @type {{key: string, python: Python, runner: Runner} | undefined} */
let current;

function mount() {
  mendTheme();
  mountFacts();
  current?.runner.dropOrphan();
  const settings = readSettings();
  if (!settings) return;
  mountMyWork();
  const { python, runner } = pythonsFor(settings);
  mountCells(runner);
  for (const widget of document.querySelectorAll("[data-widget]")) {
    mountWidget(/** @type {HTMLElement} */ (widget), python);
  }
  for (const form of document.querySelectorAll("[data-answer]")) {
    mountAnswer(/** @type {HTMLElement} */ (form), python);
  }
}

/**
 * One Python for widgets, and one with other code for the cells that readers edit.
 * Instant navigation can bring a page of a newer deployment, which needs its own.
 * @param {import("./page.js").Settings} settings
 */
function pythonsFor({ root, runtime, cells: cellCode = runtime.files.book }) {
  const key = JSON.stringify([runtime, cellCode]);
  if (current?.key === key) return current;
  current?.python.stop();
  current?.runner.stop();
  const manifest = { ...runtime, keep: [runtime.files.book, cellCode] };
  const files = { ...runtime.files, book: cellCode };
  const runner = new Runner(new Python(root, { ...manifest, files }));
  current = { key, python: new Python(root, manifest), runner };
  return current;
}

mount();
/** @type {{document$?: {subscribe(listener: () => void): void}}} */ (window).document$?.subscribe(
  mount,
);
