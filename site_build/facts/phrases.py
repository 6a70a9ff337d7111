"""Finds the words of a claim in the text above it."""

import re
from bisect import bisect_right
from typing import NamedTuple

from site_build.pages.edits import around
from site_build.pages.nodes import Document

DIGITS = r"\d+(?:[.,]\d+)*"
PASSAGES_SEARCHED = 4


class Phrase(NamedTuple):
    text: str
    start: int
    changed: list[int]  # Where the text has other digits than the claim quotes.
    passage: int  # With `after`, the place just after the words as they are shown.
    after: int


class PhraseFinder:
    def __init__(self, text: str, document: Document) -> None:
        """`text` has its comments blanked."""
        self._text, self._document = text, document
        passages = enumerate(document.passages)
        self._starts = sorted((p.offset(0), n) for n, p in passages)

    def find(self, phrase: str, start: int, end: int) -> Phrase | None:
        # Most phrases stand as quoted, and compiling a pattern for each would slow every edit.
        text = self._text
        first = text[start:end].replace("\n", " ").rfind(phrase) + start
        last = first + len(phrase)
        if (
            phrase
            and first >= start
            and not (text[first - 1 : first] + text[last]).strip(" \n*.,;:")
        ):
            return Phrase(phrase, first, [], *self._shown_after(first, last))
        quoted = re.findall(DIGITS, phrase)

        def changed(match: re.Match[str]) -> list[int]:
            return [match.start(n) for n, digits in enumerate(quoted, 1) if match[n] != digits]

        matches = list(_pattern(phrase).finditer(text, start, end)) if phrase else []
        if found := min(reversed(matches), key=lambda match: len(changed(match)), default=None):
            return Phrase(phrase, found.start(), changed(found), *self._shown_after(*found.span()))
        return None

    def _shown_after(self, start: int, end: int) -> tuple[int, int]:
        """The nearest place that shows the last words. Failing that, the end of a passage."""
        passages = self._document.passages
        last = bisect_right(self._starts, (end,))
        numbers = [n for _, n in self._starts[max(last - PASSAGES_SEARCHED, 0) : last]]
        words = re.findall(r"[^\W_]+", re.sub(r"\$.*?\$|\]\(.*?\)", " ", self._text[start:end]))[
            -3:
        ]
        if formula := around(end - 1, self._document.formulas):
            objects = ((n, item) for n in numbers for item in passages[n].objects.items())
            ends = [(n, index + 1) for n, (index, offset) in objects if offset == formula.start]
        else:
            ending = re.compile(r"[\W_]+".join(words) or "$")
            ends = [(n, m.end()) for n in numbers for m in ending.finditer(passages[n].text)]
        ends = ends or [(n, len(passages[n].text)) for n in numbers[-1:]] or [(-1, 0)]
        return min(ends, key=lambda e: abs(passages[e[0]].offset(e[1]) - end) if numbers else 0)


def _pattern(phrase: str) -> re.Pattern[str]:
    """Any digits match, since a numeral with a check of its own may have been updated."""
    words = map(re.escape, re.split(DIGITS, phrase))
    pattern = f"({DIGITS})".join(words).replace(r"\ ", r"[*_]*[\s>]+[*_]*")
    before = r"(?<![A-Za-z0-9])" if phrase[0].isalnum() else ""
    after = r"(?![A-Za-z0-9])" if phrase[-1].isalnum() else ""
    return re.compile(before + re.sub("['’]", "['’]", pattern) + after, re.IGNORECASE)
