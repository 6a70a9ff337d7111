// Typesets with KaTeX: one JSON request a line in, one JSON reply a line out.

import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const require = createRequire(`${process.argv[2]}/`);
/** @type {typeof import("katex").default} */
const katex = require("katex");
require("katex/contrib/mhchem");

// KaTeX warns of each character that its fonts lack, which the browser's own fonts then show.
console.warn = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  try {
    const html = katex.renderToString(tex, {
      displayMode,
      macros: { "\\series": "\\htmlClass{tb-series-#1}{#2}", "\\tbref": "\\text{#1}" },
      strict: "ignore",
      trust: ({ command }) => {
        if (command === "\\htmlData" || command === "\\htmlClass") return true;
        throw new Error(`${command} is not allowed in maths`);
      },
    });
    console.log(JSON.stringify({ html }));
  } catch (error) {
    const { rawMessage, message } = /** @type {{rawMessage?: string, message: string}} */ (error);
    console.log(JSON.stringify({ error: rawMessage ?? message }));
  }
}
