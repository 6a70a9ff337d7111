"""Places in a text, and changes to it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

Edit = tuple[int, int, str]


class Span(NamedTuple):
    start: int
    end: int


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


Item = TypeVar("Item", bound=Placed)


def around(offset: int, items: Sequence[Item]) -> Item | None:
    """The item that holds an offset. Items are in order, and do not overlap."""
    index = bisect_right(items, offset, key=lambda item: item.start) - 1
    return items[index] if index >= 0 and offset < items[index].end else None


def line_starts(text: str) -> list[int]:
    return [0, *(newline.end() for newline in re.finditer("\n", text))]


def replace(text: str, edits: Iterable[Edit]) -> str:
    """The text with edits applied. An edit inside another is dropped."""
    pieces, done = [], 0
    for start, end, replacement in sorted(edits, key=lambda e: (e[0], e[0] != e[1], -e[1])):
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join([*pieces, text[done:]])


def hide(text: str, items: Iterable[Placed], filler: str = " ") -> str:
    """The text with items overwritten, so that every offset stays as it was."""
    return replace(text, ((i.start, i.end, filler * (i.end - i.start)) for i in items))
