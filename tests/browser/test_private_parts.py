"""What loader.js assumes of how Pyodide starts in a worker, which an upgrade may change."""

import shutil

import pytest
import zstandard

from site_build.jobs.node import WEB
from site_build.runtime.archive import SITE_PACKAGES, read_archive, write_archive
from site_build.runtime.library import core_library
from tests.browser.server import serve

WORKER = """
import { Files, unpack } from "./runtime/files.js";
import { startInterpreter } from "./runtime/interpreter.js";
import { pyodideLoader } from "./runtime/loader.js";

const bytes = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const [scripts, library, wasm] = await Promise.all(["scripts", "library", "wasm"].map(bytes));

// Notes each call of a function, and of whatever is later put in its place.
const calls = [];
function watch(owner, name, describe) {
  const real = owner[name];
  const spy = (which, work) => (...all) => (calls.push([which, describe(...all)]), work(...all));
  const first = spy("real", real);
  let current = first;
  Object.defineProperty(owner, name, {
    get: () => current,
    set: (next) => (current = next === first ? first : spy("stand-in", next)),
  });
  return () => current === first;
}
const restored = [
  watch(self, "fetch", (url) => String(url).split("/").pop()),
  watch(WebAssembly, "instantiateStreaming", () => "instantiateStreaming"),
];

onmessage = async ({ data: code }) => {
  let outcome;
  try {
    const module = WebAssembly.compile(code ? new Uint8Array(code) : wasm);
    const load = await pyodideLoader(Promise.resolve(unpack(scripts)), module);
    const python = await startInterpreter(load, new Files([]), unpack(library), () => {});
    outcome = python.call("json:dumps", "ready");
  } catch (error) {
    outcome = { error: error.name };
  }
  postMessage({ outcome, calls, restored: restored.every((check) => check()) });
};
postMessage("listening");
"""
START = """(code) => new Promise((resolve) => {
  const worker = new Worker("worker.js", {type: "module"});
  worker.onmessage = ({data}) => data === "listening" ? worker.postMessage(code) : resolve(data);
  setTimeout(resolve, 30_000, {outcome: "Pyodide never settled"});
})"""
# A module whose one import, the function `a.b`, Pyodide does not supply.
UNLINKABLE = b"\0asm\1\0\0\0" + b"\1\4\1\x60\0\0" + b"\2\7\1\1a\1b\0\0"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loader")
    core = core_library()
    stdlib = {
        path: data
        for chunk in core.chunks
        for path, data in read_archive(core.path(chunk)).items()
        if not path.startswith(SITE_PACKAGES)
    }
    packed = {
        "library": folder / write_archive(folder, "library", stdlib, level=1)["name"],
        "scripts": core.folder / core.interpreter["loader"]["name"],
        "wasm": core.folder / core.interpreter["wasm"]["name"],
    }
    for name, path in packed.items():
        (folder / name).write_bytes(zstandard.decompress(path.read_bytes()))
    shutil.copytree(WEB.parent / "runtime/web", folder / "runtime")
    (folder / "worker.js").write_text(WORKER, encoding="utf-8")
    (folder / "index.html").write_text('<link rel="icon" href="data:,">', encoding="utf-8")
    return folder


def start(page, folder, code=None):
    with serve(folder) as server:
        page.goto(server.url)
        report = page.evaluate(START, code and list(code))
    assert [path for path, status in server.log if status != 200] == []
    return report


def test_pyodide_asks_the_stand_ins_for_its_two_files_and_nothing_else(page, folder):
    report = start(page, folder)
    assert report["outcome"] == {"result": '"ready"'}
    # Any other file would silently come back empty.
    asked = ["instantiateStreaming", "pyodide.asm.wasm", "python_stdlib.zip"]
    assert sorted(report["calls"]) == [["stand-in", name] for name in asked]
    assert report["restored"]


def test_webassembly_that_cannot_be_instantiated_is_an_error_and_not_a_hang(page, folder):
    assert start(page, folder, UNLINKABLE)["outcome"] == {"error": "TypeError"}
