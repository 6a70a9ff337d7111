// Where a widget's state comes from and goes: a link, the browser's storage, and the tab's address.

import { everySaved, Saved, takeFromTab } from "../../web/storage.js";
import { Address } from "./address.js";
import { linkOf, OPEN_LINK, OPEN_SAVED, savedOf } from "./session.js";

/** @typedef {import("./session.js").Work} Work */

export const UNSAVED = "This browser is not saving your work. Copy link keeps it.";
const NOT_HERE = "That copy is not in this browser. To share one, use Copy link.";
const A_COPY = "You are working on a copy, kept in My work.";

export class Memory {
  /** Whether the browser has refused to store the latest work. */
  #isUnsaved = false;
  #isMissing = false;
  /** @type {Saved | null} The reader's own state, or a copy. Only a remembered widget has one. */
  #saved = null;
  /** The name of that copy. */
  #copy = "";
  /** The work as it was last read or written. Null means that the next to be seen is that. */
  #written = /** @type {string | null} */ (null);
  /** The state that needs no record, since the page or the link holds it. */
  #given = /** @type {string | null} */ (null);
  /** What storage held when this tab last looked. */
  #seen = /** @type {string | null} */ (null);
  #address;

  /**
   * @param {HTMLElement} root
   * @param {import("./session.js").Session} session
   */
  constructor(root, session) {
    this.root = root;
    this.session = session;
    this.#address = root.closest(".tb-widget-page") && new Address(() => this.open());
    // A page that comes back from the browser's history has missed the storage events.
    for (const type of ["storage", "pageshow"]) {
      const follow = () => (root.isConnected ? this.#follow() : removeEventListener(type, follow));
      addEventListener(type, follow);
    }
  }

  /** What the reader should know of where their work goes. */
  get notice() {
    if (this.#isUnsaved) return UNSAVED;
    if (this.#copy && this.#seen !== null) return A_COPY;
    return this.#isMissing ? NOT_HERE : "";
  }

  /** Show what the address names or, if it names nothing, what the reader left here. */
  open() {
    const { setup } = this.session;
    const { link = "", copy = "", work = null } = this.#address?.read() ?? {};
    const own = this.#record("");
    const ownWork = own.read();
    const ownLink = ownWork ? (ownWork.link ?? ownWork.state) : linkOf(setup);
    const isOwn = !copy && (!link || (link === ownLink && !ownWork?.waiting?.length));
    this.#copy = setup.remembered && !isOwn ? copy || newName() : "";
    this.#saved = setup.remembered ? this.#record(this.#copy) : null;
    this.#given = isOwn ? savedOf(setup) : copy ? "" : null;
    // Earlier releases kept the changes to a link for as long as the tab.
    const earlier = takeFromTab(`${this.root.id}#${link}`);
    if (earlier && this.#saved?.write(earlier)) this.#given = "";
    this.#seen = this.#saved?.text ?? null;
    this.#isUnsaved = this.#saved !== null && work !== null;

    const found = [work, this.#saved?.read()].find(isWork);
    this.#written = found?.waiting.length ? "" : null; // Once it is replayed, save the result.
    this.#isMissing = Boolean(copy && !found && !link);
    // The first view needs no Python to show it.
    const state = link && link !== linkOf(setup) ? link : savedOf(setup);
    this.session.open(found ? OPEN_SAVED : OPEN_LINK, found ?? { state, waiting: [] });
  }

  /** Save the work if it has changed, along with the events that still wait for Python. */
  keep() {
    const { session } = this;
    if (session.isOpening) return;
    const work = session.work();
    const text = JSON.stringify(work);
    if (text === this.#written) return;
    const isChanged = this.#written !== null;
    this.#written = text;
    this.#given ??= work.state;
    if (isChanged && this.#saved) {
      const isGiven = work.state === this.#given && !work.waiting.length;
      const { label } = this.#saved.read() ?? {}; // The reader can name a copy in My work.
      const { status, summary } = session.view;
      const about = { link: linkOf(session.view), status, summary, label };
      this.#isUnsaved = !this.#saved.write(isGiven ? null : { ...work, ...about });
      this.#seen = this.#saved.text;
    }
    // A link that was refused stays in the address, for the reader to look at.
    if (isChanged || (this.#saved && (!this.#copy || this.#seen))) this.#showAddress(work);
  }

  /** Keep a state as a further copy. @param {{state: string} & Record<string, unknown>} work */
  keepCopy(work) {
    /** @param {Saved} saved */
    const holdsIt = (saved) =>
      saved.name.startsWith(`${this.root.id}/`) &&
      saved.name !== this.#saved?.name &&
      saved.read()?.state === work.state;
    try {
      return everySaved().some(holdsIt) || this.#record(newName()).write({ waiting: [], ...work });
    } catch {
      return false; // Storage is blocked.
    }
  }

  /** Take up what another tab has saved. */
  #follow() {
    const saved = this.#saved;
    if (!saved || saved.text === this.#seen || saved.isNewer) return;
    this.#seen = saved.text;
    const work = saved.read() ?? (this.#given ? { state: this.#given, waiting: [] } : null);
    if (this.#isUnsaved || !isWork(work)) return;
    this.#written = null;
    this.session.open(OPEN_SAVED, work);
  }

  /** @param {Work} work */
  #showAddress(work) {
    const { view, setup } = this.session;
    const isStored = this.#saved !== null && !this.#isUnsaved;
    const copy = isStored && this.#seen === null ? "" : this.#copy;
    const needsLink = this.#saved ? this.#copy !== "" : linkOf(view) !== linkOf(setup);
    const link = needsLink && !(copy && work.waiting.length) ? linkOf(view) : "";
    this.#address?.write({ link, copy, work: isStored ? null : work });
  }

  /** @param {string} copy */
  #record(copy) {
    const title = this.root.getAttribute("aria-label") ?? "";
    return new Saved(copy ? `${this.root.id}/${copy}` : this.root.id, title);
  }
}

/** @param {any} work @returns {work is Work} */
function isWork(work) {
  return typeof work?.state === "string" && Array.isArray(work.waiting);
}

function newName() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}
