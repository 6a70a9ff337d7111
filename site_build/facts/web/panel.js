// The panel that explains a mark. The build writes all that it shows: see facts/notes.py.

/** @typedef {[html: string, listings: number[]]} Note */

const GAP = 8;
const FAILED = "This could not be loaded. Check your connection, or reload the page.";
const PARTS = `<button type="button" class="tb-fact-close" aria-label="Close">×</button>
<div class="tb-fact-notes" role="status"></div>
<button type="button" aria-expanded="false"></button>
<div class="tb-fact-code"></div>`;

export class FactPanel {
  /** Where the keyboard goes back to. @type {HTMLElement | undefined} */
  stop;
  #page;
  #readNotes;
  #readCode;
  #box = document.createElement("div");
  #closer;
  #notes;
  #codeButton;
  #code;
  /** Every piece of the words on show. @type {Element[]} */
  #chosen = [];
  /** @type {number[]} */
  #listings = [];
  #resizing = new ResizeObserver(() => this.#place());

  /** @param {HTMLElement} page @param {DOMStringMap} files */
  constructor(page, { factNotes = "", factCode = "" }) {
    this.#page = page;
    this.#readNotes = /** @type {() => Promise<Note[] | undefined>} */ (reader(factNotes));
    this.#readCode = /** @type {() => Promise<string[] | undefined>} */ (reader(factCode));
    const box = Object.assign(this.#box, { className: "tb-fact-panel", hidden: true });
    box.innerHTML = PARTS;
    box.setAttribute("role", "dialog");
    box.setAttribute("aria-label", "How this was checked");
    const parts = /** @type {HTMLElement[]} */ ([...box.children]);
    [this.#closer, this.#notes, this.#codeButton, this.#code] = parts;
    this.#closer.addEventListener("click", () => this.close());
    this.#notes.addEventListener("click", () => getSelection()?.toString() || this.close());
    this.#codeButton.addEventListener("click", () => this.#showCode(!("code" in box.dataset)));
    box.addEventListener("keydown", (event) => {
      // Tab goes on from the words, and not from the end of the page, where the panel is.
      const last = event.shiftKey || this.#codeButton.hidden ? this.#closer : this.#codeButton;
      if (event.key === "Tab" && event.target === last) this.close();
    });
  }

  prepare() {
    this.#page.append(this.#box);
    this.#readNotes();
  }

  /** @param {Element} mark */
  explains(mark) {
    return this.#chosen.includes(mark);
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return target instanceof Node && this.#box.contains(target);
  }

  /** @param {Element[]} marks @param {HTMLElement} stop */
  async open(marks, stop) {
    this.close();
    this.stop = stop;
    const numbers = [...new Set(marks.flatMap(notesOf))];
    const every = [...this.#page.querySelectorAll("[data-note]")];
    const chosen = every.filter((mark) => notesOf(mark).some((n) => numbers.includes(n)));
    this.#chosen = chosen;
    for (const mark of chosen) mark.setAttribute("data-chosen", "");
    this.#write(["Loading…"], []);
    this.#box.hidden = false;
    this.#resizing.observe(this.#page);
    const all = await this.#readNotes();
    if (this.#chosen !== chosen) return;
    const notes = numbers.map((n) => all?.[n] ?? /** @type {Note} */ ([FAILED, []]));
    this.#write(
      notes.map(([html]) => html),
      notes.flatMap(([, listings]) => listings),
    );
    this.#reveal();
  }

  close() {
    if (this.holds(document.activeElement)) this.stop?.focus({ preventScroll: true });
    for (const mark of this.#chosen) mark.removeAttribute("data-chosen");
    this.#chosen = [];
    this.#box.hidden = true;
    this.#resizing.disconnect();
  }

  focus() {
    (this.#codeButton.hidden ? this.#closer : this.#codeButton).focus();
  }

  /** @param {string[]} notes @param {number[]} listings */
  #write(notes, listings) {
    this.#notes.innerHTML = [...new Set(notes)].map((note) => `<div>${note}</div>`).join("");
    this.#listings = [...new Set(listings)];
    this.#codeButton.hidden = !listings.length;
    this.#showCode(false);
  }

  /** @param {boolean} wanted */
  async #showCode(wanted) {
    const listings = this.#listings;
    this.#box.toggleAttribute("data-code", wanted);
    this.#codeButton.setAttribute("aria-expanded", `${wanted}`);
    this.#codeButton.textContent = wanted ? "Hide the code" : "Show the code";
    this.#code.textContent = wanted ? "Loading…" : "";
    if (!wanted) return;
    const all = await this.#readCode();
    if (this.#listings !== listings || !this.#box.hasAttribute("data-code")) return;
    this.#code.innerHTML = all ? listings.map((n) => all[n]).join("") : FAILED;
    this.#reveal();
  }

  /** Hangs the panel below the words, no taller than leaves them in view. */
  #place() {
    const blocks = this.#chosen.map((mark) => mark.closest(".katex") ?? mark);
    const boxes = blocks.flatMap((block) => [...block.getClientRects()]);
    if (!boxes.length) return this.close(); // A fold or a tab has hidden them.
    const top = Math.min(...boxes.map((box) => box.top));
    const bottom = Math.max(...boxes.map((box) => box.bottom));
    const page = this.#page.getBoundingClientRect();
    const { left, width } = this.#chosen[0].getBoundingClientRect();
    const header = document.querySelector(".md-header")?.clientHeight ?? 0;
    const room = innerHeight - header - (bottom - top) - 3 * GAP;
    this.#box.style.top = `${bottom + GAP - page.top}px`;
    this.#box.style.maxHeight = `max(${room}px, 8em)`;
    this.#box.style.setProperty("--middle", `${left + width / 2 - page.left}px`);
  }

  #reveal() {
    this.#place();
    const hidden = this.#box.getBoundingClientRect().bottom + GAP - innerHeight;
    if (hidden > 0) scrollBy(0, hidden);
  }
}

/** @param {Element} mark */
function notesOf(mark) {
  return (mark.getAttribute("data-note") ?? "").split(" ").map(Number);
}

/** Fetches a file when it is first needed, and again after a failure. @param {string} address */
function reader(address) {
  const url = new URL(address, location.href);
  /** @type {Promise<unknown> | undefined} */
  let content;
  return () => {
    content ??= fetch(url)
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => {
        content = undefined;
      });
    return content;
  };
}
