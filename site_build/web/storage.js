// All that a reader makes is kept through this file. The browser's storage may be blocked or full.
import { readSettings } from "./page.js";

export const VERSION = 1;

let hasAskedToPersist = false;

/** One piece of work. Its record is a JSON object with a `version`. */
export class Saved {
  #title;

  /**
   * @param {string} name A name that no new deployment changes, such as "widget-world-editor".
   * @param {string} title What My work calls it, even after its place in the book has gone.
   */
  constructor(name, title = "") {
    this.name = name;
    this.key = JSON.stringify([...prefix(), name]);
    this.#title = title;
  }

  /** @returns {string | null} What storage holds, whole, whatever its version. */
  get text() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  /** Whether a later deployment wrote the record. */
  get isNewer() {
    return parsed(this.text)?.version > VERSION;
  }

  /** @returns {Record<string, any> | null} */
  read() {
    const record = parsed(this.text);
    return record?.version === VERSION ? record : null;
  }

  /** @param {object | null} values Null removes the record. @returns {boolean} Whether it worked. */
  write(values) {
    // A tab from an old deployment must not spoil what a newer one saved.
    if (this.isNewer) return false;
    const about = { title: this.#title, page: pagePath(), time: Date.now() };
    return this.put(values && JSON.stringify({ ...values, version: VERSION, ...about }));
  }

  /** @param {string | null} text Null removes the record. @returns {boolean} Whether it worked. */
  put(text) {
    try {
      if (text === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
    } catch {
      return false;
    }
    if (text !== null) askToPersist();
    return true;
  }

  /**
   * Call `listener` when another tab writes, for as long as `element` is in the page.
   * @param {Element} element @param {() => void} listener
   */
  watch(element, listener) {
    /** @param {StorageEvent} event */
    const onStorage = ({ key }) => {
      if (!element.isConnected) removeEventListener("storage", onStorage);
      else if (key === this.key) listener();
    };
    addEventListener("storage", onStorage);
  }
}

/** @returns {Saved[]} Every record of this book. Throws if storage is blocked. */
export function everySaved() {
  const ours = JSON.stringify(prefix());
  return Object.keys(localStorage)
    .map(parsed)
    .filter((key) => Array.isArray(key) && JSON.stringify(key.slice(0, -1)) === ours)
    .map((key) => new Saved(key.at(-1)));
}

/** Removes a record from the storage that lasts as long as the tab. @param {string} name */
export function takeFromTab(name) {
  const { key } = new Saved(name);
  try {
    const record = parsed(sessionStorage.getItem(key));
    sessionStorage.removeItem(key);
    return record;
  } catch {
    return null;
  }
}

/** The value in a JSON text, or null if it is missing or damaged. @param {string | null} text */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

function prefix() {
  const settings = readSettings();
  return ["textbook", settings?.book, settings?.root.pathname];
}

/** The page's path from the site's root. */
function pagePath() {
  return location.pathname.slice(readSettings()?.root.pathname.length);
}

/** A browser that is short of room clears the storage of sites that have not asked it not to. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}
