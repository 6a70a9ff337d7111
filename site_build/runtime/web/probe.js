// Starts Python as the worker does, makes the calls given on stdin, and notes each file opened.
// Arguments: node_modules, and a scratch folder that receives trace.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { Files, unpack } from "./files.js";
import { startInterpreter } from "./interpreter.js";

const MOST_RESTARTS = 3;

const [modules, scratch] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")).href);
/** @type {typeof import("zstddec")} */
const { ZSTDDecoder } = await import(pathToFileURL(join(modules, "zstddec/dist/zstddec.mjs")).href);
const decoder = new ZSTDDecoder();
await decoder.init();
const { chunks, book, probes, seconds } = JSON.parse(await text(process.stdin));
const stdLibURL = join(scratch, "empty.zip");
writeFileSync(stdLibURL, "");

/** @type {Set<string>} */
const read = new Set();
/** @type {Map<string, string>} */
const bytecode = new Map();
/** @type {Map<string, string>} */
const failures = new Map();

/** @type {string[] | undefined} What Pyodide reads before it can take a call. */
let booting;

/** @param {string} path */
function readArchive(path) {
  return unpack(decoder.decode(readFileSync(path)));
}

async function start() {
  const files = new Files(chunks, readArchive, (path) => read.add(path));
  const code = readArchive(book);
  /** @type {typeof loadPyodide} */
  const load = (options) => loadPyodide({ ...options, stdLibURL });
  const python = await startInterpreter(load, files, code, () => {});
  booting ??= [...read].sort();
  for (const path of code.keys()) {
    const compiled = path.endsWith(".py") && python.compile(path);
    if (!compiled) continue;
    bytecode.set(compiled.path, Buffer.from(compiled.bytes).toString("base64"));
    files.add(new Map([[compiled.path, compiled.bytes]]));
  }
  // What it takes to report an error must not depend on the network.
  python.call("json:loads", "not JSON");
  return python;
}

let python = await start();
let restarts = 0;
/** @type {(string | null)[]} What each probe gave, if the page shows it. */
const results = probes.map(() => null);
for (const [index, [label, target, argument, expected]] of probes.entries()) {
  let cause = "it was not tried, because other calls hung or crashed";
  if (restarts < MOST_RESTARTS) {
    try {
      const run = () => python.call(target, argument);
      const reply = runInNewContext("run()", { run }, { timeout: Math.ceil(seconds * 1000) });
      if ("result" in reply) {
        if (expected) results[index] = reply.result;
        continue;
      }
      cause = reply.cause;
    } catch (error) {
      const late = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      cause = late ? `it did not end in ${seconds} seconds` : `it crashed Python: ${error}`;
      if (++restarts < MOST_RESTARTS) python = await start();
    }
  }
  if (!failures.has(label)) failures.set(label, cause);
}

const trace = {
  booting,
  read: [...read].sort(),
  bytecode: Object.fromEntries([...bytecode].filter(([path]) => read.has(path))),
  results,
  failures: Object.fromEntries(failures),
};
writeFileSync(join(scratch, "trace.json"), JSON.stringify(trace));
// The book's code may have left a timer running.
process.exit(0);
