// One item of the list, with the buttons that act on it.

import { progressOf } from "./catalogue.js";
import { contentOf, note } from "./content.js";
import { button, element } from "./dom.js";
import { isReadable, textOf, timeOf } from "./records.js";

/** @typedef {import("./catalogue.js").Item} Item */
/** @typedef {import("./records.js").Work} Work */

/**
 * @typedef {object} Actions
 * @property {(work: Work) => void} remove
 * @property {(work: Work) => void} restore
 * @property {(work: Work, label: string) => void} rename
 */

const LONGEST_LABEL = 60;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Item} item @param {URL} root @param {Actions} actions */
export function card(item, root, actions) {
  const { work, entry, href, isCopy } = item;
  const title = titleOf(item);
  const link = href === undefined ? title : element("a", { href: root.href + href }, title);
  const progress = progressOf(item);
  const markClass = progress?.isDone ? "tb-work-mark tb-work-done" : "tb-work-mark";
  const mark = progress && element("span", { className: markClass }, progress.words);
  const heading = element("header", {}, element("h3", {}, link), mark);
  const facts = note(factsOf(item).join(" · "));
  const question = entry?.kind === "answer" && element("p", {}, entry.task);
  if (!work) return element("li", { className: "tb-work-empty" }, heading, question, facts);

  const naming = isCopy && isReadable(work) ? nameForm(work, title, actions) : undefined;
  const remove = button("Delete", () => actions.remove(work), title);
  const tools = element("span", { className: "tb-work-tools" }, naming?.opener, remove);
  return element(
    "li",
    {},
    heading,
    question,
    ...contentOf(work, item),
    element("footer", {}, facts, tools),
    naming?.form,
  );
}

/** What stands in the place of deleted work. @param {Item} item @param {Work} work @param {Actions} actions */
export function deletedCard(item, work, actions) {
  const title = titleOf(item);
  const undo = button("Undo", () => actions.restore(work), `delete ${title}`);
  const footer = element("footer", {}, note(`Deleted: ${title}`), undo);
  return element("li", { className: "tb-work-empty" }, footer);
}

/** @param {Item} item */
function titleOf({ work, title, isCopy }) {
  return (work && textOf(work, "label")) || (isCopy ? `${title} (copy)` : title);
}

/** @param {Item} item */
function factsOf({ work, page, title }) {
  const time = work && timeOf(work);
  const when = time ? `Saved ${WHEN.format(time)}` : work && "Date not recorded";
  return [work && textOf(work, "label") && title, page?.title, when].filter(Boolean);
}

/** @param {Work} work @param {string} title @param {Actions} actions */
function nameForm(work, title, actions) {
  const box = element("input", { value: textOf(work, "label"), maxLength: LONGEST_LABEL });
  const label = element("label", {}, "Name of this copy", box);
  const form = element("form", { hidden: true }, label, element("button", {}, "Save"));
  const opener = button("Rename", () => show(Boolean(form.hidden)), title);
  opener.setAttribute("aria-expanded", "false");

  /** @param {boolean} isOpen */
  function show(isOpen) {
    form.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
    (isOpen ? box : opener).focus();
  }
  form.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(false);
    actions.rename(work, box.value.trim());
  });
  return { opener, form };
}
