// What a run prints, and an exercise's marks. All of it goes into the page as text.

const MOST_CHARACTERS = 100_000;
const MOST_LINES = 2_000;
const PAINT_MILLISECONDS = 50;
const DROPPED = "… Earlier output was dropped. The page keeps 2,000 lines or 100,000 characters.\n";

export class Output {
  /** @type {{text: string, stream: string}[]} */
  #pieces = [];
  #dropped = false;
  #timer = 0;
  #box;
  #printed;
  #cases;
  #original;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#box = /** @type {HTMLElement} */ (root.querySelector(".tb-output"));
    this.#printed = /** @type {HTMLElement} */ (this.#box.querySelector("samp"));
    this.#cases = /** @type {HTMLElement} */ (root.querySelector(".tb-cases"));
    this.#original = this.#printed.textContent ?? "";
  }

  get isEmpty() {
    return !this.#pieces.length;
  }

  /** Shows what the build printed. */
  restore() {
    this.#pieces = [];
    this.#printed.textContent = this.#original;
    this.#box.hidden = !this.#original;
    this.#cases.hidden = true;
  }

  /** The old output stays until there is something to replace it. */
  begin() {
    this.#pieces = [];
    this.#dropped = false;
    this.#cases.hidden = true;
  }

  /** @param {string} text @param {string} stream */
  write(text, stream) {
    const last = this.#pieces.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ text, stream });
    this.#timer ||= window.setTimeout(() => this.#paint(), PAINT_MILLISECONDS);
  }

  /** @param {import("./cell-runner.js").Ending} ending */
  end({ traceback, cases = [], explanation, outcome }) {
    if (traceback) this.write(traceback, "stderr");
    if (outcome !== "stopped" || this.#pieces.length) this.#paint();
    const rows = cases.map(({ name, passed }) => row(name, passed));
    if (explanation && rows.length) rows.at(-1)?.append(element("p", explanation));
    else if (explanation) rows.push(row(explanation, false));
    this.#cases.replaceChildren(...rows);
    this.#cases.hidden = !rows.length;
  }

  #paint() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#trim();
    const pane = /** @type {HTMLElement} */ (this.#printed.parentElement);
    const follows = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 8;
    this.#printed.replaceChildren(
      this.#dropped ? element("span", DROPPED, "tb-dropped") : "",
      ...this.#pieces.map(({ text, stream }) => element("span", text, `tb-${stream}`)),
    );
    this.#box.hidden = !this.#pieces.length;
    if (follows || this.#pieces.at(-1)?.stream === "stderr") pane.scrollTop = pane.scrollHeight;
  }

  /** Keeps the end, where the result or the traceback is. */
  #trim() {
    let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
    for (let n = this.#pieces.length - 1; n >= 0; n--) {
      const piece = this.#pieces[n];
      const parts = piece.text.slice(Math.max(0, piece.text.length - characters)).split("\n");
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

/** @param {string} name @param {string} textContent */
function element(name, textContent, className = "") {
  return Object.assign(document.createElement(name), { textContent, className });
}
