"""Pairs each check comment of a page with the text that it covers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby

from site_build.facts.find import Numeral, Role
from site_build.facts.phrases import Phrase, PhraseFinder
from site_build.facts.survey import Survey, survey
from site_build.pages.comments import CHECK
from site_build.pages.delimiters import BLANK_LINE
from site_build.pages.nodes import OBJECT, Comment, Problem
from site_build.pages.page import Page
from site_build.source.edits import hide

MOST_SLOTS = 8
KINDS = ("numbers", "words", "claim")


@dataclass
class Check:
    """A comment, and the numerals or the words of a claim that it covers."""

    start: int
    kind: str
    source: str
    numerals: list[Numeral] = field(default_factory=list)
    phrase: Phrase | None = None
    is_inline: bool = False


@dataclass
class PageQuotes:
    survey: Survey
    checks: list[Check]
    unmarked: list[Numeral]  # Those that count, and that no comment covers.
    blocks: list[int]  # Where each stretch between blank lines starts.
    problems: list[Problem]


def read_quotes(page: Page) -> PageQuotes:
    """The checks of a page. Whatever is wrong with them is added to its faults."""
    quotes = page.cached("quotes", lambda: _Reader(page).quotes())
    page.report([*quotes.survey.problems, *quotes.problems])
    if page.check == "all":
        page.report(list(_unchecked(page, quotes)))
    return quotes


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page, self.survey, document = page, survey(page), page.document
        self.problems: list[Problem] = []
        self.uncommented = hide(page.text, document.comments)
        prose = hide(page.text, [*document.fences, *document.comments, *document.formulas], OBJECT)
        self.blocks = [0, *(blank.end() for blank in BLANK_LINE.finditer(prose))]
        self.numerals = [n for n in self.survey.numerals if n.role is not Role.NAME]
        self.phrases = PhraseFinder(self.uncommented, document)

    def quotes(self) -> PageQuotes:
        comments = self.page.document.comments
        found = [(c, CHECK.fullmatch(self.page.text, c.start, c.end)) for c in comments]
        checks = [self._inline(c, check) for c, check in found if check and check["inline"]]
        taken = {numeral for check in checks if check for numeral in check.numerals}
        covered_to = {"numbers": 0, "words": 0}
        for comment, check in found:
            if check is None:
                self._refuse_near_miss(comment)
            elif check["phrase"]:
                checks.append(self._claim(comment, check))
            elif not check["inline"]:
                kind = check["kind"].lower()
                start = max(self._block_start(comment), covered_to[kind])
                covered_to[kind] = comment.start
                every = self.numerals if kind == "numbers" else self.survey.words
                numerals = [n for n in _between(every, start, comment.start) if n not in taken]
                checks.append(Check(comment.start, kind, _source(check), numerals))
        kept = sorted(filter(None, checks), key=lambda check: check.start)
        covered = {numeral for check in kept for numeral in check.numerals}
        unmarked = [n for n in self.numerals if n.role is Role.COUNTED and n not in covered]
        return PageQuotes(self.survey, kept, unmarked, self.blocks, self.problems)

    def _inline(self, comment: Comment, check: re.Match[str]) -> Check | None:
        """It binds to the last numeral before it on its line, or to a number word just before."""
        last = self._last_text(comment)
        start = self.uncommented.rfind("\n", 0, last) + 1
        if self.uncommented[start : last + 1].strip(" \t>") in ("$$", r"\]"):
            start = self._block_start(comment)
        numerals = _between(self.numerals, start, comment.start)
        plain = [n for n in numerals if n.role is not Role.EXPONENT] or numerals
        words = _between(self.survey.words, start, comment.start)[-1:]
        near = [word for word in words if word.start + len(word.text) + 3 > last]
        if bound := sorted([*plain[-1:], *near], key=lambda numeral: numeral.start)[-1:]:
            return Check(comment.start, "numbers", _source(check), bound, is_inline=True)
        self._complain(comment, "`<!-- = ... -->` must follow a numeral, on the same line")
        return None

    def _claim(self, comment: Comment, check: re.Match[str]) -> Check | None:
        words = " ".join(check["phrase"].split())
        if phrase := self.phrases.find(words, self._block_start(comment), comment.start):
            return Check(comment.start, "claim", _source(check), phrase=phrase)
        self._complain(comment, f'the text above does not say "{words}"')
        return None

    def _refuse_near_miss(self, comment: Comment) -> None:
        """A mistyped check must not pass as an ordinary comment."""
        text = self.page.text[comment.start : comment.end]
        opening = re.match(r"""<!--+\s*(\w+(?=\s*[:"“'])|(?:numbers|words|claim)\b)""", text)
        if (
            opening
            and self.page.check != "none"
            and get_close_matches(opening[1].lower(), KINDS, cutoff=0.75)
        ):
            forms = '`numbers: ...`, `words: ...`, `= ...` or `claim "the words": ...`'
            self._complain(comment, f"a check comment starts with {forms}")

    def _block_start(self, comment: Comment) -> int:
        return self.blocks[bisect_right(self.blocks, self._last_text(comment)) - 1]

    def _last_text(self, comment: Comment) -> int:
        """The offset of the last text before a comment. A closing `:::` is not text."""
        end, text = comment.start, self.uncommented
        while end > 0 and (text[end - 1].isspace() or text[end - 1] in ":>"):
            end -= 1
        return end - 1 if end else 0

    def _complain(self, comment: Comment, message: str) -> None:
        self.problems.append(Problem(comment.start, message))


def _source(check: re.Match[str]) -> str:
    source = check["source"].rstrip("-").strip()
    return re.sub(r"\n(?:[ \t]*> )+", "\n", source) if _is_quoted(check) else source


def _is_quoted(check: re.Match[str]) -> bool:
    line_start = check.string.rfind("\n", 0, check.start()) + 1
    return "\n" in check[0] and check.string[line_start : check.start()].lstrip().startswith(">")


def _between(numerals: Sequence[Numeral], start: int, end: int) -> Sequence[Numeral]:
    first, last = (bisect_left(numerals, at, key=lambda n: n.start) for at in (start, end))
    return numerals[first:last]


def _unchecked(page: Page, quotes: PageQuotes) -> Iterator[Problem]:
    blocks = quotes.blocks
    for block, group in groupby(quotes.unmarked, lambda n: bisect_right(blocks, n.start)):
        members = list(group)
        last_line = page.line(blocks[block] - 1 if block < len(blocks) else len(page.text.rstrip()))
        slots = ", ".join(f"<expression for {numeral.text}>" for numeral in members)
        if len(members) > MOST_SLOTS:
            slots = f"<a list or an array of these {len(members)} values>"
        advice = (
            f"after line {last_line}, add <!-- numbers: {slots} -->, "
            'with exempt("the reason") for any that is not a result, or match it under `ignore`'
        )
        for _, on_line in groupby(members, lambda numeral: page.source.origin(numeral.start)):
            numerals = list(on_line)
            texts = ", ".join(numeral.text for numeral in numerals)
            verb = "is" if len(numerals) == 1 else "are"
            yield Problem(numerals[0].start, f"{texts} {verb} not checked: {advice}")
            advice = f"see line {page.line(members[0].start)}"
