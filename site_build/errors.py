"""What goes wrong in a book, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

NEEDS_NETWORK = "The first build on a machine needs the network, or a package mirror."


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


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    known = sorted(choices)
    if nearest := get_close_matches(word, known, n=1):
        return f"; did you mean `{nearest[0]}`?"
    return f"; the choices are {', '.join(known)}" if 0 < len(known) <= 12 else ""
