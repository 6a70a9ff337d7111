// Typesets with KaTeX: one JSON request a line in, one JSON reply a line out.

import { createRequire } from "node:module";
import { createInterface } from "node:readline";

/** @type {typeof import("katex").default} */
const katex = createRequire(`${process.argv[2]}/`)("katex");

for await (const line of createInterface({ input: process.stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  try {
    const html = katex.renderToString(tex, {
      displayMode,
      macros: { "\\series": "\\htmlClass{tb-series-#1}{#2}" },
      strict: (code) => (code === "commentAtEnd" ? "error" : "ignore"),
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
