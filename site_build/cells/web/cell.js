// Brings a cell to life: its code, its buttons and its output.

import { quietHotkeys, setText } from "../../web/page.js";
import { mountDownload } from "./download-link.js";
import { Output } from "./output.js";
import { Source } from "./source.js";
import { Store } from "./store.js";

const PARTS = "[data-cell], [data-download]";

/** @type {WeakMap<Element, Store>} The store of each part that has been mounted. */
const mounted = new WeakMap();

/** @param {import("./runner.js").Runner} runner */
export function mountCells(runner) {
  /** @type {Map<string, Store>} A script's download and its outputs share one. */
  const stores = new Map();
  /** @type {Set<Store>} */
  const shown = new Set();
  for (const root of document.querySelectorAll(PARTS)) {
    if (mounted.has(root) || !(root instanceof HTMLElement)) continue;
    const setup = root.dataset.setup && JSON.parse(root.dataset.setup);
    const place = setup ? setup.place : JSON.parse(root.dataset.download ?? "");
    const store = stores.get(place.name) ?? new Store(place);
    stores.set(place.name, store);
    mounted.set(root, store);
    if (!setup) {
      mountDownload(root, store);
      continue;
    }
    const cell = new Cell(root, setup, store, runner);
    // An edited script unfolds only once in a page.
    if (!shown.has(store)) cell.showEdit();
    shown.add(store);
  }
}

// A page that comes back from the browser's history has missed the storage events.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => {
    for (const root of document.querySelectorAll(PARTS)) mounted.get(root)?.refresh();
  });
}

/** @typedef {{code?: string, hasBegun?: boolean}} Run */

class Cell {
  /** @type {Run | undefined} The run under way. */
  #run;
  /** @type {string | null} The edit on show. Null is the book's text. */
  #edit = null;
  #status = "";
  #opening = false;
  /** @type {{message: string, retry(): void} | undefined} A file that did not load. */
  #problem;

