// A cell's code: the page's own text until the reader first uses it, and then a real editor.

import { STALL_MS, whatIsMissing } from "../../runtime/web/problems.js";

const EDITOR = "editor.js";
const PATIENCE_MS = 2 * STALL_MS;

/** @type {Promise<typeof import("./editor.js")> | undefined} */
let library;
let failures = 0;

export class Source {
  /** @type {ReturnType<typeof import("./editor.js").createEditor> | undefined} */
  editor;
  /** @type {string | undefined} The book's text. A script's is fetched when first needed. */
  original;
  #plain;
  #block;
  #highlighted;
  #label;
  #url;
  #listeners;
  #text = "";

  /**
   * @param {HTMLElement} root
   * @param {{label: string, source?: string}} setup
   * @param {{onEdit(text: string): void, onUse(): void}} listeners
   */
  constructor(root, { label, source }, listeners) {
    this.#block = /** @type {HTMLElement} */ (root.querySelector(".tb-source"));
    const plain = /** @type {HTMLElement} */ (this.#block.querySelector(".tb-text"));
    this.#plain = plain;
    this.#highlighted = [...plain.childNodes];
    this.#label = `Code: ${label}`;
    this.#listeners = listeners;
    this.#url = source && new URL(source, location.href);
    if (!source) this.#text = this.original = plain.textContent ?? "";

    // It takes typing at once, so nothing is lost while the editor loads, or if it never does.
    const attributes = {
      role: "textbox",
      contenteditable: "plaintext-only",
      spellcheck: "false",
      autocapitalize: "off",
      "aria-multiline": "true",
      "aria-label": this.#label,
    };
    for (const [name, value] of Object.entries(attributes)) plain.setAttribute(name, value);
    plain.addEventListener("input", () => {
      // biome-ignore lint/performance/useDomNodeTextContent: a typed line break can be a <br>
      this.#text = plain.innerText;
      listeners.onEdit(this.#text);
      listeners.onUse();
    });
    // Dragging selects some code to copy, and Tab passes through. Neither needs the editor.
    plain.addEventListener("click", () => getSelection()?.isCollapsed && listeners.onUse());
  }

  get text() {
    return this.#text;
  }

  set text(text) {
    this.#text = text;
    this.#showPlain();
    this.editor?.replace(text);
  }

  async fetchOriginal() {
    if (this.original !== undefined || !this.#url) return;
    try {
      const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
      const cache = failures ? "reload" : "default";
      this.original = await (await fetch(this.#url, { ...options, cache })).json();
    } catch {
      failures++;
      throw new Error(whatIsMissing() ?? "The script could not be loaded.");
    }
  }

  async openEditor() {
    // A browser remembers a failed import, so each new try needs a new address.
    const url = new URL(failures ? `${EDITOR}?retry=${failures}` : EDITOR, import.meta.url);
    library ??= Promise.race([import(url.href), stalled()]);
    const { createEditor } = await library.catch(() => {
      failures++;
      library = undefined;
      throw new Error("The editor could not be loaded. You can still type and run.");
    });
    if (this.editor) return;
    const selection = document.activeElement === this.#plain ? this.#selection() : undefined;
    this.editor = createEditor(this.#text, this.#label, (text) => {
      this.#text = text;
      this.#showPlain(); // This is what gets printed.
      this.#listeners.onEdit(text);
    });
    this.#block.after(this.editor.element);
    if (selection) this.editor.focus(selection);
    this.#plain.removeAttribute("role");
    this.#plain.removeAttribute("contenteditable");
    this.#block.classList.add("tb-replaced");
  }

  #showPlain() {
    const isOriginal = this.#text === this.original && !this.#url;
    this.#plain.replaceChildren(...(isOriginal ? this.#highlighted : [this.#text]));
  }

  /** @returns {[number, number]} */
  #selection() {
    const selection = getSelection();
    /** @param {Node | null | undefined} node */
    const offset = (node, within = 0) => {
      const range = new Range();
      range.setStart(this.#plain, 0);
      if (node && this.#plain.contains(node)) range.setEnd(node, within);
      return Math.min(range.toString().length, this.#text.length);
    };
    return [
      offset(selection?.anchorNode, selection?.anchorOffset),
      offset(selection?.focusNode, selection?.focusOffset),
    ];
  }
}

/** @returns {Promise<never>} */
function stalled() {
  return new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
}
