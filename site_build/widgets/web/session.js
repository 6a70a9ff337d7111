// The one model of a widget's state: the view on show, and the events that are still to change it.
// Events are answered strictly in order: from the recording if it has them, else by Python.

/**
 * @typedef {{state: string, html: string, status: string, link?: string | null,
 *   saved?: string | null, summary?: string | null, working?: boolean}} View
 * @typedef {View & {again?: number, notice?: string, copy?: string,
 *   download?: {name: string, text: string}, keep?: {state: string}}} Reply
 * @typedef {{name: string, value: string, gesture: object, isReplayed?: boolean}} WidgetEvent
 *   Events that share a gesture, such as a whole drag, are undone together.
 * @typedef {{state: string, waiting: any[], before?: any}} Work
 *   What is saved: a state, the events that wait as [name, value, gesture], and the states that
 *   any Undo among them goes back to.
 * @typedef {{target: string, widget: string, state: string, status: string, replies: string,
 *   link?: string | null, saved?: string | null, remembered?: boolean,
 *   readings?: Record<string, string[]>}} Setup
 * @typedef {{views: string[],
 *   replies: Record<string, Record<string, Omit<Reply, "html"> & {html: number}>>}} Recording
 * @typedef {EventTarget & {state: string, progress: number, error?: string | null, start(): void,
 *   call(target: string, argument: string): Promise<string>}} Python
 */

const MOST_UNDOS = 100;
const MOST_UNDO_CHARACTERS = 4_000_000;
const REST_MILLISECONDS = 200;

export const OPEN_LINK = ":link";
export const OPEN_SAVED = ":saved";
export const WORK = ":work";

/** The state that is shared. @param {View | Setup} view */
export const linkOf = (view) => view.link ?? view.state;
/** The same, with the fields that are the reader's alone. @param {View | Setup} view */
export const savedOf = (view) => view.saved ?? linkOf(view);

/** @param {Reply} reply @returns {View} */
function viewOf({ state, html, status, link, saved, summary, working }) {
  return { state, html, status, link, saved, summary, working };
}

export class Session {
  /** @type {WidgetEvent[]} Unanswered events. The first may be with Python. */
  queue = [];
  /** @type {View[]} */
  history = [];
  /** @type {WidgetEvent | null} The event that a Run repeats. */
  running = null;
  /** @type {Recording | null} */
  #recording = null;
  /** @type {WidgetEvent | null} */
  #sent = null;
  /** @type {object | null} */
  #lastGesture = null;
  /** @type {WidgetEvent | null} The first event of an opening, before which there is no Undo. */
  #opening = null;
  /** @type {{event: WidgetEvent, resolve(): void}[]} */
  #promises = [];
  #timer = 0;
  #rest = 0;
  #working = false;

  /**
   * @param {Setup} setup
   * @param {string} html The first view.
   * @param {Python} python
   * @param {(reply: Reply, event: WidgetEvent) => void} onReply
   * @param {() => void} onChange Called when the queue, the history or the run may have changed.
   */
  constructor(setup, html, python, onReply, onChange) {
    this.setup = setup;
    this.python = python;
    this.onReply = onReply;
    this.onChange = onChange;
    /** @type {View} */
    this.view = viewOf({ ...setup, html });
  }

  /** Whether the view is not yet the state that was asked for. The reader must not act on it. */
  get isOpening() {
    return this.queue.some((event) => event.isReplayed);
  }

  /** @returns {Work} All that it takes to get here again, in another tab or after a reload. */
  work() {
    const events = this.queue.filter((event) => event !== this.running);
    if (!events.length) return { state: savedOf(this.view), waiting: [] };
    const gestures = events.map((event) => event.gesture);
    const undos = events.filter((event) => event.name === "undo").length;
    return {
      state: this.view.state, // What an event does may depend on a transient field, such as a tool.
      waiting: events.map(({ name, value, gesture }) => [name, value, gestures.indexOf(gesture)]),
      before: undos ? this.history.slice(-undos).map((view) => view.state) : [],
    };
  }

