// What widgets, cells and typed answers all need of the page around them.

/**
 * @typedef {object} Settings
 * @property {URL} root The site's root.
 * @property {string} book
 * @property {import("../runtime/web/python.js").Manifest} runtime
 * @property {import("../runtime/web/download.js").Download} [cells] The code for readers' cells.
 */

/** @returns {Settings | undefined} Only a page with live parts has them. */
export function readSettings() {
  const text = document.querySelector("[data-textbook]")?.getAttribute("data-textbook");
  const settings = text && JSON.parse(text);
  return settings ? { ...settings, root: new URL(settings.root, location.href) } : undefined;
}

/** Live regions speak on every write. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The theme turns pages and opens its search on plain letters. @param {HTMLElement} element */
export function quietHotkeys(element) {
  element.addEventListener("keydown", (event) => event.key.length === 1 && event.stopPropagation());
}

/** Has the browser save a text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
