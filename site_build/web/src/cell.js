// Brings a cell to life: its code, its buttons and its output.

import { Output } from "./cell-output.js";
import { Source } from "./cell-source.js";
import { Store } from "./cell-store.js";
import { quietHotkeys, setText } from "./page.js";
import { Saved } from "./storage.js";

/** @type {WeakMap<Element, Cell>} */
const cells = new WeakMap();

/** @param {import("./cell-runner.js").Runner} runner */
export function mountCells(runner) {
  for (const root of document.querySelectorAll("[data-cell]")) {
    if (!cells.has(root)) cells.set(root, new Cell(/** @type {HTMLElement} */ (root), runner));
  }
}

// A page that comes back from the browser's history has missed the storage events.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => {
    for (const root of document.querySelectorAll("[data-cell]")) cells.get(root)?.refresh();
  });
}

class Cell {
  /** @type {{code?: string} | undefined} The run under way. */
  #run;
  #status = "";
  #opening = false;
  /** @type {{message: string, retry(): void} | undefined} A file that did not load. */
  #problem;

  /**
   * @param {HTMLElement} root
   * @param {import("./cell-runner.js").Runner} runner
   */
  constructor(root, runner) {
    const setup = JSON.parse(root.dataset.setup ?? "");
    this.root = root;
    this.runner = runner;
    this.request = setup.request;
    /** @type {HTMLElement | null} A script's code is folded away until it is opened. */
    this.fold = root.querySelector(".tb-script");
    this.editLabel = this.tool("edit").textContent ?? "";
    this.output = new Output(root);
    this.store = new Store(new Saved(setup.name, setup.label), setup.original);
    this.source = new Source(root, setup, {
      onEdit: (text) => {
        this.store.edit(text === this.source.original ? null : text);
        root.toggleAttribute("data-stale", true);
        if (!this.#run) this.#status = "";
        this.update();
      },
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
    if (this.store.saved.code !== null) this.#showSaved();
    this.update();
  }

  /** @param {string} name */
  tool(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-tool=${name}]`));
  }

  async run() {
    // A double click is one run.
    if (this.#run && [undefined, this.source.text].includes(this.#run.code)) return;
    /** @type {{code?: string}} */
    const run = {};
    this.#run = run;
    this.update();
    const loaded = await this.#load(
      () => this.#fetchText(),
      () => this.run(),
    );
    if (this.#run !== run) return;
    if (!loaded) return this.abandon();

    const { python } = this.runner;
    const update = () => this.update();
    run.code = this.source.text;
    const request = { ...this.request, code: run.code };
    const ended = this.runner.run(this.root, request, (...piece) => this.output.write(...piece));
    python.addEventListener("change", update);
    this.output.begin();
    this.source.editor?.markFault();
    this.update();
    const ending = await ended;
    python.removeEventListener("change", update);
    if (this.#run !== run) return;
    this.#run = undefined;
    this.output.end(ending);
    const isSilent = ending.outcome === "finished" && this.output.isEmpty;
    this.#status = isSilent
      ? "Finished. To see a value, add a line that prints it."
      : ending.status;
    const isCurrent = run.code === this.source.text;
    if (isCurrent) this.source.editor?.markFault(ending.line ?? undefined);
    this.root.toggleAttribute("data-stale", !isCurrent);
    this.root.dataset.outcome = ending.outcome;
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
    this.#showSaved();
  }

  restore() {
    this.store.restore();
    this.#showSaved();
  }

  refresh() {
    if (this.store.refresh()) this.#showSaved();
    this.update();
  }

  update() {
    const { root, store, source, fold } = this;
    const { python } = this.runner;
    const state = this.#state();
    const isEdited = store.saved.code !== null;
    const focused = document.activeElement;
    root.dataset.state = state;
    root.toggleAttribute("data-edited", isEdited);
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
      idle: this.#opening ? "Loading the editor…" : this.#status,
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

  #showSaved() {
    const { code } = this.store.saved;
    this.source.text = code ?? this.source.original ?? "";
    if (!this.#run) this.#status = "";
    this.root.toggleAttribute("data-stale", code !== null);
    this.update();
    if (code !== null && this.fold) this.fold.hidden = false;
    if (code !== null || (this.fold && !this.fold.hidden)) this.open();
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
