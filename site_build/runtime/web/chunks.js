// Fetches the part of a library that an import needs, while Python waits: it cannot be suspended.
import { unpack } from "./files.js";
import { couldNotLoad, refusal, STALL_MS, UNREACHABLE } from "./problems.js";
import { decompress } from "./zstandard.js";

/** @type {Set<string>} The HTTP cache may hold a bad reply for a chunk that was asked for before. */
const asked = new Set();

/**
 * @param {string} folder The URL of the runtime's folder.
 * @param {import("./download.js").Download} chunk
 */
export function fetchChunk(folder, chunk) {
  const request = new XMLHttpRequest();
  request.open("GET", folder + chunk.name, false);
  request.responseType = "arraybuffer";
  request.timeout = 3 * STALL_MS;
  if (asked.has(chunk.name)) request.setRequestHeader("Cache-Control", "no-cache");
  asked.add(chunk.name);
  try {
    request.send();
  } catch {
    throw new Error(couldNotLoad(chunk.name, UNREACHABLE));
  }
  if (request.status !== 200) throw new Error(couldNotLoad(chunk.name, refusal(request.status)));
  return unpack(decompress(chunk, new Uint8Array(request.response)));
}
