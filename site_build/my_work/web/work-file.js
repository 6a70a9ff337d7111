// The one file that holds all of a reader's work. docs/guide/saved-work.md has its format.

import { parsed } from "../../web/storage.js";
import { isReadable, isText, readWork } from "./records.js";

/** @typedef {import("./records.js").Work} Work */

const FORMAT = "textbook-work";
const FILE_VERSION = 1;
export const MOST_MEGABYTES = 20;
const MOST_RECORDS = 2000;

const NOT_OURS = "This is not a file of saved work. Choose one made by “Download my work”.";
const DAMAGED = "This file is damaged or cut short. Download your work again, and load that.";

/** Its message is for the reader. */
export class Refusal extends Error {}

/** @param {string} book @param {Work[]} saved */
export function workFile(book, saved) {
  const records = saved.map((work) => {
    const { name, values, text } = work;
    return isReadable(work) ? { name, record: values } : { name, text };
  });
  const file = { format: FORMAT, version: FILE_VERSION, book, time: Date.now(), records };
  return `${JSON.stringify(file, null, 1)}\n`;
}

/** Gives all of a file's work, or throws a Refusal. @param {string} book @param {Blob} blob */
export async function readWorkFile(book, blob) {
  if (blob.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(`This file is too large: the limit is ${MOST_MEGABYTES} MB.`);
  }
  const text = await decoded(blob);
  const file = parsed(text);
  if (!text.trim()) throw new Refusal("This file is empty.");
  if (file?.format !== FORMAT) {
    throw new Refusal(!file && text.includes(`"${FORMAT}"`) ? DAMAGED : NOT_OURS);
  }
  if (typeof file.version === "number" && file.version > FILE_VERSION) {
    throw new Refusal("A later version of the book made this file. Reload the page and try again.");
  }
  if (file.version !== FILE_VERSION || !isText(file.book) || !Array.isArray(file.records)) {
    throw new Refusal(DAMAGED);
  }
  if (file.book !== book) {
    throw new Refusal(`This file holds work from another book, “${file.book.slice(0, 80)}”.`);
  }
  if (file.records.length > MOST_RECORDS) {
    throw new Refusal(`This file is too large: the limit is ${MOST_RECORDS} items.`);
  }
  return /** @type {any[]} */ (file.records).map(workIn);
}

/** @param {Blob} blob */
async function decoded(blob) {
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new Refusal("This file could not be read.");
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${NOT_OURS} If you have edited it, save it as UTF-8.`);
  }
}

/** @param {any} item One of a file's `records`. */
function workIn(item) {
  if (!isText(item?.name)) throw new Refusal(DAMAGED);
  if (isText(item.text)) return readWork(item.name, item.text);
  const work = readWork(item.name, JSON.stringify(item.record ?? null));
  if (work.kind === "damaged") throw new Refusal(DAMAGED);
  return work;
}
