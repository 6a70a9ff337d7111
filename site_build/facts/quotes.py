"""Pairs each check comment of a page with the text that it covers."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby

from site_build.facts.find import find_numerals, find_words, readable_text, said_at
from site_build.facts.verdict import Quote
from site_build.pages.page import Page
from site_build.pages.scan import Span, replace

KINDS = ("numbers", "words", "claim")
CHECK = re.compile(
    r"""<!--+\s*(?: (?P<kind>numbers|words) | claim\s*["“](?P<phrase>.+?)["”] )\s*:
    (?P<source>.*)-->""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
BLANK_LINE = re.compile(r"\n[ \t>]*(?=\n)")
INCLUDE = re.compile(r"^[ \t]*-+8<-+", re.MULTILINE)


@dataclass
class PageQuotes:
    """`places[i][j]` is where `quotes[i].said[j]` stands in the page."""

    page: Page
    quotes: list[Quote]
    places: list[list[Span]]
    unaccounted: list[Span]


def read_quotes(page: Page) -> PageQuotes:
    """The checks of a page. Numerals that none covers are added to the page's faults."""
    comments = page.of_kind("comment")
    checks = [(span, check) for span in comments if (check := _read_check(page, span))]
    found = PageQuotes(page, [], [], [])
    if not checks and not page.checked:
        return found
    readable = readable_text(page)
    numerals = find_numerals(page, readable)
    uncommented = replace(page.text, ((a, b, " " * (b - a)) for a, b, _ in comments))
    blocks = [0, *(blank.end() for blank in BLANK_LINE.finditer(page.prose))]
    covered_to = {"numbers": 0, "words": 0}
    for span, check in checks:
        kind = (check["kind"] or "claim").lower()
        start = blocks[bisect_right(blocks, _last_text(uncommented, span.start)) - 1]
        if kind == "claim":
            phrase = " ".join(check["phrase"].split())
            places = _find_phrase(uncommented, phrase, start, span.start)
            if not places:
                page.complain(span.start, f'the text above does not say "{phrase}"')
                continue
            said = [(page.line(places[0].start), phrase)]
        else:
            start, covered_to[kind] = max(start, covered_to[kind]), span.start
            if kind == "words":
                places = find_words(readable, start, span.start)
            else:
                places = numerals[bisect_left(numerals, (start,)) : bisect_left(numerals, span)]
            said = [(page.line(place.start), said_at(page.text, place)) for place in places]
        source = check["source"].rstrip("-").strip()
        found.quotes.append(Quote(page.file, page.line(span.start), kind, source, said))
        found.places.append(places)
    if page.checked:
        covered = {place for places in found.places for place in places}
        found.unaccounted = [numeral for numeral in numerals if numeral not in covered]
        _report_unaccounted(page, found.unaccounted, blocks)
    return found


def is_check(comment: str) -> bool:
    return CHECK.fullmatch(comment) is not None


def _read_check(page: Page, span: Span) -> re.Match[str] | None:
    comment = page.text[span.start : span.end]
    check = CHECK.fullmatch(comment)
    if check or not page.checked:
        return check
    # A mistyped check must not pass as an ordinary comment.
    opening = re.match(r"""<!--+\s*(\w+(?=\s*[:"“'])|(?:numbers|words|claim)\b)""", comment)
    near = opening and get_close_matches(opening[1].lower(), KINDS, cutoff=0.75)
    if near:
        forms = '`numbers: ...`, `words: ...` or `claim "the words": ...`'
        page.complain(span.start, f"a check comment starts with {forms}")
    return None


def _last_text(uncommented: str, end: int) -> int:
    """The offset of the last text before a comment. A closing `:::` is not text."""
    while end > 0 and (uncommented[end - 1].isspace() or uncommented[end - 1] == ":"):
        end -= 1
    return end - 1 if end else 0


def _find_phrase(text: str, phrase: str, start: int, end: int) -> list[Span]:
    # Most phrases stand as quoted, and compiling a pattern for each would slow every build.
    first = text[start:end].replace("\n", " ").rfind(phrase) + start
    last = first + len(phrase)
    if phrase and first >= start and not (text[first - 1 : first] + text[last]).strip(" \n*.,;:"):
        return [Span(first, last, "claim")]
    # Numerals have checks of their own, and a claim must survive their being updated.
    pieces = re.split(r"\d+(?:[.,]\d+)*", phrase)
    pattern = r"\d+(?:[.,]\d+)*".join(map(re.escape, pieces)).replace(r"\ ", r"[*_]*[\s>]+[*_]*")
    pattern = re.sub("['’]", "['’]", pattern)
    edges = (r"(?<![^\W_])" * phrase[:1].isalnum(), r"(?![^\W_])" * phrase[-1:].isalnum())
    matches = list(re.compile(pattern.join(edges), re.IGNORECASE).finditer(text, start, end))
    return [Span(*match.span(), "claim") for match in matches[-1:] if phrase]


def _report_unaccounted(page: Page, numerals: list[Span], blocks: list[int]) -> None:
    for block, group in groupby(numerals, lambda numeral: bisect_right(blocks, numeral.start)):
        members = list(group)
        last_line = page.line(blocks[block] - 1 if block < len(blocks) else len(page.text.rstrip()))
        slots = ", ".join(f"<expression for {page.text[a:b]}>" for a, b, _ in members)
        advice = (
            f"after line {last_line}, add <!-- numbers: {slots} -->, "
            'with exempt("the reason") for any that is not a result'
        )
        for _, on_line in groupby(members, lambda numeral: page.line(numeral.start)):
            spans = list(on_line)
            texts = ", ".join(page.text[a:b] for a, b, _ in spans)
            verb = "is" if len(spans) == 1 else "are"
            page.complain(spans[0].start, f"{texts} {verb} not checked: {advice}")
            advice = f"see line {page.line(members[0].start)}"
    for include in INCLUDE.finditer(page.prose):
        page.complain(include.start(), "included text cannot be checked: write it in this page")
