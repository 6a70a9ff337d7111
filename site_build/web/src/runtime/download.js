// Fetches the runtime's files, and keeps them in Cache Storage whatever headers the host sends.
import { gunzipSync } from "fflate";
import { brotliStream, loadBrotli } from "./brotli.js";
import { unpack } from "./files.js";
import { couldNotLoad, STALL_MS } from "./problems.js";

/** @typedef {{name: string, size: number, brotli: boolean}} Download */

const DAMAGED = "it arrived incomplete or damaged";
const UNREACHABLE = "the connection failed";

export class Downloader {
  /** @type {Promise<Cache | undefined>} */
  #cache;
  /** @type {Promise<unknown>[]} */
  #saving = [];
  /** @type {Promise<void> | undefined} */
  #decoder;
  /** @type {Set<string>} */
  #failedChunks = new Set();

  /**
   * @param {string} folder The URL of the runtime's folder.
   * @param {boolean} retrying Whether to go past the HTTP cache, which may hold a bad reply.
   * @param {(bytes: number) => void} onBytes
   */
  constructor(folder, retrying, onBytes) {
    this.folder = folder;
    this.retrying = retrying;
    this.onBytes = onBytes;
    this.#cache = openCache(folder);
  }

  /**
   * Fetches the Brotli decoder. Files that need it are requested at once, and wait for it.
   * @param {Download} file
   */
  loadDecoder(file) {
    this.#decoder = this.get(file, loadBrotli);
    return this.#decoder;
  }

  /**
   * Hands a file to `consume` as it arrives, decompressed.
   * @template T
   * @param {Download} file
   * @param {(content: Response) => Promise<T>} consume
   * @returns {Promise<T>}
   */
  async get(file, consume) {
    const cache = await this.#cache;
    const url = this.folder + file.name;
    const stored = await cache?.match(url).catch(() => undefined);
    if (stored?.body) {
      if (file.brotli) await this.#decoder;
      try {
        const result = await consume(decompressed(file, stored.body));
        this.onBytes(file.size);
        return result;
      } catch {
        // The stored copy is damaged, so the download below replaces it.
      }
    }
    const [result, parts] = await this.#download(file, consume);
    if (cache) this.#saving.push(cache.put(url, new Response(new Blob(parts))).catch(() => {}));
    return result;
  }

  /**
   * Finishes storing, and drops the files of this book's earlier deployments.
   * @param {Download[]} current
   */
  async tidy(current) {
    const cache = await this.#cache;
    await Promise.all(this.#saving);
    const wanted = new Set(current.map((file) => this.folder + file.name));
    for (const request of (await cache?.keys().catch(() => [])) ?? []) {
      if (!wanted.has(request.url)) await cache?.delete(request).catch(() => {});
    }
  }

  /**
   * Fetches an archive while Python waits, because an import cannot be suspended.
   * @param {string} name
   */
  getNow(name) {
    const request = new XMLHttpRequest();
    let reason = UNREACHABLE;
    try {
      request.open("GET", this.folder + name, false);
      request.responseType = "arraybuffer";
      request.timeout = 3 * STALL_MS;
      if (this.#failedChunks.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
      request.send();
      reason = request.status === 200 ? DAMAGED : refusal(request.status);
      return unpack(gunzipSync(new Uint8Array(request.response)));
    } catch {
      this.#failedChunks.add(name);
      throw new Error(couldNotLoad(name, reason));
    }
  }

  /**
   * @template T
   * @param {Download} file
   * @param {(content: Response) => Promise<T>} consume
   * @returns {Promise<[T, BlobPart[]]>}
   */
  async #download(file, consume) {
    const stall = new AbortController();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
    };
    wait();
    let reason = UNREACHABLE;
    try {
      const response = await fetch(this.folder + file.name, {
        signal: stall.signal,
        cache: this.retrying ? "reload" : "default",
      });
      reason = response.ok ? DAMAGED : refusal(response.status);
      if (!response.ok || !response.body) throw new Error(reason);
      clearTimeout(timer);
      if (file.brotli) await this.#decoder;
      wait();
      /** @type {BlobPart[]} */
      const parts = [];
      const watch = new TransformStream({
        transform: (part, output) => {
          wait();
          parts.push(part);
          this.onBytes(part.length);
          output.enqueue(part);
        },
      });
      return [await consume(decompressed(file, response.body.pipeThrough(watch))), parts];
    } catch (error) {
      if (stall.signal.aborted) reason = "the download stalled";
      else if (error instanceof WebAssembly.CompileError) reason = "this browser cannot run it";
      throw new Error(couldNotLoad(file.name, reason));
    } finally {
      clearTimeout(timer);
    }
  }
}

/**
 * Each book on an origin has its own cache. Storage may be blocked, or missing without HTTPS.
 * @param {string} folder
 */
async function openCache(folder) {
  try {
    return await caches.open(`textbook ${folder}`);
  } catch {
    return undefined;
  }
}

/**
 * @param {Download} file
 * @param {ReadableStream} body
 */
function decompressed(file, body) {
  // WebAssembly compiles a stream only of this type. Nothing else looks at it.
  const headers = { "Content-Type": "application/wasm" };
  const decoder = file.brotli ? brotliStream() : new DecompressionStream("gzip");
  return new Response(body.pipeThrough(/** @type {TransformStream} */ (decoder)), { headers });
}

/** @param {number} status */
function refusal(status) {
  return `the server answered ${status}`;
}
