// A widget's events, answered strictly in order: from the recording if it has them, else by Python.

/**
 * @typedef {{state: string, html: string, status: string, link?: string | null,
 *   working?: boolean}} View
 * @typedef {View & {again?: number, notice?: string, copy?: string,
 *   download?: {name: string, text: string}}} Reply
 * @typedef {{name: string, value: string, gesture: object}} WidgetEvent
 *   Events that share a gesture, such as a whole drag, are undone together.
 * @typedef {{target: string, widget: string, state: string, status: string, replies: string,
 *   link?: string | null, remembered?: boolean}} Setup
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

/** The state without its transient fields. @param {{state: string, link?: string | null}} view */
export const linkOf = (view) => view.link ?? view.state;

/** @param {Reply} reply @returns {View} */
const viewOf = ({ state, html, status, link, working }) => ({ state, html, status, link, working });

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
    this.view = { state: setup.state, status: setup.status, link: setup.link, html };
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
    clearTimeout(this.#timer);
    this.queue = this.queue.filter((event) => event !== this.running || event === this.#sent);
    this.running = null;
    this.advance();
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
    if (event.name === OPEN_SAVED) {
      this.history = [];
      this.#lastGesture = null;
    } else if (linkOf(reply) !== linkOf(this.view) && event.gesture !== this.#lastGesture) {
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
