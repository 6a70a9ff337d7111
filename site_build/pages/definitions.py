"""Finds the terms that a page's HTML defines, for the search."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from site_build.pages.html_text import VOID
from site_build.source.edits import line_starts

# How surely some bold text is a definition, the surest first.
DECLARED, INTRODUCED, LOWER_CASE, CAPITALISED = range(4)
TERM_TAGS = ("strong", "b", "dfn", "dt")
BLOCKS = ("p", "li", "dl", "figcaption", "blockquote")
PASSED_OVER = ("table", "summary", "pre", "script", "style", "svg")
TERM = re.compile(r"[^\W\d_][\w'’–-]*(?: [\w'’–-]+){0,3}")
THEOREM = re.compile(r"(?:The )?(.+ (?:theorem|lemma|law|rule|principle))[.:]", re.IGNORECASE)
INTRODUCES = re.compile(r"\b(?:called|named|termed|known as|is|are)\s+(?:(?:an?|the)\s+)?$")
ARTICLE = re.compile(r"\b(?:an?|the)\s+$", re.IGNORECASE)
EXPLAINS = re.compile(r"\s*(?::|(?:is|are|means|refers)\b)")


class Definition(NamedTuple):
    term: str
    text: str  # The paragraph that it stands in.
    doubt: int
    offset: int  # Where its opening tag starts.


def find_definitions(html: str) -> list[Definition]:
    finder = _Finder(html)
    finder.feed(html)
    finder.close()
    return sorted(finder.found, key=lambda definition: definition.offset)


class _Element(NamedTuple):
    name: str
    start: int  # In the text.
    offset: int  # In the HTML.
    hides: bool
    terms: list[tuple["_Element", int]]  # Those in a block, each with its end in the text.


class _Finder(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[Definition] = []
        self._line_starts = line_starts(html)
        self._open: list[_Element] = []
        self._text = ""
        self._in_excluded_section = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, (line, column) = dict(attrs), self.getpos()
        is_excluded = "data-search-exclude" in attributes
        if re.fullmatch("h[1-6]", tag):
            self._in_excluded_section = is_excluded
        if not VOID.fullmatch(tag):
            hides = is_excluded or tag in PASSED_OVER or attributes.get("class") == "tb-fold"
            offset = self._line_starts[line - 1] + column
            self._open.append(_Element(tag, len(self._text), offset, hides, []))

    def handle_endtag(self, tag: str) -> None:
        while any(element.name == tag for element in self._open):
            element = self._open.pop()
            blocks = [outer for outer in self._open if outer.name in BLOCKS]
            if element.name in TERM_TAGS and blocks:
                blocks[-1].terms.append((element, len(self._text)))
            for term, end in element.terms:
                self._consider(element, term, end)
            if element.name == tag:
                break

    def handle_data(self, data: str) -> None:
        if not (self._in_excluded_section or any(element.hides for element in self._open)):
            self._text += data

    def _consider(self, block: _Element, element: _Element, end: int) -> None:
        text, start = self._text, element.start
        before, term, after = text[block.start : start], text[start:end], text[end:]
        term = " ".join(term.split())
        theorem = THEOREM.fullmatch(term)
        term = theorem[1] if theorem else term.removesuffix(":")
        if not TERM.fullmatch(term):
            return
        is_noun = ARTICLE.search(before) and (term[0].islower() or " " in term)
        if element.name in ("dfn", "dt"):
            doubt = DECLARED
        elif theorem or is_noun or INTRODUCES.search(before) or EXPLAINS.match(after):
            doubt = INTRODUCED
        else:  # A capital most often marks the name of a control.
            doubt = CAPITALISED if term[0].isupper() else LOWER_CASE
        paragraph = text[start if element.name == "dt" else block.start :]
        self.found.append(Definition(term, " ".join(paragraph.split()), doubt, element.offset))
