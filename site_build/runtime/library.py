"""Libraries: the standard library and wheels as bytecode, cut into chunks to fetch on demand."""

import json
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypedDict

from site_build.errors import log
from site_build.jobs.cache import cached_folder, digest
from site_build.jobs.node import node_modules, packages_key, run_node
from site_build.runtime.archive import (
    SITE_PACKAGES,
    STDLIB,
    THOROUGH,
    Download,
    write_archive,
    write_download,
)
from site_build.runtime.notices import interpreter_notices, wheel_notice
from site_build.runtime.wheels import extra_wheels, packages_digest, pinned_wheels

HERE = Path(__file__).parent
CONTENTS = "contents.json"
# A chunk is closed at about this size before compression: a fraction of a second on a slow line.
CHUNK_BYTES = 400_000
NUMPY_DEVELOPMENT_FILES = re.compile(r"/(tests|include|_examples)/|\.(pyi|pxd|a)$")


class Chunk(TypedDict):
    download: Download
    sizes: dict[str, int]  # By path in the browser.


@dataclass(frozen=True)
class Library:
    """A folder of the cache."""

    folder: Path
    chunks: list[Chunk]
    notices: dict[str, str]
    interpreter: dict[str, Any]  # Pyodide's own downloads. Only the core library has them.

    def path(self, chunk: Chunk) -> Path:
        return self.folder / chunk["download"]["name"]


def recipe_key() -> str:
    """Changes whenever the pinned versions or the code that packs them do."""
    scripts = ("compile.js", "probe.js", "files.js", "interpreter.js")
    sources = [*HERE.glob("*.*"), *(HERE / "web" / name for name in scripts)]
    return digest(packages_key(), *(path.read_bytes() for path in sorted(sources)))


def core_library() -> Library:
    """Pyodide, its standard library and NumPy."""
    return _library(recipe_key(), _fill_core)


def extra_library(packages: Sequence[str | Path]) -> Library:
    """The author's packages."""

    def fill(folder: Path) -> dict[str, Any]:
        wheels = extra_wheels(packages)
        log.info("Compiling the book's packages for the browser")
        sources = {path: data for wheel in wheels for path, data in _installed(wheel).items()}
        return {
            "chunks": _write_chunks(folder, _compiled(sources)),
            "notices": dict(map(wheel_notice, wheels)),
            "interpreter": {},
        }

    return _library(digest(recipe_key(), packages_digest(packages)), fill)


def group_into_chunks(sizes: Mapping[str, int]) -> list[list[str]]:
    """Keep each package or sub-package together, and let small neighbours share a chunk."""
    packages = defaultdict(list)
    for path in sorted(sizes):
        parts = PurePosixPath(_import_path(path)).parts
        packages[parts[:2] if len(parts) > 2 else parts[:1]].append(path)
    chunks: list[list[str]] = []
    room = 0
    for paths in packages.values():
        size = sum(sizes[path] for path in paths)
        if size > room or not chunks:
            chunks.append([])
            room = CHUNK_BYTES
        chunks[-1] += paths
        room -= size
    return chunks


def _library(key: str, fill: Callable[[Path], dict[str, Any]]) -> Library:
    def fill_and_describe(folder: Path) -> None:
        (folder / CONTENTS).write_text(json.dumps(fill(folder)), encoding="utf-8")

    folder = cached_folder("library", key, fill_and_describe)
    return Library(folder, **json.loads((folder / CONTENTS).read_bytes()))


def _fill_core(folder: Path) -> dict[str, Any]:
    pyodide = node_modules() / "pyodide"
    wheels = pinned_wheels()
    log.info("Compiling Python's standard library and NumPy for the browser (once per machine)")
    sources = {STDLIB + name: data for name, data in _unzip(pyodide / "python_stdlib.zip").items()}
    sources[STDLIB + "sitecustomize.py"] = (HERE / "early.py").read_bytes()
    sources[STDLIB + "_textbook_bridge.py"] = (HERE / "bridge.py").read_bytes()
    for path, data in _installed(wheels["numpy"]).items():
        if not NUMPY_DEVELOPMENT_FILES.search(path):
            sources[path] = data
    with ThreadPoolExecutor() as pool:
        interpreter = pool.submit(_write_interpreter, folder, pyodide)
        return {
            "chunks": _write_chunks(folder, _compiled(sources)),
            "notices": interpreter_notices(pyodide, wheels["pyodide_build"])
            | dict([wheel_notice(wheels["numpy"])]),
            "interpreter": interpreter.result(),
        }


def _write_interpreter(folder: Path, pyodide: Path) -> dict[str, Download]:
    wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    scripts = {name: (pyodide / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    # Pyodide's own list of packages is left out: none of them is published with the book.
    scripts["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return {
        "wasm": write_download(folder, "pyodide-wasm", wasm, THOROUGH),
        "loader": write_archive(folder, "loader", scripts, THOROUGH),
    }


def _unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _installed(wheel: Path) -> dict[str, bytes]:
    """A wheel's files, at the paths where an installer would put them."""
    return {
        SITE_PACKAGES + re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", name): data
        for name, data in _unzip(wheel).items()
    }


def _import_path(path: str) -> str:
    return path.removeprefix(SITE_PACKAGES).removeprefix(STDLIB)


def _compiled(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files, with bytecode in place of Python source."""
    tools = [wheel for name, wheel in pinned_wheels().items() if name != "numpy"]
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "library.zip")
        with zipfile.ZipFile(archive, "w") as zipped:
            for path in sorted(sources):
                zipped.writestr(path.removeprefix(STDLIB), sources[path])
        run_node("runtime/web/compile.js", archive, *tools)
        return {STDLIB + name: data for name, data in _unzip(archive).items()}


def _write_chunks(folder: Path, files: Mapping[str, bytes]) -> list[Chunk]:
    sizes = {path: len(data) for path, data in files.items()}
    chunks: list[Chunk] = []
    for paths in group_into_chunks(sizes):
        download = write_archive(folder, "modules", {path: files[path] for path in paths})
        chunks.append({"download": download, "sizes": {path: sizes[path] for path in paths}})
    return chunks
