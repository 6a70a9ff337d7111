"""Chooses what a reader downloads at start: the files that start-up and the probes read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from site_build.cache import cached_folder, digest
from site_build.errors import BookError
from site_build.runtime.archive import BOOK, SITE_PACKAGES, Download, read_archive, write_archive
from site_build.runtime.library import CONTENTS, Library, core_library, extra_library, recipe_key
from site_build.runtime.probes import Probe, run_probes
from site_build.runtime.wheels import locate

FOLDER = "assets/textbook/python/"
CHUNK_INDEX = "/lib/chunks.json"
MOST_BOOK_BYTES = 50_000_000


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]  # Site-relative name -> file to publish.
    manifest: dict[str, Any]  # What a page hands to python.js.
    failures: dict[str, str]  # Probe's label -> why it cannot run in Pyodide.
    notices: dict[str, str]  # Name -> licence text.


def pack_runtime(
    code: Mapping[str, bytes], probes: Sequence[Probe], packages: Sequence[str], book_folder: Path
) -> Runtime:
    """Pack Python for a book. `code` becomes importable, and is the working directory."""
    _refuse_if_too_big(code)
    extras = [locate(package, book_folder) for package in packages]
    core = core_library()
    libraries = [core, extra_library(extras)] if extras else [core]
    book = {BOOK + name: data for name, data in code.items()}
    trace = run_probes(libraries, book, probes)

    located = {role: (core.folder, download) for role, download in core.interpreter.items()}
    located |= _start_downloads(libraries, trace.read)
    located["book"] = _cached_archive("book", book | trace.bytecode)
    published = [folder / download["name"] for folder, download in located.values()]
    published += [library.folder / name for library in libraries for name in library.chunks]
    return Runtime(
        files={FOLDER + path.name: path for path in published},
        manifest={"folder": FOLDER, "files": {role: found[1] for role, found in located.items()}},
        failures=trace.failures,
        notices={name: text for library in libraries for name, text in library.notices.items()},
    )


def _refuse_if_too_big(code: Mapping[str, bytes]) -> None:
    if (size := sum(map(len, code.values()))) > MOST_BOOK_BYTES:
        largest = max(code, key=lambda name: len(code[name]))
        raise BookError(
            f"The book's code and data come to {size / 1e6:.0f} MB, and every reader downloads "
            f"them. The limit is {MOST_BOOK_BYTES / 1e6:.0f} MB. The largest file is {largest}."
        )


def _start_downloads(
    libraries: Sequence[Library], read: Sequence[str]
) -> dict[str, tuple[Path, Download]]:
    """The files that were read, in two parts: Python can start while the packages download."""

    def fill(folder: Path) -> None:
        wanted = set(read)
        files = {
            path: data
            for library in libraries
            for name, paths in library.chunks.items()
            if not wanted.isdisjoint(paths)
            for path, data in read_archive(library.folder / name).items()
            if path in wanted
        }
        packages = {path: data for path, data in files.items() if path.startswith(SITE_PACKAGES)}
        stdlib = {path: data for path, data in files.items() if path not in packages}
        index = {name: sizes for library in libraries for name, sizes in library.chunks.items()}
        stdlib[CHUNK_INDEX] = json.dumps(index).encode()
        parts = {"stdlib": stdlib, "packages": packages}
        _describe(folder, {role: write_archive(folder, role, parts[role]) for role in parts})

    key = digest(*(library.folder.name for library in libraries), *read)
    return _downloads_in(cached_folder("start", key, fill))


def _cached_archive(role: str, files: Mapping[str, bytes]) -> tuple[Path, Download]:
    def fill(folder: Path) -> None:
        _describe(folder, {role: write_archive(folder, role, files)})

    key = digest(recipe_key(), *(part for item in sorted(files.items()) for part in item))
    return _downloads_in(cached_folder(role, key, fill))[role]


def _describe(folder: Path, downloads: Mapping[str, Download]) -> None:
    (folder / CONTENTS).write_text(json.dumps(downloads), encoding="utf-8")


def _downloads_in(folder: Path) -> dict[str, tuple[Path, Download]]:
    downloads = json.loads((folder / CONTENTS).read_bytes())
    return {role: (folder, download) for role, download in downloads.items()}
