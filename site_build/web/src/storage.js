// The browser's storage, which may be blocked or full.
import { readSettings } from "./page.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} name A name that no new deployment changes, such as "widget-world-editor". */
export function storageKey(name) {
  const settings = readSettings();
  return JSON.stringify(["textbook", settings?.book, settings?.root.pathname, name]);
}

/** @param {string} key @param {Area} area */
export function load(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} text Null removes the key.
 * @param {Area} area
 * @returns {boolean} Whether it worked.
 */
export function store(key, text, area = "localStorage") {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** The record in a stored text, or null if it is missing or damaged. @param {string | null} text */
export function recordIn(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
