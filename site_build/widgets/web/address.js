// The address of a widget's own page. It follows the state, so a reload or a bookmark keeps it.

/**
 * @typedef {object} Place
 * @property {string} link The state after `#`.
 * @property {string} copy The saved copy that this tab is working on.
 * @property {import("./session.js").Work | null} work What storage does not hold.
 */

/** Safari refuses more than 100 changes to the history in 30 seconds. */
const MOST_WRITES = 30;
const PERIOD_MILLISECONDS = 15_000;

export class Address {
  /** @type {number[]} */
  #writeTimes = [];
  #timer = 0;

  /** @param {() => void} onVisit Called when the reader goes to another link in this tab. */
  constructor(onVisit) {
    addEventListener("hashchange", () => {
      clearTimeout(this.#timer);
      onVisit();
    });
  }

  /** The history's state outlasts a reload, but a link that is opened afresh has none. */
  read() {
    const hash = location.hash.slice(1);
    const copy = /^saved=([\w-]+)$/.exec(hash)?.[1] ?? "";
    return /** @type {Place} */ ({ copy, work: null, ...history.state, link: copy ? "" : hash });
  }

  /** @param {Place} place */
  write(place) {
    clearTimeout(this.#timer);
    const now = performance.now();
    // Past the burst that is allowed, this settles to one write in each half second.
    this.#writeTimes = this.#writeTimes.filter((time) => time > now - PERIOD_MILLISECONDS);
    const pause = PERIOD_MILLISECONDS / MOST_WRITES - (now - (this.#writeTimes.at(-1) ?? 0));
    if (this.#writeTimes.length >= MOST_WRITES && pause > 0) {
      this.#timer = window.setTimeout(() => this.write(place), pause);
      return;
    }
    this.#writeTimes.push(now);
    const { link, copy, work } = place;
    const hash = link || (copy && `saved=${copy}`);
    history.replaceState({ copy, work }, "", Object.assign(new URL(location.href), { hash }));
  }
}