  /**
   * @param {HTMLElement} root
   * @param {{label: string, request: object, source?: string}} setup
   * @param {Store} store
   * @param {import("./runner.js").Runner} runner
   */
  constructor(root, setup, store, runner) {
    this.root = root;
    this.store = store;
    this.runner = runner;
    this.request = setup.request;
    /** @type {HTMLElement | null} A script's code is folded away until it is opened. */
    this.fold = root.querySelector(".tb-script");
    this.editLabel = this.tool("edit").textContent ?? "";
    this.output = new Output(root, () => this.update());
    this.source = new Source(root, setup, {
      onEdit: (text) => store.edit(text === this.source.original ? null : text),
      onUse: () => this.open(),
    });
    const actions = {
      run: () => this.run(),
      stop: () => (this.root.dataset.state === "fetching" ? this.abandon() : runner.stop()),
      retry: () => (this.#problem ? this.#problem.retry() : runner.python.start()),
      edit: () => this.edit(),
      reset: () => this.reset(),
      restore: () => this.restore(),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.tool(name).addEventListener("click", action);
    }
    root.addEventListener("keydown", (event) => this.#runOnKey(event), { capture: true });
    quietHotkeys(root);
    store.addEventListener("change", () => this.#follow());
    this.#follow();
  }

  /** @param {string} name */
  tool(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-tool=${name}]`));
  }

  async run() {
    // A double click is one run.
    if (this.#run && [undefined, this.source.text].includes(this.#run.code)) return;
    /** @type {Run} */
    const run = {};
    this.#run = run;
    this.output.supersede();
    this.update();
    const loaded = await this.#load(
      () => this.#fetchText(),
      () => this.run(),
    );
    if (this.#run !== run) return;
    if (!loaded) return this.abandon();

    const { python } = this.runner;
    const [code, edit] = [this.source.text, this.#edit];
    const begin = () => {
      if (!run.hasBegun) this.output.begin(edit);
      run.hasBegun = true;
    };
    const update = () => {
      if (this.#run === run && python.state === "ready") begin();
      this.update();
    };
    run.code = code;
    const request = { ...this.request, code };
    const ended = this.runner.run(this.root, request, (...piece) => this.output.write(...piece));
    python.addEventListener("change", update);
    this.source.editor?.markFault();
    update();
    const ending = await ended;
    python.removeEventListener("change", update);
    if (this.#run !== run) return;
    if (ending.outcome !== "stopped") begin();
    if (run.hasBegun) this.output.end(ending);
    this.#conclude(code, ending);
  }

  /** @param {string} code @param {import("./runner.js").Ending} ending */
  #conclude(code, { outcome, status, line, cases }) {
    if (cases?.length) this.store.judge(code, outcome === "passed");
    this.#run = undefined;
    const isSilent = status === "Finished." && this.output.isEmpty;
    this.#status = isSilent ? "Finished. To see a value, add a line that prints it." : status;
    if (code === this.source.text) this.source.editor?.markFault(line ?? undefined);
    else if (outcome !== "stopped") this.#status = `Before your edit: ${this.#status}`;
    this.root.dataset.outcome = outcome;
    this.update();
  }

  abandon() {
    this.#run = undefined;
    this.#status = "";
    this.update();
  }

  async edit() {
    if (this.fold && !this.fold.hidden) this.fold.hidden = true;
    else if (await this.open()) this.source.editor?.focus();
    this.update();
  }

  async open() {
    const opening = async () => {
      await this.#fetchText();
      if (this.fold) this.fold.hidden = false;
      await this.source.openEditor();
    };
    this.#opening = !this.source.editor;
    this.update();
    const opened = await this.#load(opening, () => this.open());
    this.#opening = false;
    this.update();
    return opened;
  }

  reset() {
    this.runner.reset(this.root);
    this.store.reset();
    this.output.restore();
    this.abandon();
  }

  restore() {
    this.store.restore();
    this.showEdit();
  }

  showEdit() {
    if (this.#edit === null) return;
    if (this.fold) this.fold.hidden = false;
    this.open();
  }

  update() {
    const { root, store, source, fold } = this;
    const { python } = this.runner;
    const state = this.#state();
    const isEdited = store.saved.code !== null;
    const focused = document.activeElement;
    root.dataset.state = state;
    root.toggleAttribute("data-edited", isEdited);
    root.toggleAttribute("data-solved", store.saved.solved === store.saved.code && isEdited);
    this.output.label(this.#edit);
    if (state !== "idle" || !this.#status) delete root.dataset.outcome;

    const progress = /** @type {HTMLProgressElement} */ (root.querySelector("progress"));
    progress.hidden = state !== "loading";
    progress.value = python.progress;
    this.tool("stop").hidden = state === "idle";
    this.tool("retry").hidden = state !== "failed" && !this.#problem;
    this.tool("reset").hidden = !isEdited;
    this.tool("restore").hidden = !store.saved.earlier.length;
    this.tool("edit").hidden = !fold && Boolean(source.editor);
    setText(this.tool("restore"), isEdited ? "Earlier version" : "Undo reset");
    setText(this.tool("edit"), fold && !fold.hidden ? "Hide the script" : this.editLabel);
    const sentences = {
      idle: this.#opening ? "Loading the editor…" : this.#status || this.#standing(),
      fetching: "Running…",
      loading: "Starting Python…",
      failed: python.error,
      running: "Running…",
    };
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    setText(find(".tb-cell-status"), sentences[state]);
    setText(find(".tb-cell-notice"), `${this.#problem?.message ?? ""} ${store.notice}`.trim());

    if (focused instanceof HTMLElement && focused.hidden && root.contains(focused)) {
      const partner = { reset: "restore", restore: "reset" }[focused.dataset.tool ?? ""];
      this.tool(partner ?? "run").focus({ preventScroll: true });
    }
  }

  /** What there is to say of the code before it is run. */
  #standing() {
    const { code, solved } = this.store.saved;
    if (typeof solved === "string") {
      return solved === code ? "Solved." : "You solved this with an earlier version.";
    }
    return this.fold && code !== null ? "Runs your edit." : "";
  }

  #state() {
    if (!this.#run) return "idle";
    if (this.#run.code === undefined) return "fetching";
    const { state } = this.runner.python;
    return state === "loading" || state === "failed" ? state : "running";
  }

  async #fetchText() {
    if (this.source.original !== undefined) return;
    await this.source.fetchOriginal();
    if (this.store.saved.code === null) this.source.text = this.source.original ?? "";
  }

  /** Takes up an edit, whether it was made here, in another cell or in another tab. */
  #follow() {
    const { code } = this.store.saved;
    if (code !== this.#edit) {
      this.#edit = code;
      const text = code ?? this.source.original ?? "";
      if (text !== this.source.text) this.source.text = text;
      if (!this.#run) this.#status = "";
      if (code === null && !this.#run) this.output.restore();
      // The book's script may not have been fetched yet.
      if (code === null && this.fold && !this.fold.hidden) this.open();
    }
    this.update();
  }

  /**
   * @param {() => Promise<void>} loading
   * @param {() => void} retry
   */
  async #load(loading, retry) {
    try {
      await loading();
      this.#problem = undefined;
    } catch (error) {
      this.#problem = { message: Object(error).message, retry };
    }
    this.update();
    return !this.#problem;
  }

  /** @param {KeyboardEvent} event */
  #runOnKey(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    this.run();
  }
}
