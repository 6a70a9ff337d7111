// Keeps a reader's edit of one cell or script. docs/guide/exercises.md describes the format.
import { everySaved, Saved } from "../../web/storage.js";

export const MOST_EARLIER = 10;

const CHANGED = "The book’s version has changed since your edit. Reset shows it.";
const CLASHED = "Another tab edited this too. Its text is kept as an earlier version.";
const ADOPTED = "Updated from another tab.";
const JOINED = "You had several edits of this script. The others are kept as earlier versions.";
const UNSAVED = "This browser is not saving your edit. Copy it before you leave.";
const NEWER =
  "A newer version of this page saved an edit here. Reload to see it and to save again.";

/**
 * @typedef {object} Edit
 * @property {string | null} code Null stands for the book's own text.
 * @property {string} original The hash of the book's text when the edit began.
 * @property {string[]} earlier Texts that were set aside, the latest first.
 * @property {string | undefined} [solved] The text that last passed an exercise's checks.
 */
/**
 * @typedef {object} Place Where an edit is kept, from site_build/cells/directive.py.
 * @property {string} name
 * @property {string} title
 * @property {string} original The hash of the book's text.
 * @property {string} [former] Records of this name, with any arguments, are moved into this one.
 */

/** @type {Map<string, Edit>} What storage refused. It lasts through instant navigation. */
const unsaved = new Map();

/** Fires "change" for all the parts of a page that share it. */
export class Store extends EventTarget {
  /** @type {Edit} */
  saved;
  #record;
  #original;
  /** @type {string | null} What storage held when this tab last looked. */
  #seen;
  #event = "";
  /** @type {Saved[]} Records whose texts are in `saved`, to remove once that is in storage. */
  #absorbed = [];

  /** @param {Place} place */
  constructor({ name, title, original, former }) {
    super();
    this.#record = new Saved(name, title);
    this.#original = original;
    this.#seen = this.#record.text;
    this.saved = unsaved.get(this.#record.key) ?? editIn(this.#record) ?? this.#blank();
    if (former) this.#absorb(recordsOf(former));
  }

  /** What the reader should know about their edit. */
  get notice() {
    if (this.#record.isNewer) return NEWER;
    if (unsaved.has(this.#record.key) && this.saved.code !== null) return UNSAVED;
    const isStale = this.saved.code !== null && this.saved.original !== this.#original;
    return this.#event || (isStale ? CHANGED : "");
  }

  /** @param {string | null} code */
  edit(code) {
    const original = this.saved.code === null ? this.#original : this.saved.original;
    this.#write({ ...this.saved, code, original });
  }

  /** Notes what an exercise's checks made of a text. @param {string} code @param {boolean} passed */
  judge(code, passed) {
    if (passed) this.#write({ ...this.saved, solved: code });
    else if (this.saved.solved === code) this.#write({ ...this.saved, solved: undefined });
  }

  reset() {
    this.#write({ ...this.saved, ...this.#blank(), earlier: texts(this.saved) });
  }

  /** Brings back the latest text that was set aside. Repeating it goes round them all. */
  restore() {
    const [code, ...earlier] = this.saved.earlier;
    if (this.saved.code !== null) earlier.push(this.saved.code);
    this.#write({ ...this.saved, code, earlier });
  }

  /** Takes up what another tab has saved. */
  refresh() {
    const theirs = this.#news();
    if (theirs) {
      const mine = unsaved.get(this.#record.key);
      this.saved = mine ? merged(theirs, mine) : theirs;
      if (mine) unsaved.set(this.#record.key, this.saved);
      this.#event = ADOPTED;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Earlier releases kept an edit for each output of a script. @param {Saved[]} records */
  #absorb(records) {
    this.#absorbed = records.filter(editIn);
    if (!this.#absorbed.length) return;
    const edits = [this.saved, ...records.flatMap((record) => editIn(record) ?? [])];
    const inUse = edits.filter(({ code }) => code !== null);
    const earlier = [...inUse.map(({ code }) => code ?? ""), ...edits.flatMap(texts)];
    this.saved = { ...(inUse[0] ?? this.saved), earlier };
    this.#write(this.saved);
    if (inUse.some(({ code }) => code !== this.saved.code)) this.#event = JOINED;
  }

  /** @param {Edit} saved */
  #write(saved) {
    const theirs = this.#news();
    const next = merged(saved, theirs);
    // Records that were joined may hold more than the usual number.
    const room = Math.max(MOST_EARLIER, this.saved.earlier.length, theirs?.earlier.length ?? 0);
    this.saved = { ...next, earlier: next.earlier.slice(0, room) };
    if (theirs && theirs.code !== null && theirs.code !== saved.code) this.#event = CLASHED;
    else if (this.#event === ADOPTED || saved.code === null) this.#event = "";
    const isEmpty = !texts(this.saved).length && this.saved.solved === undefined;
    if (this.#record.write(isEmpty ? null : this.saved)) {
      this.#seen = this.#record.text;
      unsaved.delete(this.#record.key);
      for (const record of this.#absorbed.splice(0)) record.write(null);
    } else {
      unsaved.set(this.#record.key, this.saved);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** What another tab has saved since this one last looked. */
  #news() {
    const before = this.#seen;
    this.#seen = this.#record.text;
    return this.#seen === before ? undefined : editIn(this.#record);
  }

  /** @returns {Edit} */
  #blank() {
    return { code: null, original: this.#original, earlier: [] };
  }
}

/** @param {Edit} saved */
function texts({ code, earlier }) {
  return code === null ? earlier : [code, ...earlier];
}

/**
 * One record, with the texts of another set aside.
 * @param {Edit} saved @param {Edit} [other] @returns {Edit}
 */
function merged(saved, other) {
  const all = new Set([...(other ? texts(other) : []), ...saved.earlier]);
  const earlier = [...all].filter((text) => text !== saved.code);
  return { ...saved, earlier, solved: saved.solved ?? other?.solved };
}

/** @param {Saved} record @returns {Edit | undefined} Nothing if it is missing or damaged. */
function editIn(record) {
  const saved = /** @type {Edit | null} */ (record.read());
  if (!saved || !Array.isArray(saved.earlier)) return;
  if (texts(saved).every((code) => typeof code === "string")) return saved;
}

/** The records of a command, whatever its arguments. @param {string} command */
function recordsOf(command) {
  try {
    return everySaved()
      .filter(({ name }) => `${name} `.replace(/["']/g, "").startsWith(`${command} `))
      .sort((a, b) => a.name.localeCompare(b.name));
  } catch {
    return []; // Storage is blocked, which the first edit will report.
  }
}
