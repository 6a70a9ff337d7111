// The worker that runs Python. python.js sends it `start`, then each file, and then calls.
import { fetchChunk } from "./chunks.js";
import { Files, unpack } from "./files.js";
import { startInterpreter } from "./interpreter.js";
import { pyodideLoader } from "./loader.js";
import { couldNotLoad } from "./problems.js";
import { decompress, loadDecoder } from "./zstandard.js";

/** @typedef {import("./download.js").Download} Download */

const CHUNK_INDEX = "/lib/chunks.json";
const NUMPY = "/lib/python3.14/site-packages/numpy/__init__.pyc";

/** @type {Map<string, (packed: Uint8Array) => void>} Takes each file as it comes, by name. */
const expected = new Map();
/** @type {Awaited<ReturnType<typeof startInterpreter>>} */
let python;
let quietUntil = 0;
/** A space or a line end that has been printed, and not yet sent. */
let blank = "";

addEventListener("message", async ({ data }) => {
  try {
    if (data.start) {
      postMessage({ type: "started" });
      await start(data.start.folder, data.start.files);
      postMessage({ type: "ready" });
    } else if (data.packed) {
      expected.get(data.name)?.(data.packed);
      expected.delete(data.name);
    } else {
      const reply = python.call(data.target, data.argument);
      sendBlank();
      postMessage({ type: "reply", ...reply });
    }
  } catch (error) {
    postMessage({ type: "broken", message: Object(error).message ?? String(error) });
  }
});

/**
 * @param {string} folder The URL of the runtime's folder.
 * @param {Record<string, Download>} downloads
 */
async function start(folder, { wasm, loader, boot, imports, extensions, book }) {
  const decoder = loadDecoder();
  /** @param {Download} file */
  const content = async (file) => {
    const arrival = new Promise((resolve) => expected.set(file.name, resolve));
    const [packed] = await Promise.all([arrival, decoder]);
    return decompress(file, packed);
  };
  const archive = (/** @type {Download} */ file) => content(file).then(unpack);

  const module = content(wasm).then((code) => compile(wasm, code));
  const binaries = archive(extensions);
  // Chromium reuses a live module with the same bytes, so the import need not compile these.
  const compiledAhead = binaries.then((all) =>
    Promise.all([...all.values()].map((code) => compile(extensions, code))),
  );
  const [files, libraries, bookFiles] = await Promise.all([
    startPython(folder, pyodideLoader(archive(loader), module), archive(boot)),
    archive(imports),
    archive(book),
    compiledAhead,
  ]);
  for (const arrived of [libraries, await binaries, bookFiles]) files.add(arrived);
  // Once the state is "ready", the reader's next click should not wait for NumPy.
  if (libraries.has(NUMPY)) python.call("_textbook_bridge:preload", "numpy");
  return compiledAhead; // Only so that the modules stay alive through that import.
}

/**
 * @param {string} folder
 * @param {ReturnType<typeof pyodideLoader>} loading
 * @param {Promise<import("./files.js").Archive>} booting
 */
async function startPython(folder, loading, booting) {
  const [loadPyodide, boot] = await Promise.all([loading, booting]);
  const index = JSON.parse(new TextDecoder().decode(boot.get(CHUNK_INDEX)));
  const files = new Files(index, (/** @type {Download} */ chunk) => fetchChunk(folder, chunk));
  python = await startInterpreter(loadPyodide, files, boot, sendOutput);
  return files;
}

/** @param {Download} file @param {BufferSource} code */
function compile(file, code) {
  return WebAssembly.compile(code).catch(() => {
    throw new Error(couldNotLoad(file.name, "this browser cannot run it"));
  });
}

/**
 * Sends output at once, but holds back a loop that prints faster than the page could listen:
 * 10,000 messages or 10 MB a second. The Stop button then still answers.
 * @param {string} text
 * @param {import("./interpreter.js").Stream} stream
 */
function sendOutput(text, stream) {
  if (!text) return;
  // `print` writes each space and line end alone. In such a loop they go with the next word.
  const isFlooding = quietUntil > performance.now() - 5;
  if (isFlooding && stream === "stdout" && !blank && /^\s$/.test(text)) {
    blank = text;
    return;
  }
  if (stream !== "stdout") sendBlank();
  postMessage({ type: "output", text: blank + text, stream });
  blank = "";
  quietUntil = Math.max(quietUntil, performance.now() - 50) + 0.1 + text.length / 10_000;
  while (performance.now() < quietUntil);
}

function sendBlank() {
  if (blank) postMessage({ type: "output", text: blank, stream: "stdout" });
  blank = "";
}
