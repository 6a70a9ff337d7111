// Only the page My work needs its script, so only that page fetches it.

import { whatIsMissing } from "../../runtime/web/problems.js";

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

export function mountMyWork() {
  const root = document.querySelector("[data-my-work]");
  if (!root || mounted.has(root)) return;
  mounted.add(root);
  import(new URL("my-work.js", import.meta.url).href).then(
    ({ showWork }) => root.isConnected && showWork(root),
    () => root.append(whatIsMissing() ?? "This page did not load whole. Reload it to try again."),
  );
}
