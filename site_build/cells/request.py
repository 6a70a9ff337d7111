"""What a cell asks Python to do."""

from collections.abc import Sequence
from typing import NamedTuple


class Request(NamedTuple):
    """The code is a script, unless it holds `listed` definitions or answers an `exercise`."""

    package: str  # The book's code.
    code: str
    file: str = "your code"  # What tracebacks call it.
    arguments: Sequence[str] = ()
    listed: Sequence[Sequence[str]] = ()  # Each is a module, then the names that lead into it.
    exercise: str = ""  # Its module, which has the name of the function to write.
    was: Sequence[Sequence[str]] = ()  # What was listed when older edits were saved.
    folder: str = ""  # Where in the package a script lies.
