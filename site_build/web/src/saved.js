// What a reader has made, kept in the browser. Where storage is blocked or full, nothing is kept.
import { load, recordIn, storageKey, store } from "./storage.js";

const VERSION = 1;

/** One piece of work. Its record is a JSON object with a `version`. */
export class Saved {
  #area;

  /** @param {string} name @param {import("./storage.js").Area} area */
  constructor(name, area = "localStorage") {
    this.key = storageKey(name);
    this.#area = area;
  }

  /** @returns {Record<string, any> | null} */
  read() {
    const record = this.#stored();
    return record?.version === VERSION ? record : null;
  }

  #stored() {
    return recordIn(load(this.key, this.#area));
  }

  /** @param {object} values */
  write(values) {
    // A tab from an old deployment must not spoil what a newer one saved.
    if (this.#stored()?.version > VERSION) return;
    store(this.key, JSON.stringify({ version: VERSION, ...values }), this.#area);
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
