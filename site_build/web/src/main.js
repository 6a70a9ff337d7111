// The one script of every page. It mounts what the page holds, again after each instant navigation.

import { mountAnswer } from "./answer.js";
import { mountFacts } from "./facts.js";
import { Python } from "./python.js";
import { mountWidget } from "./widget.js";

/** @type {Map<string, Python>} */
const pythons = new Map();

function mount() {
  mountFacts();
  const settings = document.querySelector("[data-textbook]")?.getAttribute("data-textbook");
  if (!settings) return;
  const { root, runtime } = JSON.parse(settings);
  const python = pythonFor(new URL(root, location.href).href, runtime);
  for (const widget of document.querySelectorAll("[data-widget]")) {
    mountWidget(/** @type {HTMLElement} */ (widget), python);
  }
  for (const form of document.querySelectorAll("[data-answer]")) {
    mountAnswer(/** @type {HTMLElement} */ (form), python);
  }
}

/**
 * Instant navigation can bring a page of a newer deployment, which needs its own code.
 * @param {string} root
 * @param {ConstructorParameters<typeof Python>[1]} runtime
 */
function pythonFor(root, runtime) {
  const key = JSON.stringify(runtime);
  const python = pythons.get(key) ?? new Python(root, runtime);
  for (const other of pythons.values()) if (other !== python) other.stop();
  pythons.clear();
  pythons.set(key, python);
  return python;
}

mount();
/** @type {{document$?: {subscribe(listener: () => void): void}}} */ (window).document$?.subscribe(
  mount,
);
