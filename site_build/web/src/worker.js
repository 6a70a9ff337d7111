// The worker that runs Python. python.js sends it one `start` message, and then calls.
import { Downloader } from "./runtime/download.js";
import { Files, unpack } from "./runtime/files.js";
import { startInterpreter } from "./runtime/interpreter.js";

/** @typedef {import("./runtime/download.js").Download} Download */
/** @typedef {{folder: string, files: Record<string, Download>, keep: Download[], retrying: boolean}} Start */

const CHUNK_INDEX = "/lib/chunks.json";
const NUMPY = "/lib/python3.14/site-packages/numpy/__init__.pyc";
const INDEX_URL = `${location.origin}/pyodide-in-memory/`;

/** @type {Awaited<ReturnType<typeof startInterpreter>>} */
let python;
let quietUntil = 0;

addEventListener("message", async ({ data }) => {
  try {
    if (data.start) {
      await start(data.start);
      postMessage({ type: "ready" });
    } else {
      postMessage({ type: "reply", ...python.call(data.target, data.argument) });
    }
  } catch (error) {
    postMessage({ type: "broken", message: Object(error).message ?? String(error) });
  }
});

/** @param {Start} start */
async function start({ folder, files: downloads, keep, retrying }) {
  const total = Object.values(downloads).reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const downloader = new Downloader(folder, retrying, (bytes) => {
    loaded += bytes;
    postMessage({ type: "progress", fraction: loaded / total });
  });
  postMessage({ type: "progress", fraction: 0 });
  /** @param {Download} file */
  const archive = (file) =>
    downloader.get(file, async (content) => unpack(new Uint8Array(await content.arrayBuffer())));

  const [, wasm, loader, boot] = await Promise.all([
    downloader.loadDecoder(downloads.decoder),
    downloader.get(downloads.wasm, (content) => WebAssembly.compileStreaming(content)),
    archive(downloads.loader).then(importLoader),
    archive(downloads.boot),
  ]);
  // These come second, so that they download while the interpreter starts.
  const rest = Promise.all([downloads.imports, downloads.extensions, downloads.book].map(archive));
  const index = JSON.parse(new TextDecoder().decode(boot.get(CHUNK_INDEX)));
  const files = new Files(index, (name) => downloader.getNow(name));
  const [interpreter, archives] = await Promise.all([
    withFilesInMemory(wasm, () =>
      startInterpreter(loader.loadPyodide, loader.options, files, boot, sendOutput),
    ),
    rest,
  ]);
  for (const archive of archives) files.add(archive);
  python = interpreter;
  const tidied = downloader.tidy([...Object.values(downloads), ...keep]);
  // Once the state is "ready", the reader's next click should not wait for NumPy.
  if (archives[0].has(NUMPY)) python.call("_textbook_bridge:preload", "numpy");
  await tidied;
}

/**
 * Imports Pyodide's scripts from memory, so the type that a host gives `.mjs` does not matter.
 * @param {import("./runtime/files.js").Archive} scripts
 */
async function importLoader(scripts) {
  const decoder = new TextDecoder();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => {
      const script = new Blob([decoder.decode(scripts.get(name))], { type: "text/javascript" });
      return import(URL.createObjectURL(script));
    }),
  );
  const lockFileContents = decoder.decode(scripts.get("pyodide-lock.json"));
  const options = { indexURL: INDEX_URL, packageBaseUrl: INDEX_URL };
  return { loadPyodide, options: { ...options, createPyodideModule, lockFileContents } };
}

/**
 * Pyodide insists on fetching its WebAssembly and a zip of the standard library, and never settles
 * if the first fails. While it starts, it gets the compiled module and an empty file instead.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
function withFilesInMemory(module, start) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  return /** @type {Promise<T>} */ (
    new Promise((resolve, reject) => {
      /** @type {typeof fetch} */
      const fetchOrSkip = async (url, options) =>
        String(url).startsWith(INDEX_URL) ? new Response() : fetch(url, options);
      Object.assign(globalThis, { fetch: fetchOrSkip });
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      start().then(resolve, reject);
    })
  ).finally(() => {
    Object.assign(globalThis, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  });
}

/**
 * Sends output at once, but holds back a loop that prints faster than the page could listen:
 * 10,000 writes or 10 MB a second. The Stop button then still answers.
 * @param {string} text
 * @param {import("./runtime/interpreter.js").Stream} stream
 */
function sendOutput(text, stream) {
  postMessage({ type: "output", text, stream });
  quietUntil = Math.max(quietUntil, performance.now() - 50) + 0.1 + text.length / 10_000;
  while (performance.now() < quietUntil);
}
