"""The Markdown of a page as other plugins leave it, and the file that each line came from."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from site_build.errors import Fault
from site_build.source.edits import line_starts


class Origin(NamedTuple):
    file: str  # Relative to the book's folder.
    line: int


@dataclass
class Source:
    name: str  # Relative to the docs folder.
    file: str
    text: str  # Without its front matter.
    # By file, the page as it is saved and whatever was opened while plugins worked on it.
    saved: Mapping[str, str] = field(default_factory=dict)
    front_matter: Mapping[str, Any] = field(default_factory=dict)
    faults: Sequence[Fault] = ()

    def origin(self, offset: int) -> Origin:
        return self._origins[bisect_right(self._line_starts, offset) - 1]

    def saved_column(self, offset: int) -> int | None:
        """Where an offset lies in its line of its file. None if a plugin rewrote the line."""
        index = bisect_right(self._line_starts, offset) - 1
        file, number = self._origins[index]
        line, lines = self._lines[index], self._saved_lines.get(file, [])
        if number > len(lines) or _content(lines[number - 1]) != _content(line):
            return None
        shift = lines[number - 1].find(_content(line)) - line.find(_content(line))
        return offset - self._line_starts[index] + shift

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text)

    @cached_property
    def _saved_lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self.saved.items()}

    @cached_property
    def _origins(self) -> list[Origin]:
        own, lines = self._saved_lines.get(self.file, self._lines), self._lines
        if own[-len(lines) :] == lines:
            return [Origin(self.file, n + 1) for n in range(len(own) - len(lines), len(own))]
        origins: list[Origin] = []
        for change, start, end, first, last in SequenceMatcher(None, own, lines).get_opcodes():
            previous = None
            for index in range(first, last):
                line = min(start + index - first, max(end - 1, start), len(own) - 1) + 1
                if change != "equal" and self.saved.keys() - {self.file}:
                    previous = self._included(index, previous)
                origins.append(previous or Origin(self.file, line))
        return origins

    @cached_property
    def _included_lines(self) -> dict[str, list[Origin]]:
        places = defaultdict(list)
        for file in sorted(self.saved.keys() - {self.file}):
            for number, line in enumerate(self._saved_lines[file], 1):
                if _content(line):
                    places[_content(line)].append(Origin(file, number))
        return places

    def _included(self, index: int, previous: Origin | None) -> Origin | None:
        """The line that follows the previous one, or else the one with the most alike below it."""
        following = None
        if previous and previous.line < len(self._saved_lines[previous.file]):
            following = previous._replace(line=previous.line + 1)
        if following and self._alike(index, following):
            return following
        places = self._included_lines.get(_content(self._lines[index]), [])
        return max(places[:50], key=lambda place: self._alike(index, place), default=following)

    def _alike(self, index: int, place: Origin) -> int:
        below = self._saved_lines[place.file][place.line - 1 : place.line + 9]
        pairs = zip(self._lines[index : index + 10], below, strict=False)
        differences = (n for n, (a, b) in enumerate(pairs) if _content(a) != _content(b))
        return next(differences, len(below))


def _content(line: str) -> str:
    """An included line may be indented, and its heading lowered."""
    return line.strip().lstrip("#")
