// The page My work. It needs no Python, and runs none of the code that it shows.

import { download, quietHotkeys, readSettings } from "../../web/page.js";
import { itemsOf } from "./catalogue.js";
import { note } from "./content.js";
import { button, counted, element, liveRegion } from "./dom.js";
import { List } from "./list.js";
import { addWork } from "./merge.js";
import { notebook } from "./notebook.js";
import { savedWork } from "./records.js";
import { MOST_MEGABYTES, Refusal, readWorkFile, workFile } from "./work-file.js";

const BLOCKED =
  "This browser blocks storage for this site, so none of your work is saved, and no file can be " +
  "loaded. Allow site data for it, or copy your code before you leave a page.";
const KEPT = "This browser has agreed to keep your work, until you clear the site’s data.";
const AT_RISK =
  "This browser has not agreed to keep your work. It may clear it when it is short of room, or " +
  "after some time away. Download your work to be safe.";
const ABOUT_FILES =
  `The download holds everything, for another browser to load (up to ${MOST_MEGABYTES} MB). ` +
  "Loading replaces nothing. The notebook holds your code and answers, to hand in.";

/** @param {HTMLElement} root An element with `data-my-work`. */
export function showWork(root) {
  const settings = /** @type {import("../../web/page.js").Settings} */ (readSettings());
  const catalogue = JSON.parse(root.dataset.myWork ?? "");
  try {
    savedWork();
  } catch {
    return root.append(element("p", { className: "tb-work-warning" }, BLOCKED));
  }
  const message = liveRegion("tb-work-message");
  const keeping = element("p", { className: "tb-work-keeping" });
  const list = new List(catalogue, settings.root, (problem) => say(problem, true));
  const picker = element("input", { type: "file", hidden: true, onchange: load });

  /** @param {string} text */
  function say(text, isProblem = false) {
    message.textContent = text;
    message.classList.toggle("tb-work-warning", isProblem);
    message.scrollIntoView({ block: "nearest" });
  }

  async function load() {
    const [file] = picker.files ?? [];
    if (!file) return;
    say("Loading…");
    try {
      say(loaded(addWork(await readWorkFile(settings.book, file))));
    } catch (error) {
      const cause = error instanceof Refusal ? error.message : "This file could not be read.";
      say(`${cause} Nothing was changed.`, true);
    }
    picker.value = ""; // Or the same file could not be chosen again.
    update();
  }

  async function update() {
    if (!root.isConnected) {
      for (const type of ["storage", "pageshow"]) removeEventListener(type, update);
      return;
    }
    list.update();
    const isKept = await navigator.storage?.persisted?.().catch(() => false);
    keeping.textContent = isKept ? KEPT : AT_RISK;
    keeping.classList.toggle("tb-work-warning", !isKept);
  }

  const saveAll = () => download(fileName(settings, "json"), workFile(settings.book, savedWork()));
  const saveNotebook = () => {
    const items = itemsOf(catalogue, savedWork());
    download(fileName(settings, "ipynb"), notebook(settings, catalogue, items));
  };
  const buttons = element(
    "div",
    { className: "tb-work-buttons" },
    button("Download my work", saveAll),
    button("Load a file", () => picker.click()),
    button("Download a notebook", saveNotebook),
  );
  root.append(keeping, buttons, picker, note(ABOUT_FILES), message, list.element);
  quietHotkeys(root);
  // A page that comes back from the browser's history has missed the storage events.
  for (const type of ["storage", "pageshow"]) addEventListener(type, update);
  update();
}

/** @param {{added: number, beside: number, known: number}} counts */
function loaded({ added, beside, known }) {
  if (!added && !beside) {
    return known
      ? "Nothing new: this browser has all of that already."
      : "That file holds no work.";
  }
  const sentences = [
    `Loaded ${counted(added + beside, "item")}.`,
    beside &&
      `${beside} differed from yours here. Yours stayed in place, and the file’s is kept as a ` +
        "copy or an earlier version.",
    known && `This browser had ${known} more already.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {import("../../web/page.js").Settings} settings @param {string} ending */
function fileName({ book }, ending) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const words = book.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words.slice(0, 6), "my-work", day].join("-")}.${ending}`;
}
