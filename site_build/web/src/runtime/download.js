// Fetches the runtime's files, and keeps them in Cache Storage whatever headers the host sends.
// This runs in the page, so it goes on while the worker starts and while Python keeps it busy.
import { couldNotLoad, DAMAGED, refusal, STALL_MS, STALLED, UNREACHABLE } from "./problems.js";

/** @typedef {{name: string, size: number, unpacked: number}} Download */

/** One attempt at the first download. */
export class Downloader {
  /** @type {Cache | undefined} */
  #cache;
  /** @type {Set<string>} The URLs in the cache. */
  #stored = new Set();
  #cancel = new AbortController();

  /**
   * @param {string} folder The URL of the runtime's folder.
   * @param {string} lastError A cache may hold the bad copy of a file that it names.
   * @param {(bytes: number) => void} onBytes
   */
  constructor(folder, lastError, onBytes) {
    this.folder = folder;
    this.lastError = lastError;
    this.onBytes = onBytes;
  }

  /** Each book on an origin has its own cache. */
  async openCache() {
    try {
      this.#cache = await caches.open(`textbook ${this.folder}`);
      this.#stored = new Set((await this.#cache.keys()).map((request) => request.url));
    } catch {
      // Storage may be blocked, or missing without HTTPS.
    }
  }

  /**
   * A file, still compressed, from the cache or else from the host.
   * @param {Download} file
   */
  async get(file) {
    const url = this.folder + file.name;
    const isUsable = this.#stored.has(url) && !this.lastError.includes(file.name);
    const stored = isUsable ? await this.#read(url) : undefined;
    if (stored?.length === file.size) {
      this.onBytes(file.size);
      return stored;
    }
    const packed = await this.#download(file);
    this.#cache?.put(url, new Response(packed)).catch(() => {});
    return packed;
  }

  /**
   * Drops the files of this book's earlier deployments.
   * @param {Download[]} current
   */
  async tidy(current) {
    const wanted = new Set(current.map((file) => this.folder + file.name));
    const old = [...this.#stored].filter((url) => !wanted.has(url));
    await Promise.allSettled(old.map((url) => this.#cache?.delete(url)));
  }

  cancel() {
    this.#cancel.abort();
    this.onBytes = () => {};
  }

  /** @param {string} url */
  async #read(url) {
    const body = this.#cache?.match(url).then((response) => response?.arrayBuffer());
    return new Uint8Array((await body?.catch(() => undefined)) ?? new ArrayBuffer(0));
  }

  /** @param {Download} file */
  async #download({ name, size }) {
    let reason = UNREACHABLE;
    const stall = new AbortController();
    this.#cancel.signal.addEventListener("abort", () => stall.abort());
    const watch = () => setTimeout(() => stall.abort(), STALL_MS);
    let timer = watch();
    try {
      this.#cancel.signal.throwIfAborted();
      const cache = this.lastError ? "reload" : "default";
      const response = await fetch(this.folder + name, { signal: stall.signal, cache });
      reason = response.ok ? DAMAGED : refusal(response.status);
      if (!response.ok || !response.body) throw new Error(reason);
      const packed = new Uint8Array(size);
      let arrived = 0;
      const write = (/** @type {Uint8Array} */ part) => {
        clearTimeout(timer);
        timer = watch();
        packed.set(part, arrived);
        arrived += part.length;
        this.onBytes(part.length);
      };
      await response.body.pipeTo(new WritableStream({ write }));
      if (arrived < size) throw new Error(reason);
      return packed;
    } catch {
      throw new Error(couldNotLoad(name, stall.signal.aborted ? STALLED : reason));
    } finally {
      clearTimeout(timer);
    }
  }
}
