// Keeps a reader's edit of one cell. docs/guide/exercises.md describes the format.
import { parsed, VERSION } from "./storage.js";

export const MOST_EARLIER = 10;

const CHANGED = "The book’s version has changed since your edit. Reset shows it.";
const CLASHED = "Another tab edited this too. Its text is kept as an earlier version.";
const ADOPTED = "Updated from another tab.";
const UNSAVED = "This browser is not saving your edit. Copy it before you leave.";
const NEWER =
  "A newer version of this page saved an edit here. Reload to see it and to save again.";

/**
 * @typedef {object} Edit
 * @property {number} version
 * @property {string | null} code Null stands for the book's own text.
 * @property {string} original The hash of the book's text when the edit began.
 * @property {string[]} earlier Texts that were set aside, the latest first.
 */

/** @type {Map<string, Edit>} What storage refused. It lasts through instant navigation. */
const unsaved = new Map();

export class Store {
  /** @type {Edit} */
  saved;
  #record;
  #original;
  /** @type {string | null} What storage held when this tab last looked. */
  #seen = null;
  #event = "";

  /** @param {import("./storage.js").Saved} record @param {string} original */
  constructor(record, original) {
    this.#record = record;
    this.#original = original;
    this.#seen = this.#record.text;
    this.saved = unsaved.get(record.key) ?? parse(this.#seen) ?? this.#blank();
  }

  /** What the reader should know about their edit. */
  get notice() {
    if (isNewer(this.#seen)) return NEWER;
    if (unsaved.has(this.#record.key) && this.saved.code !== null) return UNSAVED;
    const isStale = this.saved.code !== null && this.saved.original !== this.#original;
    return this.#event || (isStale ? CHANGED : "");
  }

  /** @param {string | null} code */
  edit(code) {
    const original = this.saved.code === null ? this.#original : this.saved.original;
    this.#write({ ...this.saved, code, original });
  }

  reset() {
    this.#write({ ...this.#blank(), earlier: texts(this.saved) });
  }

  /** Brings back the latest text that was set aside. Repeating it goes round them all. */
  restore() {
    const [code, ...earlier] = this.saved.earlier;
    if (this.saved.code !== null) earlier.push(this.saved.code);
    this.#write({ ...this.saved, code, earlier });
  }

  /** Takes up what another tab has saved. @returns {boolean} Whether there was anything. */
  refresh() {
    const theirs = this.#news();
    if (!theirs) return false;
    const mine = unsaved.get(this.#record.key);
    this.saved = mine ? merged(theirs, mine) : theirs;
    if (mine) unsaved.set(this.#record.key, this.saved);
    this.#event = ADOPTED;
    return true;
  }

  /** @param {Edit} saved */
  #write(saved) {
    const theirs = this.#news();
    this.saved = merged(saved, theirs);
    if (theirs && theirs.code !== null && theirs.code !== saved.code) this.#event = CLASHED;
    else if (this.#event === ADOPTED || saved.code === null) this.#event = "";
    unsaved.set(this.#record.key, this.saved);
    if (isNewer(this.#seen)) return;
    if (!this.#record.write(texts(this.saved).length ? this.saved : null)) return; // See `notice`.
    this.#seen = this.#record.text;
    unsaved.delete(this.#record.key);
  }

  /** What another tab has saved since this one last looked. */
  #news() {
    const before = this.#seen;
    this.#seen = this.#record.text;
    return this.#seen === before ? undefined : parse(this.#seen);
  }

  /** @returns {Edit} */
  #blank() {
    return { version: VERSION, code: null, original: this.#original, earlier: [] };
  }
}

/** @param {Edit} saved */
function texts({ code, earlier }) {
  return code === null ? earlier : [code, ...earlier];
}

/** One record, with the texts of another set aside. @param {Edit} saved @param {Edit} [other] */
function merged(saved, other) {
  const earlier = [...new Set([...(other ? texts(other) : []), ...saved.earlier])];
  return { ...saved, earlier: earlier.filter((t) => t !== saved.code).slice(0, MOST_EARLIER) };
}

/** @param {string | null} text @returns {Edit | undefined} */
function parse(text) {
  const saved = parsed(text);
  const isWhole = saved?.version === VERSION && Array.isArray(saved.earlier);
  if (isWhole && texts(saved).every((code) => typeof code === "string")) return saved;
}

/** @param {string | null} text */
function isNewer(text) {
  return parsed(text)?.version > VERSION;
}
