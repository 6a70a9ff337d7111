// The page's handle on one Python worker.
import { Downloader } from "./download.js";
import { couldNotLoad, STALL_MS, STALLED, whatIsMissing, whyScriptFailed } from "./problems.js";

/**
 * @typedef {object} Manifest
 * @property {string} folder
 * @property {Record<string, import("./download.js").Download>} files
 * @property {import("./download.js").Download[]} [keep] Files of the book's other Python.
 */
/** @typedef {(text: string, stream: "stdout" | "stderr") => void} OnOutput */
/**
 * @typedef {object} Call
 * @property {string} target
 * @property {string} argument
 * @property {OnOutput | undefined} onOutput
 * @property {(result: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

const WORKER = "worker.js";
/** The share of the progress bar that downloading fills. Starting the interpreter is the rest. */
const DOWNLOADS = 0.95;
/** These files come first, so that the others download while the interpreter starts. */
const INTERPRETER = ["loader", "boot", "wasm"];

/** Fires "change" whenever `state`, `progress` or `error` changes. */
export class Python extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  state = "idle";
  /** From 0 to 1. */
  progress = 0;
  /** A sentence for the reader, when the state is "failed". */
  error = "";

  #folder;
  #files;
  #workerPath = WORKER;
  #keep;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Downloader | undefined} */
  #downloader;
  /** @type {Call[]} Unanswered, oldest first. Once the worker is ready, it has them all. */
  #calls = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;

  /**
   * @param {URL | string} root The site's root.
   * @param {Manifest} manifest
   */
  constructor(root, manifest) {
    super();
    this.#folder = new URL(manifest.folder, root).href;
    this.#files = manifest.files;
    // Firefox freezes a page that the reader leaves. A half-done compile would keep its thread,
    // and after a few such pages no Python could start.
    addEventListener("pagehide", () => this.state === "loading" && this.#terminate());
    // WebKit cuts a page's downloads as the reader leaves, so a page can come back as failed.
    addEventListener("pageshow", () => ["loading", "failed"].includes(this.state) && this.start());
    this.#keep = manifest.keep ?? [];
  }

  /** Starts Python, or tries again after a failure. */
  start() {
    if (this.#worker) return;
    const missing = whatIsMissing();
    if (missing) return this.#fail(missing);
    // The browser may have cached the bad reply that caused the failure.
    if (this.error.includes(WORKER)) this.#workerPath = `${WORKER}?retry=${Date.now()}`;
    const url = new URL(this.#workerPath, import.meta.url);
    try {
      this.#worker = new Worker(url, { type: "module" });
    } catch {
      return this.#fail(couldNotLoad(WORKER, "the browser refused to start it"));
    }
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = async (event) => {
      event.preventDefault();
      if (this.state === "ready") return this.#end(`Python crashed: ${event.message}`);
      const worker = this.#worker;
      const reason = await whyScriptFailed(url);
      if (this.#worker === worker) this.#fail(couldNotLoad(WORKER, reason));
    };
    const stalled = couldNotLoad(WORKER, STALLED);
    this.#watchdog = setTimeout(() => this.#fail(stalled), STALL_MS);
    this.#worker.postMessage({ start: { folder: this.#folder, files: this.#files } });
    this.#supply(this.#worker);
    this.#change("loading", 0);
  }

  /** Downloads Python, and hands each file to the worker. @param {Worker} worker */
  async #supply(worker) {
    const all = Object.values(this.#files);
    const total = all.reduce((sum, file) => sum + file.size, 0);
    let loaded = 0;
    const downloader = new Downloader(this.#folder, this.error, (bytes) => {
      loaded += bytes;
      this.#change("loading", Math.floor((100 * DOWNLOADS * loaded) / total) / 100);
    });
    this.#downloader = downloader;
    const send = async (/** @type {import("./download.js").Download} */ file) => {
      const packed = await downloader.get(file);
      worker.postMessage({ name: file.name, packed }, [packed.buffer]);
    };
    const first = INTERPRETER.map((role) => this.#files[role]);
    try {
      await downloader.openCache();
      await Promise.all(first.map(send));
      await Promise.all(all.filter((file) => !first.includes(file)).map(send));
      await downloader.tidy([...all, ...this.#keep]);
    } catch (error) {
      if (this.#worker === worker) this.#fail(Object(error).message);
    }
  }

  /**
   * Calls a Python function from str to str. Calls run in order, and wait until Python is ready.
   * @param {string} target "module:function"
   * @param {string} argument
   * @param {OnOutput} [onOutput] Receives what the function prints, as it prints.
   * @returns {Promise<string>} Rejects with the traceback, or when `stop` or a crash ends the call.
   */
  call(target, argument, onOutput) {
    return new Promise((resolve, reject) => {
      this.#calls.push({ target, argument, onOutput, resolve, reject });
      if (this.state === "ready") this.#worker?.postMessage({ target, argument });
      else if (this.state === "idle") this.start();
    });
  }

  /** Ends the worker and rejects its calls. The next call starts a new one. */
  stop() {
    this.#end("Python was stopped.");
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#watchdog);
    if (message.type === "started") return;
    if (message.type === "ready") {
      for (const { target, argument } of this.#calls) {
        this.#worker?.postMessage({ target, argument });
      }
      this.#change("ready", 1);
    } else if (message.type === "output") {
      this.#calls[0]?.onOutput?.(message.text, message.stream);
    } else if (message.type === "reply") {
      const call = this.#calls.shift();
      if ("result" in message) call?.resolve(message.result);
      else call?.reject(new Error(message.traceback));
    } else if (this.state === "ready") {
      this.#end(`Python crashed: ${message.message}`);
    } else {
      const explained = message.message.startsWith("Python ");
      this.#fail(explained ? message.message : `Python could not start: ${message.message}`);
    }
  }

  /** @param {string} reason */
  #end(reason) {
    this.#terminate();
    for (const call of this.#calls.splice(0)) call.reject(new Error(reason));
    this.#change("idle", 0);
  }

  /** @param {string} sentence */
  #fail(sentence) {
    this.#terminate();
    this.#change("failed", 0, sentence);
  }

  #terminate() {
    clearTimeout(this.#watchdog);
    this.#downloader?.cancel();
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {Python["state"]} state
   * @param {number} progress
   */
  #change(state, progress, error = "") {
    if (state === this.state && progress === this.progress && error === this.error) return;
    Object.assign(this, { state, progress, error });
    this.dispatchEvent(new Event("change"));
  }
}
