// Brings a widget's first view to life. Python draws everything; this only shows its replies.

import morphdom from "morphdom";
import { download, quietHotkeys, setText } from "../../web/page.js";
import { placeTabStops } from "./focus.js";
import { Footer } from "./footer.js";
import { listenToActions, listenToFields, listenToUndo, replayEarlyInput } from "./input.js";
import { Memory } from "./memory.js";
import { guardSliders, listenToPads } from "./pointer.js";
import { OPEN_SAVED, Session, WORK } from "./session.js";

/** How far ahead of the reader's scrolling the recorded replies are fetched. */
const FETCH_AHEAD = "1500px";
const ANNOUNCE_AFTER_MILLISECONDS = 250;

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

/**
 * @param {HTMLElement} root An element with `data-widget`.
 * @param {import("./session.js").Python} python
 */
export function mountWidget(root, python) {
  if (mounted.has(root)) return;
  mounted.add(root);
  const panel = /** @type {HTMLElement} */ (root.querySelector(".tb-panel"));
  const announcer = /** @type {HTMLElement} */ (root.querySelector(":scope > [role=status]"));
  const setup = JSON.parse(root.dataset.setup ?? "");
  setup.replies = new URL(setup.replies, location.href).href;

  const session = new Session(setup, panel.innerHTML, python, show, update);
  const memory = new Memory(root, session);
  const footer = new Footer(root, session, memory);
  const readerIsAhead = listenToFields(panel, session);
  const loadRecording = once(() => session.loadRecording());
  const engage = once(() => {
    footer.engaged = true;
    loadRecording();
    session.warmUp();
    footer.update();
  });
  let announcement = 0;
  /** The text area whose text Python turned down. It stays as typed, for the reader to mend. */
  let refused = "";

  /**
   * @param {import("./session.js").Reply} reply
   * @param {import("./session.js").WidgetEvent} event
   */
  function show(reply, event) {
    if (!root.isConnected) return advance();
    const { name, value, isReplayed } = event;
    if ([refused, "reset", "undo"].includes(name)) refused = "";
    if (reply.notice && panel.querySelector(`textarea[data-field="${name}"]`)) refused = name;
    morph(
      panel,
      reply.html,
      (field) => field.dataset.field === refused || readerIsAhead(field, name),
    );
    placeTabStops(panel);
    if (name !== WORK || reply.notice) footer.say(reply.notice ?? "");
    // The next edit would write over saved work that this edition cannot open.
    if (name === OPEN_SAVED && reply.notice) memory.keepCopy({ state: value });
    if (reply.keep && memory.keepCopy(reply.keep)) footer.say("Your earlier work is in My work.");
    if (isReplayed) return;
    if (reply.copy !== undefined) footer.copy(reply.copy, "Text");
    if (reply.download) download(reply.download.name, reply.download.text);
  }

  function update() {
    if (!root.isConnected) return;
    const { queue, history, running, view } = session;
    if (queue.length) engage();
    root.dataset.python = python.state;
    root.toggleAttribute("data-opening", session.isOpening);
    panel.inert = session.isOpening;
    root.toggleAttribute("data-waiting", queue.length > 0);
    root.toggleAttribute("data-working", view.working === true);
    memory.keep();
    for (const button of panel.querySelectorAll("[data-runs]")) {
      button.toggleAttribute("data-running", button.getAttribute("data-action") === running?.name);
    }
    const nothingToUndo = !history.length && !queue.length;
    panel.querySelector("[data-action=undo]")?.setAttribute("aria-disabled", `${nothingToUndo}`);
    footer.update();
    // A run or a drag is announced once, when it comes to rest.
    clearTimeout(announcement);
    if (!running && !queue.length && (announcer.textContent || view.status !== setup.status)) {
      const announce = () => setText(announcer, view.status);
      announcement = window.setTimeout(announce, ANNOUNCE_AFTER_MILLISECONDS);
    }
  }

  /** Instant navigation removes a widget without a word, so check before doing more work. */
  function advance() {
    if (root.isConnected) return session.advance();
    python.removeEventListener("change", advance);
    nearby.disconnect();
    session.abandon();
  }

  const nearby = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && loadRecording(),
    { rootMargin: FETCH_AHEAD },
  );
  nearby.observe(root);
  python.addEventListener("change", advance);
  listenToActions(panel, session);
  listenToPads(panel, session);
  guardSliders(panel);
  listenToUndo(root, session);
  for (const type of ["pointermove", "pointerdown", "focusin", "click", "input"]) {
    root.addEventListener(type, engage, { once: true, capture: true });
  }
  panel.addEventListener("focusin", () => placeTabStops(panel));
  quietHotkeys(root);
  placeTabStops(panel);
  memory.open();
  replayEarlyInput(panel, session);
}

/**
 * @param {HTMLElement} panel
 * @param {string} html
 * @param {(field: HTMLElement) => boolean} leaveAlone
 */
function morph(panel, html, leaveAlone) {
  morphdom(panel, Object.assign(document.createElement("div"), { innerHTML: html }), {
    childrenOnly: true,
    onBeforeElUpdated(from, to) {
      if (from.hasAttribute("data-field")) return !leaveAlone(from);
      // A slider's reading stays with its knob.
      const slider = from.matches(".tb-slider") && from.querySelector("input");
      if (slider && leaveAlone(slider)) return false;
      if (from instanceof HTMLDetailsElement) to.toggleAttribute("open", from.open);
      // Equal markup can hide a field whose value the reader has changed.
      return !from.isEqualNode(to) || from.querySelector("[data-field]") !== null;
    },
  });
}

/** @param {() => void} action */
function once(action) {
  let done = false;
  return () => {
    if (done) return;
    done = true;
    action();
  };
}
