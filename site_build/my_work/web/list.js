// The list of a reader's work, in its groups.

import { Saved } from "../../web/storage.js";
import { card, deletedCard } from "./card.js";
import { itemsOf, totals } from "./catalogue.js";
import { fold, note } from "./content.js";
import { counted, element } from "./dom.js";
import { addWork } from "./merge.js";
import { savedWork } from "./records.js";
import { Refusal } from "./work-file.js";

/** @typedef {import("./catalogue.js").Item} Item */
/** @typedef {import("./records.js").Work} Work */

const GROUPS = [
  ["widget", "Worlds, drawings and settings"],
  ["exercise", "Exercises"],
  ["code", "Other code"],
  ["answer", "Answers"],
  ["gone", "No longer in the book", "Their places have moved or gone. You can still copy them."],
  ["unreadable", "Cannot be opened", "They are kept as they are, and go into your download."],
];

export class List {
  element = element("div", {});
  /** @type {Map<string, Work>} By name. Undo is on offer until the reader leaves the page. */
  #deleted = new Map();
  /** @type {Map<string, {shows: string, node: HTMLElement}>} An unchanged card keeps its folds. */
  #cards = new Map();

  /** @param {import("./catalogue.js").Catalogue} catalogue @param {URL} root @param {(problem: string) => void} complain */
  constructor(catalogue, root, complain) {
    this.catalogue = catalogue;
    this.root = root;
    this.complain = complain;
  }

  update() {
    const saved = savedWork();
    for (const { name } of saved) this.#deleted.delete(name);
    const focused = document.activeElement;
    const focusedName = [...this.#cards].find(([, { node }]) => node.contains(focused))?.[0];
    const items = itemsOf(this.catalogue, [...saved, ...this.#deleted.values()]);
    const sections = GROUPS.flatMap(([group, heading, about]) => {
      const members = items.filter((item) => item.group === group);
      if (!members.length) return [];
      return [
        element(
          "section",
          {},
          element("h2", {}, heading),
          about && note(about),
          ...this.#lists(members),
        ),
      ];
    });
    const isEmpty = !items.some(({ work }) => work);
    this.element.replaceChildren(
      ...(isEmpty ? [element("p", {}, "Nothing is saved in this browser yet.")] : []),
      summary(itemsOf(this.catalogue, saved)),
      ...sections,
    );
    if (focusedName === undefined) return;
    const stand = this.#cards.get(focusedName)?.node.querySelector("footer button");
    const target = /** @type {HTMLElement | null} */ (focused?.isConnected ? focused : stand);
    target?.focus({ preventScroll: true });
  }

  /** @param {Work} work */
  remove({ name }) {
    const latest = savedWork().find((work) => work.name === name);
    if (latest && new Saved(name).put(null)) this.#deleted.set(name, latest);
    this.update();
  }

  /** @param {Work} work */
  restore(work) {
    const saved = new Saved(work.name);
    try {
      // Another tab may have taken its place a moment ago.
      if (saved.text !== null || !saved.put(work.text)) addWork([work]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.complain(error.message);
    }
    this.update();
  }

  /** @param {Work} work @param {string} label */
  rename({ name }, label) {
    const saved = new Saved(name);
    const values = saved.read();
    if (values && !saved.put(JSON.stringify({ ...values, label }))) {
      this.complain("This browser has no room for the name.");
    }
    this.update();
  }

  /** A long book has many questions, so those not answered are folded away. @param {Item[]} items */
  #lists(items) {
    /** @param {Item[]} some */
    const list = (some) => element("ul", {}, ...some.map((item) => this.#card(item)));
    const waiting = items.filter(({ group, work }) => group === "answer" && !work);
    const shown = items.filter((item) => !waiting.includes(item));
    const folded = fold(`${counted(waiting.length, "question")} not answered yet`, list(waiting));
    folded.open = this.element.querySelector("section > details[open]") !== null;
    return [shown.length > 0 && list(shown), waiting.length > 0 && folded];
  }

  /** @param {Item} item */
  #card(item) {
    const gone = this.#deleted.get(item.name);
    const key = item.work ? item.name : `no work ${item.name}`;
    const shows = `${Boolean(gone)} ${item.work?.text}`;
    const old = this.#cards.get(key);
    if (old?.shows === shows) return old.node;
    const node = gone && item.work ? deletedCard(item, gone, this) : card(item, this.root, this);
    if (item.work) node.dataset.name = item.name;
    this.#cards.set(key, { shows, node });
    return node;
  }
}

/** @param {Item[]} items */
function summary(items) {
  const meters = totals(items).map(({ words, done, of }) => {
    const count = element("strong", {}, `${done} of ${of}`);
    const meter = element("progress", { max: of, value: done });
    return element("label", {}, `${words}: `, count, meter);
  });
  return element("div", { className: "tb-work-totals" }, ...meters);
}
