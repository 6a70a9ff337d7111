"""Finds the words of a claim in the text above it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from html import unescape
from typing import NamedTuple

from site_build.pages.edits import Span, hide
from site_build.pages.nodes import OBJECT, Document

DIGITS = r"\d+(?:[.,]\d+)*"
PASSAGES_SEARCHED = 6
# Markup and typography leave these as they are, so words are found by them alone.
LETTER = re.compile(rf"[^\W_]|{OBJECT}")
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
        self._prose = hide(text, [*document.formulas, *document.references], OBJECT)
        passages = enumerate(document.passages)
        self._starts = sorted((p.offset(0), n) for n, p in passages if not p.is_attribute)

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
        """The nearest place that shows the words. `start` and `end` bound their paragraph."""
        plain = MARKUP.sub(_blanked, self._prose[start:end])
        words = unescape(plain[typed.start - start : typed.end - start])
        words = re.sub(f"{OBJECT}+", OBJECT, words.replace("\0", ""))
        last = bisect_right(self._starts, (typed.end,))
        numbers = [n for _, n in self._starts[max(last - PASSAGES_SEARCHED, 0) : last]]
        passages = self._document.passages
        text = "\n".join(passages[n].text for n in numbers)

        def parts(span: Span) -> Iterator[tuple[int, Span]]:
            at = 0
            for n in numbers:
                length = len(passages[n].text)
                if span.start < at + length and span.end > at:
                    yield n, Span(max(span.start - at, 0), min(span.end - at, length))
                at += length + 1

        def misfit(span: Span) -> tuple[bool, int]:
            n, part = next(parts(span))
            is_in_a_word = any(text[at - 1 : at + 1].isalpha() for at in span if 0 < at < len(text))
            return is_in_a_word, abs(passages[n].offset(part.start) - typed.start)

        spans = find_shown(words, text) or _most_of(words, text)
        return list(parts(min(spans, key=misfit))) if spans else []


def find_shown(words: str, text: str) -> list[Span]:
    """Each place where a text has the same letters, with any sign or stop at their ends."""
    wanted = "".join(LETTER.findall(words))
    letters = "".join(LETTER.findall(text))
    if not wanted or wanted not in letters:
        return []
    places = [letter.start() for letter in LETTER.finditer(text)]
    before, *_, after = LETTER.split(words)
    spans, at = [], -1
    while (at := letters.find(wanted, at + 1)) >= 0:
        start, end = places[at], places[at + len(wanted) - 1] + 1
        start -= len(before) if text.endswith(before, 0, start) else 0
        spans.append(Span(start, end + len(after) if text.startswith(after, end) else end))
    return spans


def _most_of(words: str, text: str) -> list[Span]:
    """An extension may show words in its own way, as it does an emoji."""
    _, start, size = SequenceMatcher(None, words, text, autojunk=False).find_longest_match()
    return [Span(start, start + size)] if size > len(words) / 3 else []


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
