// The one script of every page. It mounts what the page holds, again after each instant navigation.

import { mountAnswer } from "./answer.js";
import { mountCells } from "./cell.js";
import { Runner } from "./cell-runner.js";
import { mountFacts } from "./facts.js";
import { mountMyWork } from "./my-work/start.js";
import { readSettings } from "./page.js";
import { Python } from "./python.js";
import { mendTheme } from "./theme.js";
import { mountWidget } from "./widget.js";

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
