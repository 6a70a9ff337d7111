"""What goes wrong in a book, and where, and the log that it is told in."""

import logging
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

# MkDocs shows any logger under its own name.
log = logging.getLogger("mkdocs.plugins.textbook")

NEEDS_NETWORK = "The first build on a machine needs the network, or a package mirror."
# The end of a message from `jobs.author_code.describe`.
CODE_ERROR = re.compile(r"\b[A-Z]\w+: .* \([^()]+\.py:\d+\)$", re.DOTALL)


class BookError(Exception):
    """A problem that the author can mend. Its message is complete without a traceback."""


@dataclass(frozen=True, order=True)
class Fault:
    """A problem at a line of a file, named relative to the book's folder."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def distinct(faults: Iterable[Fault]) -> list[Fault]:
    """In order. An error in the book's code is one fault, however many places it breaks."""
    groups: dict[object, list[Fault]] = {}
    for fault in sorted(set(faults)):
        error = CODE_ERROR.search(fault.message)
        groups.setdefault(error[0] if error else fault, []).append(fault)
    return [
        replace(first, message=f"{first.message}; this also stops {len(others)} more")
        if others
        else first
        for first, *others in groups.values()
    ]


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    known = sorted(choices)
    if nearest := get_close_matches(word, known, n=1):
        return f"; did you mean `{nearest[0]}`?"
    return f"; the choices are {', '.join(known)}" if 0 < len(known) <= 12 else ""


def named_from(folder: str | Path, path: str | Path) -> str:
    """How a message names a file: with forward slashes, and relative to `folder` if it can be."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # Windows has no way between drives.
        return Path(path).as_posix()
