// Opens a widget's link, and keeps the state of one that asks to be remembered.

import { Saved } from "./storage.js";
import { linkOf, OPEN_LINK, OPEN_SAVED } from "./widget-session.js";

export class Memory {
  /** @type {Saved | null} */
  #saved = null;
  /** @type {object} The gesture of the events that restore, which must not be saved in turn. */
  #restoring = {};
  #written = "";

  /**
   * @param {HTMLElement} root
   * @param {import("./widget-session.js").Session} session
   * @param {() => void} engage Starts Python.
   */
  constructor(root, session, engage) {
    this.root = root;
    this.session = session;
    this.engage = engage;
    this.#written = JSON.stringify({ state: linkOf(session.view), waiting: [] });
    this.own = session.setup.remembered ? new Saved(root.id) : null;
    this.own?.watch(root, () => this.#saved === this.own && this.#restore());
  }

  /** Show what the reader left here, or else what the link holds. @param {string} link */
  open(link) {
    const isOwn = this.own !== null && (!link || link === this.own.read()?.state);
    if (isOwn && link) history.replaceState(null, "", location.pathname + location.search);
    // Changes to someone else's link last as long as the tab, and spare the reader's own work.
    const visiting = () => new Saved(`${this.root.id}#${link}`);
    this.#saved = isOwn ? this.own : this.own && visiting();
    if (!this.#restore() && link) this.#send(OPEN_LINK, link);
  }

  /**
   * Save after an event of the reader's is sent or answered. Edits that still wait are saved too.
   * @param {import("./widget-session.js").WidgetEvent | undefined} event
   */
  keep(event) {
    if (!this.#saved || !event || event.gesture === this.#restoring) return;
    const { queue, view } = this.session;
    const opening = queue.findLast(({ name }) => name === OPEN_LINK || name === OPEN_SAVED);
    const edits = queue.filter(({ name }) => this.#isField(name));
    const record = {
      state: opening?.value ?? linkOf(view),
      waiting: edits.map(({ name, value }) => [name, value]),
    };
    // A click that changes nothing, such as choosing a tool, must not replace what is saved.
    if (JSON.stringify(record) === this.#written) return;
    this.#written = JSON.stringify(record);
    this.#saved.write(record);
  }

  /** @returns {boolean} Whether there was anything to restore. */
  #restore() {
    const { state, waiting } = this.#saved?.read() ?? {};
    if (typeof state !== "string" || !Array.isArray(waiting)) return false;
    this.#written = JSON.stringify({ state, waiting });
    const { queue, view } = this.session;
    if (state !== linkOf(view) || queue.length) this.#send(OPEN_SAVED, state);
    for (const edit of waiting) {
      if (this.#isField(edit?.[0])) this.#send(edit[0], String(edit[1]));
    }
    return true;
  }

  /** @param {string} name @param {string} value */
  #send(name, value) {
    this.engage();
    this.session.send({ name, value, gesture: this.#restoring }, () => value);
  }

  /** @param {string} name */
  #isField(name) {
    return this.root.querySelector(`[data-field="${CSS.escape(name)}"]`) !== null;
  }
}
