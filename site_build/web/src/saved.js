// What a reader has made, kept in the browser. Where storage is blocked or full, nothing is kept.

const VERSION = 1;

/** One piece of work. Its record is a JSON object with a `version`. */
export class Saved {
  #area;

  /**
   * @param {string} name A name that no new deployment changes, such as "widget-world-editor".
   * @param {"localStorage" | "sessionStorage"} area
   */
  constructor(name, area = "localStorage") {
    const settings = document.querySelector("[data-textbook]")?.getAttribute("data-textbook");
    const { root, book } = JSON.parse(settings ?? "");
    this.key = JSON.stringify(["textbook", book, new URL(root, location.href).pathname, name]);
    this.#area = area;
  }

  /** @returns {Record<string, any> | null} */
  read() {
    const record = this.#stored();
    return record?.version === VERSION ? record : null;
  }

  #stored() {
    try {
      return JSON.parse(window[this.#area].getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {object} values */
  write(values) {
    // A tab from an old deployment must not spoil what a newer one saved.
    if (this.#stored()?.version > VERSION) return;
    try {
      window[this.#area].setItem(this.key, JSON.stringify({ version: VERSION, ...values }));
    } catch {
      // The work still stands on the page.
    }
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
