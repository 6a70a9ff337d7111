// Starts Pyodide. The worker and the build's probes share this, so both read the same files.

/** @typedef {{result: string} | {traceback: string, cause: string}} Reply */
/** @typedef {"stdout" | "stderr"} Stream */

/**
 * @param {typeof import("pyodide").loadPyodide} loadPyodide
 * @param {import("./files.js").Files<any>} files
 * @param {import("./files.js").Archive} first The files that are at hand before Python starts.
 * @param {(text: string, stream: Stream) => void} onOutput
 */
export async function startInterpreter(loadPyodide, files, first, onOutput) {
  const pyodide = await loadPyodide({
    env: {
      // The standard library is a folder here, not Pyodide's usual zip file.
      PYTHONPATH: "/lib/python3.14",
      // A fixed seed makes the probes repeatable, and the browser behave as they did.
      PYTHONHASHSEED: "0",
      PYTHONDONTWRITEBYTECODE: "1",
    },
    stdin: () => null,
    async fsInit(fs) {
      files.mount(fs);
      files.add(first);
    },
  });
  pyodide.setStdout(writer("stdout", onOutput));
  pyodide.setStderr(writer("stderr", onOutput));
  const bridge = pyodide.pyimport("_textbook_bridge");
  bridge.install((/** @type {string} */ path) => files.fetch(path));
  const { call, bytecode_of: bytecodeOf } = bridge;

  return {
    /**
     * Throws only if Python itself has crashed.
     * @param {string} target
     * @param {string} argument
     * @returns {Reply}
     */
    call(target, argument) {
      /** @type {Reply} */
      let reply = { result: "" };
      call(
        target,
        argument,
        (/** @type {string} */ result) => {
          reply = { result };
        },
        (/** @type {string} */ traceback, /** @type {string} */ cause) => {
          reply = { traceback, cause };
        },
      );
      return reply;
    },

    /**
     * The bytecode of a file, if it has no syntax error.
     * @param {string} source
     */
    compile(source) {
      const compiled = bytecodeOf(source)?.toJs();
      return compiled && { path: compiled[0], bytes: compiled[1] };
    },
  };
}

/**
 * @param {Stream} stream
 * @param {(text: string, stream: Stream) => void} onOutput
 */
function writer(stream, onOutput) {
  const decoder = new TextDecoder();
  return {
    /** @param {Uint8Array} bytes */
    write(bytes) {
      onOutput(decoder.decode(bytes, { stream: true }), stream);
      return bytes.length;
    },
  };
}
