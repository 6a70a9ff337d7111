// What the reader is told when Python cannot start.

/** A download that brings nothing for this long has stalled. */
export const STALL_MS = 15_000;

export const DAMAGED = "it arrived incomplete or damaged";
export const STALLED = "the download stalled";
export const UNREACHABLE = "the connection failed";

/** Files are named by content, so a new deployment removes an open page's. @param {number} status */
export function refusal(status) {
  const advice = status === 404 ? ". If the book has been updated, reload this page" : "";
  return `the server answered ${status}${advice}`;
}

/**
 * @param {string} file
 * @param {string} reason
 */
export function couldNotLoad(file, reason) {
  return `Python could not load ${file}: ${reason}.`;
}

/** A browser does not say why it refused a script, so this asks the server. @param {URL} url */
export async function whyScriptFailed(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) return response ? refusal(response.status) : UNREACHABLE;
  const type = response.headers.get("Content-Type");
  const isWrong = type && !/(java|ecma)script/i.test(type);
  return isWrong ? `the server sends it as ${type}, not as JavaScript` : DAMAGED;
}

/** What this page lacks for running Python, if anything. */
export function whatIsMissing() {
  if (location.protocol === "file:") {
    return "Python needs a web server, but this page was opened as a file.";
  }
  if (typeof WebAssembly === "undefined") {
    return "Python needs WebAssembly, which is switched off in this browser.";
  }
  if (typeof Worker === "undefined") {
    return "Python needs workers, which are switched off in this browser.";
  }
}
