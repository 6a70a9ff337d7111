// The strip under a widget: what Python is doing, notices, and the ways to take things away.

import { setText } from "../../web/page.js";
import { embedSnippet } from "./embed.js";
import { UNSAVED } from "./memory.js";
import { linkOf, OPEN_LINK, OPEN_SAVED } from "./session.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./memory.js").Memory} Memory */

const NOTICE_MILLISECONDS = 4000;

export class Footer {
  #timer = 0;
  #notice = "";
  #promised = "";

  /** @param {HTMLElement} root @param {Session} session @param {Memory} memory */
  constructor(root, session, memory) {
    /** @param {string} selector @returns {any} */
    const find = (selector) => root.querySelector(`.tb-footer ${selector}`);
    this.root = root;
    this.session = session;
    this.memory = memory;
    this.engaged = false;
    /** @type {HTMLProgressElement} */
    this.progress = find("progress");
    /** @type {HTMLElement} */
    this.activity = find(".tb-activity");
    /** @type {HTMLElement} */
    this.notice = find(".tb-notice");
    /** @type {HTMLElement} */
    this.retry = find("[data-tool=retry]");
    /** @type {HTMLAnchorElement} */
    this.pageLink = find("[data-tool=page]");
    /** @type {HTMLTextAreaElement} */
    this.copyBox = find(".tb-copy");
    this.pageUrl = this.pageLink.href;

    if (window.parent !== window) this.pageLink.target = "_blank";
    this.retry.addEventListener("click", () => {
      root.querySelector("button")?.focus(); // Retry is about to go, and would drop the focus.
      session.python.start();
    });
    const link = () => this.#whenCaughtUp("The link will be copied", () => this.#link());
    const frame = () => this.#whenCaughtUp("The HTML will be copied", () => this.#frame());
    const keep = () => this.#whenCaughtUp("A copy will be kept", () => this.#keepCopy());
    find("[data-tool=link]").addEventListener("click", () => this.copy(link(), "Link"));
    find("[data-tool=embed]").addEventListener("click", () => this.copy(frame(), "HTML"));
    find("[data-tool=keep]")?.addEventListener("click", keep);
    this.pageLink.addEventListener("click", (event) => this.#leave(event));
    this.pageLink.addEventListener("auxclick", (event) => this.#leave(event));
  }

  update() {
    const { python, queue } = this.session;
    const loading = this.engaged && python.state === "loading";
    const failed = this.engaged && python.state === "failed";
    this.progress.hidden = !loading;
    this.progress.value = python.progress;
    this.retry.hidden = !failed;
    this.pageLink.href = this.#link(chosenScheme());
    const standing = this.#promised || this.#notice || this.memory.notice;
    const notice = failed ? (python.error ?? "") : standing;
    setText(this.notice, notice);
    setText(this.activity, loading && !notice ? activityOf(queue) : "");
  }

  /** Show a notice until the next one. @param {string} text */
  say(text) {
    clearTimeout(this.#timer);
    this.#notice = text;
    this.copyBox.hidden = true;
    this.update();
  }

  /** @param {string | Promise<string>} text @param {string} what */
  async copy(text, what) {
    try {
      if (typeof text === "string") {
        await navigator.clipboard.writeText(text);
      } else {
        // Asking now, for a text that comes later, keeps the permission that the click gave.
        const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      }
      this.#sayBriefly(`${what} copied.`);
    } catch {
      // Plain HTTP has no clipboard, and a frame may be denied it.
      const value = await text;
      this.say("Copy the text below.");
      Object.assign(this.copyBox, { hidden: false, value }).focus();
      this.copyBox.select();
    }
  }

  /** @param {string} text */
  #sayBriefly(text) {
    this.say(text);
    this.#timer = window.setTimeout(() => this.say(""), NOTICE_MILLISECONDS);
  }

  /**
   * Nothing leaves the widget until its state holds all that the reader has done.
   * @template T @param {string} promise What the reader is told meanwhile. @param {() => T} make
   */
  #whenCaughtUp(promise, make) {
    if (!this.session.queue.length) return make();
    this.#promised = `${promise} once Python has caught up…`;
    this.update();
    return this.session.caughtUp().then(() => {
      this.#promised = "";
      this.update();
      return make();
    });
  }

  /** @param {MouseEvent} event */
  #leave(event) {
    this.update(); // The reader may have changed the colour scheme.
    if (!this.session.queue.length || event.button > 1) return;
    event.preventDefault();
    // A browser opens a new tab only straight after a click.
    if (this.pageLink.target || event.button || event.ctrlKey || event.metaKey || event.shiftKey) {
      this.#whenCaughtUp("Full screen will be ready", () => this.say("Press Full screen again."));
    } else {
      this.#whenCaughtUp(
        "Full screen will open",
        () => this.root.isConnected && this.pageLink.click(),
      );
    }
  }

  #keepCopy() {
    const { view } = this.session;
    const { status, summary } = view;
    const isKept = this.memory.keepCopy({ state: linkOf(view), status, summary });
    this.#sayBriefly(isKept ? "A copy is kept in My work." : UNSAVED);
  }

  /** With no state in its link, a remembered widget would show the visitor's own work. */
  #link(search = "") {
    const { view, setup } = this.session;
    const hash = linkOf(view) === linkOf(setup) && !setup.remembered ? "" : linkOf(view);
    return Object.assign(new URL(this.pageUrl), { search, hash }).href;
  }

  #frame() {
    return embedSnippet(this.root, this.#link("embed=1"));
  }
}

/** The widget's own page follows the system's colours, unless the reader has chosen others. */
function chosenScheme() {
  const scheme = document.body.dataset.mdColorScheme;
  const isDark = scheme === "slate";
  if (!scheme || isDark === matchMedia("(prefers-color-scheme: dark)").matches) return "";
  return isDark ? "scheme=dark" : "scheme=light";
}

/** @param {Session["queue"]} queue */
function activityOf(queue) {
  if (!queue.length) return "Starting Python…";
  if (queue[0].name === OPEN_LINK) return "Loading the shared state…";
  if (queue[0].name === OPEN_SAVED) return "Loading your saved work…";
  return `${queue.length} waiting for Python…`;
}
