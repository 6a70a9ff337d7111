"""Finds the words of a claim in the text above it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from itertools import accumulate, takewhile
from typing import NamedTuple

from site_build.pages.nodes import OBJECT, Document
from site_build.source.edits import Span, hide

DIGITS = r"\d+(?:[.,]\d+)*"
CONTEXT = 60  # Characters on each side, which tell one use of some words from another.
LETTERS = re.compile(rf"[^\W_]+|{OBJECT}")
MARKUP = re.compile(
    r"""(?P<object> (`+).+?\2 | !\[.*?\]\(.*?\) | \[\^[^\]\s]+\] )
    | \]\((?:[^()]|\([^()]*\))*\) | \]\[[^\]]*\]
    | </?[A-Za-z][\w-]*(?:\s[^<>]*)?/?> | \{:?\ ?[.\#][^{}]*\}""",
    re.VERBOSE | re.DOTALL,
)


class Phrase(NamedTuple):
    text: str
    start: int
    changed: list[int]  # Where the text has other digits than the claim quotes.
    shown: list[tuple[int, Span]]  # Where the words stand in each passage that has some.


class PhraseFinder:
    def __init__(self, text: str, document: Document) -> None:
        """`text` has its comments blanked."""
        self._text, self._document = text, document
        self._texts = [passage.text for passage in document.passages]
        self._starts = [0, *accumulate(len(text) + 1 for text in self._texts)]

    @cached_property
    def _prose(self) -> str:
        return hide(self._text, [*self._document.formulas, *self._document.references], OBJECT)

    @cached_property
    def _page(self) -> "Letters":
        return Letters("\n".join(self._texts))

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
            return Phrase(phrase, first, [], self._shown(Span(first, last), start, end))
        quoted = re.findall(DIGITS, phrase)

        def changed(match: re.Match[str]) -> list[int]:
            return [match.start(n) for n, digits in enumerate(quoted, 1) if match[n] != digits]

        matches = list(_pattern(phrase).finditer(text, start, end)) if phrase else []
        if found := min(reversed(matches), key=lambda match: len(changed(match)), default=None):
            shown = self._shown(Span(*found.span()), start, end)
            return Phrase(phrase, found.start(), changed(found), shown)
        return None

    def _shown(self, typed: Span, start: int, end: int) -> list[tuple[int, Span]]:
        """Where the page shows the words. `start` and `end` bound their paragraph."""
        plain = MARKUP.sub(_blanked, self._prose[start:end])
        first, last = typed.start - start, typed.end - start
        before, words, after = map(_as_shown, (plain[:first], plain[first:last], plain[last:]))
        page = self._page.text

        def misfit(span: Span) -> tuple[int, int]:
            earlier = page[max(span.start - CONTEXT, 0) : span.start]
            alike = _alike(before[-CONTEXT:][::-1], earlier[::-1])
            alike += _alike(after[:CONTEXT], page[span.end : span.end + CONTEXT])
            number, part = next(self._parts(span))
            return -alike, abs(self._document.passages[number].offset(part.start) - typed.start)

        spans = self._page.find(words)
        if not spans:
            # An extension may show a word in its own way, such as an emoji. The ends will do.
            opening, *_, closing = words.split() * 2 or ["", ""]
            pairs = ((a, b) for a in self._page.find(opening) for b in self._page.find(closing))
            spans = [Span(a.start, b.end) for a, b in pairs if 0 < b.end - a.start <= len(words)]
        return list(self._parts(min(spans, key=misfit))) if spans else []

    def _parts(self, span: Span) -> Iterator[tuple[int, Span]]:
        """A stretch of the whole page's text, by passage."""
        first, last = (bisect_right(self._starts, at) - 1 for at in (span.start, span.end - 1))
        for number in range(first, last + 1):
            at, length = self._starts[number], len(self._texts[number])
            yield number, Span(max(span.start - at, 0), min(span.end - at, length))


class Letters:
    """A text in which words are found by their letters, which markup and typography leave alone."""

    def __init__(self, text: str) -> None:
        self.text = text
        runs = list(LETTERS.finditer(text))
        self._letters = "".join(run[0] for run in runs)
        self._offsets = [run.start() for run in runs]
        self._counts = [0, *accumulate(len(run[0]) for run in runs)]

    def find(self, words: str) -> list[Span]:
        """Each place, with any sign or stop that the words have at their ends."""
        wanted, text, edges = _letters(words), self.text, LETTERS.split(words)
        spans, at = [], -1
        while wanted and (at := self._letters.find(wanted, at + 1)) >= 0:
            start, end = self._offset(at), self._offset(at + len(wanted) - 1) + 1
            start -= len(edges[0]) if text.endswith(edges[0], 0, start) else 0
            end += len(edges[-1]) if text.startswith(edges[-1], end) else 0
            spans.append(Span(start, end))
        return spans

    def _offset(self, letter: int) -> int:
        run = bisect_right(self._counts, letter) - 1
        return self._offsets[run] + letter - self._counts[run]


def _letters(text: str) -> str:
    return "".join(LETTERS.findall(text))


def _alike(one: str, other: str) -> int:
    """With how many of the same letters two texts start."""
    pairs = zip(_letters(one), _letters(other), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _as_shown(blanked: str) -> str:
    return re.sub(f"{OBJECT}+", OBJECT, unescape(blanked).replace("\0", ""))


def _blanked(markup: re.Match[str]) -> str:
    """At the same length, so that offsets hold."""
    return (OBJECT if markup["object"] else "\0") * len(markup[0])


def _pattern(phrase: str) -> re.Pattern[str]:
    """Any digits match, since a numeral with a check of its own may have been updated."""
    words = map(re.escape, re.split(DIGITS, phrase))
    pattern = f"({DIGITS})".join(words).replace(r"\ ", r"[*_]*[\s>]+[*_]*")
    before = r"(?<![A-Za-z0-9])" if phrase[0].isalnum() else ""
    after = r"(?![A-Za-z0-9])" if phrase[-1].isalnum() else ""
    return re.compile(before + re.sub("['’]", "['’]", pattern) + after, re.IGNORECASE)
