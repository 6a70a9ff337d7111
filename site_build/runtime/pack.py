"""Chooses what a reader downloads at start: the files that start-up and the probes read."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from site_build.errors import log
from site_build.jobs.cache import cached_folder, digest
from site_build.runtime.archive import (
    BOOK,
    QUICK,
    THOROUGH,
    Download,
    files_digest,
    read_archive,
    write_archive,
)
from site_build.runtime.library import CONTENTS, Library, core_library, extra_library
from site_build.runtime.probes import Compare, Probe, Trace, run_probes
from site_build.runtime.wheels import locate

FOLDER = "assets/textbook/python/"
CHUNK_INDEX = "/lib/chunks.json"

Located = tuple[Path, Download]  # A download and the folder of the cache that holds it.


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]  # Site-relative name -> file to publish.
    manifest: dict[str, Any]  # What a page hands to python.js.
    failures: dict[str, str]  # Probe's label -> why it cannot run in Pyodide.
    differences: dict[str, str]  # Probe's label -> how its result there is not the build's.
    notices: dict[str, str]  # Name -> licence text.


def pack_runtime(
    code: Mapping[str, bytes],
    probes: Sequence[Probe],
    packages: Sequence[str],
    book_folder: Path,
    code_only: bool = False,
    compare: Compare = lambda _: {},
) -> Runtime:
    """Pack Python for a book. `code` becomes importable, and is the working directory.

    With `code_only` the manifest holds just the "book" file, to use in place of another's.
    """
    extras = [locate(package, book_folder) for package in packages]
    core = core_library()
    libraries = [core, extra_library(extras)] if extras else [core]
    book = {BOOK + name: data for name, data in code.items()}
    trace = run_probes(libraries, book, probes, compare)

    located = {} if code_only else _start_up_files(libraries, trace)
    book |= trace.bytecode
    book_key = digest(core.folder.name, files_digest(book))
    located["book"] = _cached_archive("book", book_key, lambda: book, QUICK)
    published = [folder / download["name"] for folder, download in located.values()]
    published += [library.path(chunk) for library in libraries for chunk in library.chunks]
    return Runtime(
        files={FOLDER + path.name: path for path in published},
        manifest={"folder": FOLDER, "files": {role: found[1] for role, found in located.items()}},
        failures=trace.failures,
        differences=trace.differences,
        notices={name: text for library in libraries for name, text in library.notices.items()},
    )


def _start_up_files(libraries: Sequence[Library], trace: Trace) -> dict[str, Located]:
    core = libraries[0]
    located = {role: (core.folder, download) for role, download in core.interpreter.items()}
    index = [chunk for library in libraries for chunk in library.chunks]
    added = {CHUNK_INDEX: json.dumps(index).encode()}
    located["boot"] = _selection("boot", libraries, trace.booting, added)
    # Extension modules are large and seldom change, so they have a file of their own.
    extensions = [path for path in trace.running if path.endswith(".so")]
    located["extensions"] = _selection("extensions", libraries, extensions, {})
    others = [path for path in trace.running if path not in extensions]
    located["imports"] = _selection("imports", libraries, others, {})
    return located


def _selection(
    role: str, libraries: Sequence[Library], paths: Sequence[str], added: Mapping[str, bytes]
) -> Located:
    """An archive of some files of the libraries."""

    def gather() -> dict[str, bytes]:
        log.info("Compressing Python's %s file", role)
        wanted = set(paths)
        return dict(added) | {
            path: data
            for library in libraries
            for chunk in library.chunks
            if not wanted.isdisjoint(chunk["sizes"])
            for path, data in read_archive(library.path(chunk)).items()
            if path in wanted
        }

    key = digest(*(library.folder.name for library in libraries), *paths)
    return _cached_archive(role, key, gather, THOROUGH)


def _cached_archive(
    role: str, key: str, gather: Callable[[], Mapping[str, bytes]], level: int
) -> Located:
    def fill(folder: Path) -> None:
        download = write_archive(folder, role, gather(), level)
        (folder / CONTENTS).write_text(json.dumps(download), encoding="utf-8")

    folder = cached_folder("archives", digest(role, key), fill)
    return folder, json.loads((folder / CONTENTS).read_bytes())