  /**
   * Leave the present state for other work, which may have come from anyone's file.
   * @param {typeof OPEN_LINK | typeof OPEN_SAVED} name @param {Work} work
   */
  open(name, { state, waiting, before }) {
    this.#stopRunning();
    this.queue = this.queue.filter((event) => event === this.#sent);
    const isOnShow = state === savedOf(this.view) && !waiting.length && !this.queue.length;
    const states = isOnShow ? [] : [...(Array.isArray(before) ? before : []), state];
    const gestures = waiting.map(() => ({}));
    const events = [
      ...states.map((value) => ({ name, value: String(value), gesture: {} })),
      ...waiting.filter(Array.isArray).map(([name, value, gesture]) => ({
        name: String(name).replace(/^:+/, ""),
        value: String(value),
        gesture: gestures[gesture] ?? {},
      })),
    ].map((event) => ({ ...event, isReplayed: true }));
    this.#opening = events[0];
    this.queue.push(...events);
    this.advance();
  }

  /** @returns {Promise<void>} Resolves once all that the reader has done so far is in the view. */
  caughtUp() {
    const event = this.queue.at(-1);
    return new Promise((resolve) => (event ? this.#promises.push({ event, resolve }) : resolve()));
  }

  async loadRecording() {
    try {
      this.#recording = await (await fetch(this.setup.replies)).json();
    } catch {
      return; // Python gives the same answers, only later.
    }
    this.advance();
  }

  /** Have Python import the widget's code before the first event needs it. */
  warmUp() {
    this.#call(":show", "").catch(() => {});
  }

  /**
   * @param {WidgetEvent} event
   * @param {(waiting: WidgetEvent) => string | null} [merge] The value that stands for both this
   *   event and the one of the same name that waits before it, or null to keep them apart.
   */
  send(event, merge) {
    if (this.isOpening) return;
    const last = this.queue.at(-1);
    const merged = last && last !== this.#sent && last.name === event.name ? merge?.(last) : null;
    if (last && typeof merged === "string") {
      Object.assign(last, event, { value: merged });
    } else {
      this.queue.push(event);
    }
    this.advance();
  }

  /** @param {string} name */
  run(name) {
    this.running = { name, value: "", gesture: {} };
    this.send(this.running);
  }

  pause() {
    this.#stopRunning();
    this.advance();
  }

  #stopRunning() {
    clearTimeout(this.#timer);
    this.queue = this.queue.filter((event) => event !== this.running || event === this.#sent);
    this.running = null;
  }

  abandon() {
    this.queue = [];
    this.view.working = false;
    this.pause();
  }

  /** Answer all that can be answered now. */
  advance() {
    while (this.queue.length && !this.#sent) {
      const event = this.queue[0];
      const reply = event.name === "undo" ? this.#undone() : this.#recorded(event);
      if (reply) {
        this.#accept(reply, event);
      } else {
        // Until Python is ready the event stays here, where a later one can still replace it.
        if (this.python.state === "ready") this.#ask(event);
        else if (this.python.state === "idle") this.python.start();
        break;
      }
    }
    for (const { event, resolve } of this.#promises.splice(0)) {
      if (this.queue.includes(event) || this.isOpening) this.#promises.push({ event, resolve });
      else resolve();
    }
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => this.#work(), REST_MILLISECONDS);
    this.onChange();
  }

  /** Take the steps of a long calculation, until it ends or the reader does something. */
  async #work() {
    const before = this.view;
    const resting = () => this.view === before && before.working && !this.queue.length;
    if (this.#working || !resting() || this.python.state !== "ready") return;
    this.#working = true;
    const reply = await this.#reply(WORK, "");
    this.#working = false;
    if (!resting()) return this.advance();
    // A step that fails or gets nowhere would otherwise repeat for ever.
    this.view = { ...viewOf(reply), working: reply.working && reply.state !== before.state };
    this.onReply(reply, { name: WORK, value: "", gesture: {} });
    this.onChange();
    this.#work();
  }

  /** @param {WidgetEvent} event @returns {Reply | undefined} */
  #recorded({ name, value }) {
    const reply = this.#recording?.replies?.[this.view.state]?.[`${name}=${value}`];
    return reply && { ...reply, html: this.#recording?.views[reply.html] ?? "" };
  }

  #undone() {
    this.#lastGesture = null;
    this.view = this.history.pop() ?? this.view;
    return this.view;
  }

  /** @param {string} name @param {string} value */
  #call(name, value) {
    const { target, widget, state: start } = this.setup;
    const request = { widget, start, state: this.view.state, name, value };
    return this.python.call(target, JSON.stringify(request));
  }

  /** @param {string} name @param {string} value @returns {Promise<Reply>} */
  async #reply(name, value) {
    try {
      return JSON.parse(await this.#call(name, value));
    } catch (error) {
      console.error(error);
      const cause = String(error).trim().split("\n").at(-1);
      return { ...this.view, notice: `That did not work, so nothing has changed. ${cause}` };
    }
  }

  /** @param {WidgetEvent} event */
  async #ask(event) {
    this.#sent = event;
    const reply = await this.#reply(event.name, event.value);
    this.#sent = null;
    this.#accept(reply, event);
    this.advance();
  }

  /** @param {Reply} reply @param {WidgetEvent} event */
  #accept(reply, event) {
    this.queue.shift();
    if (event === this.#opening) {
      this.history = [];
      this.#lastGesture = null;
    } else if (savedOf(reply) !== savedOf(this.view) && event.gesture !== this.#lastGesture) {
      this.#lastGesture = event.gesture;
      this.#remember(this.view);
    }
    this.view = viewOf(reply);
    if (event === this.running) {
      if (reply.again === undefined) this.running = null;
      else this.#timer = window.setTimeout(() => this.send(event), reply.again * 1000);
    }
    this.onReply(reply, event);
  }

  /** @param {View} view */
  #remember(view) {
    this.history.push(view);
    const size = () => this.history.reduce((total, { html }) => total + html.length, 0);
    while (this.history.length > MOST_UNDOS || size() > MOST_UNDO_CHARACTERS) this.history.shift();
  }
}
