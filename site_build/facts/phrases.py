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
        # A numeral may have been updated since. That is allowed if it has a check of its own.
        words = map(re.escape, re.split(DIGITS, phrase))
        pattern = f"({DIGITS})".join(words).replace(r"\ ", r"[*_]*[\s>]+[*_]*")
        pattern = re.sub("['’]", "['’]", pattern)
        before = r"(?<![A-Za-z0-9])" if phrase[:1].isalnum() else ""
        after = r"(?![A-Za-z0-9])" if phrase[-1:].isalnum() else ""
        matches = re.compile(before + pattern + after, re.IGNORECASE).finditer(
            self._text, start, end
        )
        quoted = re.findall(DIGITS, phrase)

        def changed(match: re.Match[str]) -> list[int]:
            return [match.start(n) for n, digits in enumerate(quoted, 1) if match[n] != digits]

        found = min(reversed(list(matches)), key=lambda match: len(changed(match)), default=None)
        if not (found and phrase):
            return None
        return Phrase(phrase, found.start(), changed(found), *self._shown_after(found))

    def _shown_after(self, found: re.Match[str]) -> tuple[int, int]:
        """The nearest place that shows the last words. Failing that, the end of a passage."""
        passages, end = self._document.passages, found.end()
        last = bisect_right(self._starts, (end,))
        numbers = [n for _, n in self._starts[max(last - PASSAGES_SEARCHED, 0) : last]]
        words = re.findall(r"[^\W_]+", re.sub(r"\$.*?\$|\]\(.*?\)", " ", found[0]))[-3:]
        if formula := around(end - 1, self._document.formulas):
            objects = ((n, item) for n in numbers for item in passages[n].objects.items())
            ends = [(n, index + 1) for n, (index, offset) in objects if offset == formula.start]
        else:
            ending = re.compile(r"[\W_]+".join(words) or "$")
            ends = [(n, m.end()) for n in numbers for m in ending.finditer(passages[n].text)]
        ends = ends or [(n, len(passages[n].text)) for n in numbers[-1:]] or [(-1, 0)]
        return min(ends, key=lambda e: abs(passages[e[0]].offset(e[1]) - end) if numbers else 0)
