// Starts Pyodide from files that are in memory, so the types that a host gives them do not matter.
import { withStandIn } from "./stand-in.js";

const INDEX_URL = `${location.origin}/pyodide-in-memory/`;

/**
 * Pyodide's `loadPyodide`, ready to call.
 * @param {Promise<import("./files.js").Archive>} scripts
 * @param {Promise<WebAssembly.Module>} wasm
 * @returns {Promise<typeof import("pyodide").loadPyodide>}
 */
export async function pyodideLoader(scripts, wasm) {
  const [{ loadPyodide, own }, module] = await Promise.all([scripts.then(importScripts), wasm]);
  return (options) => withModule(module, () => loadPyodide({ ...options, ...own }));
}

/** @param {import("./files.js").Archive} scripts */
async function importScripts(scripts) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => {
      const script = new Blob([scripts.get(name) ?? ""], { type: "text/javascript" });
      return import(URL.createObjectURL(script));
    }),
  );
  const lockFileContents = new TextDecoder().decode(scripts.get("pyodide-lock.json"));
  const places = { indexURL: INDEX_URL, packageBaseUrl: INDEX_URL };
  return { loadPyodide, own: { ...places, createPyodideModule, lockFileContents } };
}

/**
 * Pyodide insists on fetching its WebAssembly and a zip of the standard library, and never settles
 * if the first fails. While it starts, it gets the compiled module and an empty file instead.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
function withModule(module, start) {
  return new Promise((resolve, reject) => {
    const fetch = async () => new Response();
    /** @param {unknown} _ @param {WebAssembly.Imports} imports */
    const instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    withStandIn(globalThis, { fetch }, () =>
      withStandIn(WebAssembly, { instantiateStreaming }, start),
    ).then(resolve, reject);
  });
}
