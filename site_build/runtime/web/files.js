// Python's file system. Every file of the libraries is listed from the start; one that was left
// out of the first download is fetched, with the rest of its chunk, when something opens it.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Archive Contents by path. */

const NEWLINE = 10;
const NETWORK_IS_DOWN = 38;

/**
 * Reads the format that site_build/runtime/archive.py writes.
 * @param {Uint8Array} bytes
 * @returns {Archive}
 */
export function unpack(bytes) {
  let end = bytes.indexOf(NEWLINE) + 1;
  const archive = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)))) {
    archive.set(path, bytes.subarray(end, end + size));
    end += size;
  }
  if (end !== bytes.length) throw new Error("The archive is incomplete.");
  return archive;
}

/** @template Chunk */
export class Files {
  /** @type {any} Emscripten's file system. */
  #fs;
  /** @type {Map<string, Chunk>} The chunk of each file that is not here yet. */
  #absent = new Map();
  /** @type {Map<string, any>} */
  #nodes = new Map();
  /** @type {Set<string>} */
  #folders = new Set();

  /**
   * @param {{download: Chunk, sizes: Record<string, number>}[]} chunks Sizes are by path.
   * @param {(chunk: Chunk) => Archive} readChunk
   * @param {(path: string) => void} [onRead]
   */
  constructor(chunks, readChunk, onRead) {
    this.chunks = chunks;
    this.readChunk = readChunk;
    this.onRead = onRead;
  }

  /** @param {any} fs */
  mount(fs) {
    this.#fs = fs;
    for (const { download, sizes } of this.chunks) {
      for (const [path, size] of Object.entries(sizes)) {
        this.#node(path).usedBytes = size;
        this.#absent.set(path, download);
      }
    }
  }

  /** @param {Archive} archive */
  add(archive) {
    for (const [path, contents] of archive) {
      Object.assign(this.#node(path), { contents, usedBytes: contents.length });
      this.#absent.delete(path);
    }
  }

  /**
   * Makes a file readable.
   * @param {string} path
   * @returns {string | undefined} Why that failed, if it did.
   */
  fetch(path) {
    this.onRead?.(path);
    const chunk = this.#absent.get(path);
    if (!chunk) return;
    try {
      this.add(new Map([...this.readChunk(chunk)].filter(([name]) => this.#absent.has(name))));
    } catch (error) {
      return Object(error).message;
    }
  }

  /** @param {string} path */
  #node(path) {
    if (this.#nodes.has(path)) return this.#nodes.get(path);
    const fs = this.#fs;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!this.#folders.has(folder)) fs.mkdirTree(folder);
    this.#folders.add(folder);
    fs.writeFile(path, "");
    const { node } = fs.lookupPath(path);
    const open = () => {
      if (this.fetch(path)) throw new fs.ErrnoError(NETWORK_IS_DOWN);
    };
    node.stream_ops = { ...node.stream_ops, open };
    this.#nodes.set(path, node);
    return node;
  }
}
