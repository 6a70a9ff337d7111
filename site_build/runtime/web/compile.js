// Replaces the Python source in a zip file with bytecode. pyodide-build's py-compile emits bytecode
// for the Python that runs it, so it runs inside Pyodide.
// Arguments: node_modules, the zip file, and the wheels of the compiler.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, archive, ...wheels] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")).href);
// These two settings keep the clock and the hash seed out of the bytecode.
const env = { SOURCE_DATE_EPOCH: "1000000000", PYTHONHASHSEED: "0" };
const pyodide = await loadPyodide({ env });
for (const wheel of wheels) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip");
}
pyodide.FS.writeFile("/tmp/library.zip", readFileSync(archive));
try {
  pyodide.runPython(`
    from pyodide_build.cli.py_compile import main
    main(["/tmp/library.zip", "--silent", "--compression-level=0"], standalone_mode=False)
  `);
  writeFileSync(archive, pyodide.FS.readFile("/tmp/library.zip"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
