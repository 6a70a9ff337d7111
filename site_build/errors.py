"""What goes wrong in a book, and where."""

from dataclasses import dataclass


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
