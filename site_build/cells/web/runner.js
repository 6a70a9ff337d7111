// The second Python, which runs readers' code. It takes one run at a time, and ends when idle.

/** @typedef {import("../../runtime/web/python.js").Python} Python */
/**
 * @typedef {object} Ending How a run ended, from site_build/cells/serve.py.
 * @property {"finished" | "passed" | "failed" | "stopped"} outcome
 * @property {string} status
 * @property {string} [traceback]
 * @property {string} [explanation]
 * @property {number | null} [line]
 * @property {{name: string, passed: boolean}[]} [cases]
 * @property {boolean} [restart]
 */

const TARGET = "site_build.cells.serve:run";
const IDLE_MILLISECONDS = 60_000;

export class Runner {
  /** @type {{owner: Element, end(ending: Ending): void} | undefined} */
  #current;
  #idleTimer = 0;

  /** @param {Python} python */
  constructor(python) {
    this.python = python;
  }

  /**
   * Ends any other run first. Never rejects.
   * @param {Element} owner
   * @param {object} request
   * @param {import("../../runtime/web/python.js").OnOutput} onOutput
   * @returns {Promise<Ending>}
   */
  run(owner, request, onOutput) {
    if (this.#current) this.stop("Stopped, to make way for another run.");
    clearTimeout(this.#idleTimer);
    return new Promise((resolve) => {
      const current = { owner, end: resolve };
      this.#current = current;
      /** @param {Ending} ending */
      const finish = (ending) => {
        if (this.#current !== current) return;
        this.#current = undefined;
        if (ending.restart) this.python.stop();
        else this.#idleTimer = window.setTimeout(() => this.stop(), IDLE_MILLISECONDS);
        resolve(ending);
      };
      this.python
        .call(TARGET, JSON.stringify(request), onOutput)
        .then(JSON.parse)
        .then(finish, (error) => finish(crash(error)));
    });
  }

  /** Ends the worker, and with it any run. */
  stop(status = "Stopped.") {
    clearTimeout(this.#idleTimer);
    const current = this.#current;
    this.#current = undefined;
    this.python.stop();
    current?.end({ outcome: "stopped", status });
  }

  /** Gives this cell a new Python, unless another cell is using the old one. @param {Element} owner */
  reset(owner) {
    if (!this.#current || this.#current.owner === owner) this.stop();
  }

  /** Instant navigation removes a cell without a word. */
  dropOrphan() {
    if (this.#current && !this.#current.owner.isConnected) this.stop();
  }
}

/**
 * @param {Error} error
 * @returns {Ending}
 */
function crash(error) {
  // Pyodide garbles a string that lies beyond 2 GB, so the reply is then not JSON.
  if (error instanceof SyntaxError) {
    return { outcome: "failed", status: "Python ran out of memory.", restart: true };
  }
  const traceback = error.message.trim().split("\n").at(-1);
  const status = traceback?.includes("Python could not load")
    ? "Part of Python could not be loaded. Run it again."
    : "Python crashed. The next run starts a new one.";
  return { outcome: "failed", status, traceback, restart: true };
}
