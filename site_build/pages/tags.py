"""Tags carry a place in the source through Python-Markdown, which keeps no positions.

A tag is an offset, written in the digits of a script that no book uses. To Markdown's patterns it
is part of the word or number that follows it, so it changes nothing around it.
"""

import re
from bisect import bisect_left

from site_build.pages.nodes import OBJECT, Passage
from site_build.source.edits import Edit

DIGITS = "".join(map(chr, range(0x118E0, 0x118EA)))  # Warang Citi.
WIDTH = 8
TAG = re.compile(f"[{DIGITS}]{{{WIDTH}}}")
ENCODE, DECODE = str.maketrans("0123456789", DIGITS), str.maketrans(DIGITS, "0123456789")


def tag(offset: int) -> str:
    return f"{offset:0{WIDTH}}".translate(ENCODE)


def tag_at(offset: int) -> Edit:
    return offset, offset, tag(offset)


def tags_in(text: str) -> list[int]:
    return [int(found.translate(DECODE)) for found in TAG.findall(text)]


def untagged(passage: Passage) -> Passage:
    """A passage whose tags have become its anchors."""
    starts = [found.start() for found in TAG.finditer(passage.text)]
    indexes = [start - WIDTH * count for count, start in enumerate(starts)]
    anchors = list(zip(indexes, tags_in(passage.text), strict=True))
    links = [link - WIDTH * bisect_left(starts, link) for link in passage.links]
    text = TAG.sub("", passage.text)
    objects = {index: offset for index, offset in anchors if text.startswith(OBJECT, index)}
    return Passage(passage.element, text, passage.is_attribute, anchors, links, objects)


class UntaggedKeys(dict[str, tuple[str, str | None]]):
    """Link definitions, whose label carries one tag where it is defined and another where used."""

    def __setitem__(self, key: str, value: tuple[str, str | None]) -> None:
        super().__setitem__(TAG.sub("", key), value)

    def __getitem__(self, key: str) -> tuple[str, str | None]:
        return super().__getitem__(TAG.sub("", key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(TAG.sub("", str(key)))
