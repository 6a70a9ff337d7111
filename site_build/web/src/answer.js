// A question's typed answer. This keeps what is typed; Python reads it and judges it.

import { quietHotkeys, setText } from "./page.js";
import { Saved } from "./storage.js";

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

/**
 * @param {HTMLElement} form An element with `data-answer`.
 * @param {import("./widget-session.js").Python} python
 */
export function mountAnswer(form, python) {
  if (mounted.has(form)) return;
  mounted.add(form);
  const { name, target, key } = JSON.parse(form.dataset.answer ?? "");
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const message = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const saved = new Saved(name);
  /** @type {object | null} The check that the reader is waiting for. */
  let latest = null;

  /** @param {{verdict: string, text: string}} reply */
  function show({ verdict, text }) {
    form.dataset.verdict = verdict;
    setText(message, text);
  }

  function clear() {
    latest = null;
    show({ verdict: "", text: "" });
  }

  function restore() {
    box.value = String(saved.read()?.text ?? box.value);
    clear();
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
    if (latest !== mine) return;
    latest = null;
    show(reply);
  }

  box.addEventListener("focus", () => python.state === "idle" && python.start());
  box.addEventListener("input", () => {
    saved.write({ text: box.value });
    clear();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  quietHotkeys(form);
  python.addEventListener("change", showWait);
  saved.watch(form, restore);
  restore();
}
