// What a run prints, and an exercise's marks. All of it goes into the page as text.

import { setText } from "../../web/page.js";
import { element, wrapping } from "./lines.js";

const MOST_CHARACTERS = 100_000;
const MOST_LINES = 2_000;
/** More than this is slow to mark up at every paint, so it waits for the end of the run. */
const QUICK_CHARACTERS = 10_000;
const PAINT_MILLISECONDS = 50;
const DROPPED = "… Earlier output was dropped. The page keeps 2,000 lines or 100,000 characters.\n";
const CUT_WORD = /^[\w.+-]{1,40}/;

export class Output {
  /** @type {{text: string, stream: string}[]} */
  #pieces = [];
  #dropped = false;
  #timer = 0;
  #pause = PAINT_MILLISECONDS;
  /** @type {string | null} The edit that made what is on show. Null is the book's text. */
  #madeBy = null;
  /** Whether Run has been pressed since, and that run has not begun. */
  #isSuperseded = false;
  #root;
  #onPaint;
  #note;
  #box;
  #printed;
  #cases;
  #original;

  /** @param {HTMLElement} root @param {() => void} onPaint */
  constructor(root, onPaint) {
    this.#onPaint = onPaint;
    this.#root = root;
    this.#note = /** @type {HTMLElement} */ (root.querySelector(".tb-old-note"));
    this.#box = /** @type {HTMLElement} */ (root.querySelector(".tb-output"));
    this.#printed = /** @type {HTMLElement} */ (this.#box.querySelector("samp"));
    this.#cases = /** @type {HTMLElement} */ (root.querySelector(".tb-cases"));
    this.#original = [...this.#printed.childNodes];
  }

  get isEmpty() {
    return !this.#pieces.length;
  }

  /** Says so if what is on show is not the latest run of this edit. @param {string | null} edit */
  label(edit) {
    const isEdited = edit !== this.#madeBy;
    const isOld = isEdited || this.#isSuperseded;
    const what = this.#cases.hidden ? "Output" : "Results";
    this.#root.toggleAttribute("data-stale", isOld);
    this.#note.hidden = !isOld || Boolean(this.#box.hidden && this.#cases.hidden);
    setText(this.#note, isOld ? `${what} from before ${isEdited ? "your edit" : "this run"}` : "");
  }

  /** Shows what the build printed. */
  restore() {
    this.#clear(null);
    this.#printed.append(...this.#original);
    this.#box.hidden = !this.#original.length;
  }

  /** The old output stays for now, since Python may never start. */
  supersede() {
    this.#isSuperseded = true;
  }

  /** @param {string | null} edit What Python has begun to run. */
  begin(edit) {
    const height = this.#box.offsetHeight;
    this.#clear(edit);
    this.#box.style.minHeight = `${height}px`; // So that the page does not jump.
  }

  /** @param {string} text @param {string} stream */
  write(text, stream) {
    const last = this.#pieces.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ text, stream });
    this.#timer ||= window.setTimeout(() => {
      const started = performance.now();
      this.#paint();
      this.#onPaint();
      // Painting must leave the page time to take in the rest, and to hear Stop.
      this.#pause = Math.max(PAINT_MILLISECONDS, 10 * (performance.now() - started));
    }, this.#pause);
  }

  /** @param {import("./runner.js").Ending} ending */
  end({ traceback, cases = [], explanation }) {
    if (traceback) this.write(traceback, "stderr");
    this.#box.style.minHeight = "";
    this.#paint(Infinity);
    const rows = cases.map(({ name, passed }) => row(name, passed));
    if (explanation && rows.length) rows.at(-1)?.append(element("p", explanation));
    else if (explanation) rows.push(row(explanation, false));
    this.#cases.replaceChildren(...rows);
    this.#cases.hidden = !rows.length;
  }

  /** @param {string | null} madeBy */
  #clear(madeBy) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#pause = PAINT_MILLISECONDS;
    this.#pieces = [];
    this.#dropped = this.#isSuperseded = false;
    this.#madeBy = madeBy;
    this.#printed.replaceChildren();
    this.#box.style.minHeight = "";
    this.#cases.hidden = true;
  }

  #paint(mostToMarkUp = QUICK_CHARACTERS) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#trim();
    const pane = /** @type {HTMLElement} */ (this.#printed.parentElement);
    const follows = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 8;
    const size = this.#pieces.reduce((sum, { text }) => sum + text.length, 0);
    this.#printed.replaceChildren(
      this.#dropped ? element("span", DROPPED, "tb-dropped") : "",
      ...this.#pieces.map(({ text, stream }) => {
        const piece = element("span", "", `tb-${stream}`);
        piece.append(...(size <= mostToMarkUp ? wrapping(text) : [text]));
        return piece;
      }),
    );
    this.#box.hidden = !this.#pieces.length;
    if (follows || this.#pieces.at(-1)?.stream === "stderr") pane.scrollTop = pane.scrollHeight;
  }

  /** Keeps the end, where the result or the traceback is. */
  #trim() {
    let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
    for (let n = this.#pieces.length - 1; n >= 0; n--) {
      const piece = this.#pieces[n];
      const excess = piece.text.length - characters;
      const tail = excess > 0 ? piece.text.slice(excess).replace(CUT_WORD, "") : piece.text;
      const parts = tail.split("\n");
      const kept = parts.slice(-lines - 1).join("\n");
      if (kept.length < piece.text.length) {
        piece.text = kept;
        this.#pieces.splice(0, n);
        this.#dropped = true;
        return;
      }
      characters -= kept.length;
      lines -= parts.length - 1;
    }
  }
}

/** @param {string} name @param {boolean} passed */
function row(name, passed) {
  const item = element("li", name, passed ? "tb-passed" : "tb-failed");
  item.prepend(element("span", passed ? "Passed: " : "Failed: ", "tb-spoken"));
  return item;
}
