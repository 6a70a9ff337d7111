// Undoes the compression of site_build/runtime/archive.py. Browsers have no decoder for scripts.
import { ZSTDDecoder } from "zstddec";
import { couldNotLoad, DAMAGED } from "./problems.js";
import { withStandIn } from "./stand-in.js";

const decoder = new ZSTDDecoder();

/** The decoder fetches its own code from a `data:` URL, which a host's policy may forbid. */
export function loadDecoder() {
  /** @param {unknown} url */
  const fetch = async (url) => {
    const code = atob(String(url).split(",")[1]);
    return new Response(new Uint8Array(code.length).map((_, n) => code.charCodeAt(n)));
  };
  return withStandIn(globalThis, { fetch }, () => decoder.init());
}

/**
 * @param {import("./download.js").Download} file
 * @param {Uint8Array} packed
 */
export function decompress({ name, unpacked }, packed) {
  const bytes = decoder.decode(packed, unpacked);
  // The decoder checks the file's checksum, but reports a failure only by a wrong length.
  if (bytes.length !== unpacked) throw new Error(couldNotLoad(name, DAMAGED));
  return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
}
