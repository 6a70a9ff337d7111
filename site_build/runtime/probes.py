"""Runs the book's code in Pyodide under Node, to see whether it works and which files it reads."""

import base64
import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from site_build.errors import log
from site_build.jobs.cache import digest, recall, remember
from site_build.jobs.inputs import generator_key
from site_build.jobs.node import run_node
from site_build.runtime.archive import BOOK, files_digest, write_archive
from site_build.runtime.library import Library

PROBE_SECONDS = 20.0
TOO_SLOW = ("it did not end", "it was not tried")


class Probe(NamedTuple):
    """A call that the book's pages will make."""

    label: str
    target: str  # "module:function", a function from str to str.
    argument: str
    expected: str = ""  # The digest of what the page shows as its result, if it shows one.


# Given the results that are not as expected, it says by label which of them really differ.
Compare = Callable[[list[tuple[Probe, str]]], dict[str, str]]


@dataclass(frozen=True)
class Trace:
    booting: list[str]  # The library files that Pyodide opens as it starts.
    running: list[str]  # Those that only the probes open.
    bytecode: dict[str, bytes]  # Of the book's modules that were imported.
    failures: dict[str, str]
    differences: dict[str, str]


def run_probes(
    libraries: Sequence[Library],
    book: Mapping[str, bytes],
    probes: Sequence[Probe],
    compare: Compare,
) -> Trace:
    """Run the probes in order. `book` holds the book's files by their paths in the browser."""
    key = digest(
        *(library.folder.name for library in libraries),
        files_digest(book),
        json.dumps(probes),
        generator_key(),
    )
    if (found := recall("probes", key)) is None:
        log.info("Trying the book's code in Pyodide")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            request = {
                "chunks": [
                    {"download": str(library.path(chunk)), "sizes": chunk["sizes"]}
                    for library in libraries
                    for chunk in library.chunks
                ],
                "book": str(folder / write_archive(folder, "book", book)["name"]),
                "probes": probes,
                "seconds": PROBE_SECONDS,
            }
            limit = 600 + PROBE_SECONDS * len(probes)
            run_node("runtime/web/probe.js", folder, stdin=json.dumps(request), timeout=limit)
            found = json.loads((folder / "trace.json").read_bytes())
        results = zip(probes, found.pop("results"), strict=True)
        found["differences"] = compare(
            [(p, text) for p, text in results if text is not None and digest(text) != p.expected]
        )
        # A probe may have run out of time only because the machine was busy.
        if not any(cause.startswith(TOO_SLOW) for cause in found["failures"].values()):
            remember("probes", key, found)
    bytecode = {path: base64.b64decode(text) for path, text in found["bytecode"].items()}
    running = {path for path in found["read"] if not path.startswith(BOOK)} - {*found["booting"]}
    return Trace(
        found["booting"], sorted(running), bytecode, found["failures"], found["differences"]
    )
