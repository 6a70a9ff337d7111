// Fetches the runtime's files, and keeps them in Cache Storage whatever headers the host sends.
// This runs in the page, so it goes on while the worker starts and while Python keeps it busy.
import { couldNotLoad, DAMAGED, refusal, STALL_MS, STALLED, UNREACHABLE } from "./problems.js";

/** @typedef {{name: string, size: number, unpacked: number}} Download */

/** @type {Map<string, Promise<unknown>>} By URL: settles once the file is stored, or has failed. */
const busy = new Map();

/** One attempt at the first download. */
export class Downloader {
  /** @type {Cache | undefined} */
  #cache;
  #cancel = new AbortController();
  #cancelled = new Promise((resolve) => this.#cancel.signal.addEventListener("abort", resolve));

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
    } catch {
      // Storage may be blocked, or missing without HTTPS.
    }
  }

  /**
   * A file, still compressed. If the page's other Python is fetching it, this waits for its copy.
   * @param {Download} file
   */
  async get(file) {
    const url = this.folder + file.name;
    const finding = Promise.resolve(busy.get(url)).then(() => this.#find(file, url));
    const settled = finding.then(({ storing }) => storing).catch(() => {});
    // In Firefox, a request that was under way when its page was left may never settle.
    busy.set(url, Promise.race([settled, this.#cancelled]));
    return (await finding).packed;
  }

  /**
   * Drops the files of this book's earlier deployments.
   * @param {Download[]} current
   */
  async tidy(current) {
    const wanted = new Set(current.map((file) => this.folder + file.name));
    const stored = (await this.#cache?.keys().catch(() => [])) ?? [];
    const old = stored.filter((request) => !wanted.has(request.url));
    await Promise.allSettled(old.map((request) => this.#cache?.delete(request)));
  }

  cancel() {
    this.#cancel.abort();
    this.onBytes = () => {};
  }

  /** @param {Download} file @param {string} url */
  async #find(file, url) {
    const stored = this.lastError.includes(file.name) ? undefined : await this.#read(url);
    if (stored?.length === file.size) {
      this.onBytes(file.size);
      return { packed: stored };
    }
    const packed = await this.#download(file);
    return { packed, storing: this.#cache?.put(url, new Response(packed)) };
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
      if (!response.ok || !response.body) {
        reason = refusal(response.status);
        throw new Error(reason);
      }
      const packed = new Uint8Array(size);
      let arrived = 0;
      const write = (/** @type {Uint8Array} */ part) => {
        clearTimeout(timer);
        timer = watch();
        if (arrived + part.length > size) reason = DAMAGED; // The next line throws.
        packed.set(part, arrived);
        arrived += part.length;
        this.onBytes(part.length);
      };
      await response.body.pipeTo(new WritableStream({ write }));
      reason = DAMAGED;
      if (arrived < size) throw new Error(reason);
      return packed;
    } catch {
      throw new Error(couldNotLoad(name, stall.signal.aborted ? STALLED : reason));
    } finally {
      clearTimeout(timer);
    }
  }
}
