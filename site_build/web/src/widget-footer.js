// The strip under a widget: what Python is doing, notices, and the ways to take things away.

import { setText } from "./page.js";
import { embedSnippet } from "./widget-embed.js";
import { linkOf, OPEN_LINK, OPEN_SAVED } from "./widget-session.js";

/** @typedef {import("./widget-session.js").Session} Session */

const NOTICE_MILLISECONDS = 4000;

export class Footer {
  #timer = 0;
  #notice = "";

  /** @param {HTMLElement} root @param {Session} session */
  constructor(root, session) {
    /** @param {string} selector @returns {any} */
    const find = (selector) => root.querySelector(`.tb-footer ${selector}`);
    this.root = root;
    this.session = session;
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
    find("[data-tool=link]").addEventListener("click", () => this.copy(this.#link(), "Link"));
    find("[data-tool=embed]").addEventListener("click", () => this.copy(this.#frame(), "HTML"));
  }

  update() {
    const { python, queue } = this.session;
    const loading = this.engaged && python.state === "loading";
    const failed = this.engaged && python.state === "failed";
    this.progress.hidden = !loading;
    this.progress.value = python.progress;
    this.retry.hidden = !failed;
    this.pageLink.href = this.#link();
    const notice = failed ? (python.error ?? "") : this.#notice;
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

  /** @param {string} text @param {string} what */
  async copy(text, what) {
    try {
      await navigator.clipboard.writeText(text);
      this.say(`${what} copied.`);
      this.#timer = window.setTimeout(() => this.say(""), NOTICE_MILLISECONDS);
    } catch {
      // Plain HTTP has no clipboard, and a frame may be denied it.
      this.say("Copy the text below.");
      Object.assign(this.copyBox, { hidden: false, value: text }).focus();
      this.copyBox.select();
    }
  }

  /** @param {{name: string, text: string}} file */
  download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** The first view needs no state in its link, and so no Python to show it. */
  #link(search = "") {
    const { view, setup } = this.session;
    const hash = linkOf(view) === linkOf(setup) ? "" : linkOf(view);
    return Object.assign(new URL(this.pageUrl), { search, hash }).href;
  }

  #frame() {
    return embedSnippet(this.root, this.#link("embed=1"));
  }
}

/** @param {Session["queue"]} queue */
function activityOf(queue) {
  if (!queue.length) return "Starting Python…";
  if (queue[0].name === OPEN_LINK) return "Loading the shared state…";
  if (queue[0].name === OPEN_SAVED) return "Loading your saved work…";
  return `${queue.length} waiting for Python…`;
}
