// A question's typed answer. This keeps what is typed; Python reads it and judges it.

import { quietHotkeys, setText } from "../../web/page.js";
import { Saved } from "../../web/storage.js";

const UNSAVED = "This browser could not save your answer. Copy it before you leave.";
const NO_REPLY = { verdict: "", text: "" };

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

/**
 * @param {HTMLElement} form An element with `data-answer`.
 * @param {import("../../widgets/web/session.js").Python} python
 */
export function mountAnswer(form, python) {
  if (mounted.has(form)) return;
  mounted.add(form);
  const { name, title, target, key, edition } = JSON.parse(form.dataset.answer ?? "");
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const message = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const saved = new Saved(name, title);
  /** @type {object | null} The check that the reader is waiting for. */
  let latest = null;
  let isSaved = true;

  /** @param {{verdict: string, text: string}} reply */
  function show({ verdict, text }) {
    form.dataset.verdict = verdict;
    setText(message, isSaved ? text : `${text} ${UNSAVED}`.trim());
  }

  /** Keep the box's text, and what was said of it. @param {{verdict: string, text: string}} reply */
  function keep(reply) {
    latest = null;
    const judged = reply.verdict ? { verdict: reply.verdict, reply: reply.text, edition } : {};
    isSaved = saved.write(box.value ? { text: box.value, ...judged } : null);
    show(reply);
  }

  function restore() {
    const record = saved.read();
    latest = null;
    isSaved = true;
    box.value = String(record?.text ?? "");
    // A verdict holds only while the question accepts what it did then.
    const holds = record?.verdict && record.edition === edition;
    show(holds ? { verdict: String(record.verdict), text: String(record.reply ?? "") } : NO_REPLY);
  }

  function showWait() {
    if (!form.isConnected) return python.removeEventListener("change", showWait);
    if (!latest) return;
    const waiting = python.state === "ready" ? "Checking…" : "Checking… Python is starting.";
    const failed = `${python.error} Press Check to try again.`;
    show({ verdict: "", text: python.state === "failed" ? failed : waiting });
  }

  async function check() {
    const mine = {};
    latest = mine;
    python.start();
    showWait();
    const reply = await python
      .call(target, JSON.stringify({ ...key, typed: box.value }))
      .then(JSON.parse, () => ({ verdict: "", text: "That did not work. Press Check again." }));
    if (latest === mine) keep(reply);
  }

  box.addEventListener("focus", () => python.state === "idle" && python.start());
  box.addEventListener("input", () => keep(NO_REPLY));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  quietHotkeys(form);
  python.addEventListener("change", showWait);
  saved.watch(form, restore);
  // The reader may have typed before this script arrived.
  if (box.value) keep(NO_REPLY);
  else restore();
}
