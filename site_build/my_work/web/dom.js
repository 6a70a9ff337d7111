// Elements from function calls. A string becomes text, so nothing that was saved can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {object} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {string} label @param {() => void} onclick @param {string} [about] For screen readers. */
export function button(label, onclick, about) {
  const made = element("button", { type: "button", onclick }, label);
  if (about) made.setAttribute("aria-label", `${label}: ${about}`);
  return made;
}

/** @param {string} [className] */
export function liveRegion(className = "") {
  const made = element("p", { className });
  made.setAttribute("role", "status");
  return made;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
