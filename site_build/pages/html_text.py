"""The text that a reader sees in some HTML. The reader of pages and the audit both use it."""

import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from site_build.pages.extension import GENERATED, GENERATED_END
from site_build.pages.nodes import LINE_BREAK, OBJECT, Passage
from site_build.source.edits import line_starts

INLINE = re.compile(
    "a|abbr|autoref|b|bdi|bdo|big|cite|data|del|dfn|em|font|i|ins|mark|math|m[ino]|mrow|nobr|q|s"
    "|small|span|strike|strong|sub|sup|time|tspan|u|var|wbr"
)
VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
CODE = frozenset({"code", "kbd", "pre", "samp", "script", "style", "template", "textarea", "tt"})
# What Markdown extensions write by themselves.
MADE = frozenset(
    {"doc-object", "emojione", "filename", "footnote-backref", "footnote-ref", "gemoji", "mermaid"}
    | {"toc", "twemoji"}
)
READ_ATTRIBUTES = ("alt", "title", "aria-label")
SCRIPTS = {"sup": "^{", "sub": "_{"}


class HtmlText(NamedTuple):
    passages: list[Passage]  # Their anchors are offsets into the HTML.
    literal: str  # Code, and the attributes that nobody reads.


def read_html(html: str) -> HtmlText:
    walker = _Walker(html)
    walker.feed(html)
    walker.close()
    walker.end_passage()
    return HtmlText(walker.passages, "\n".join(walker.literal))


class _Element(NamedTuple):
    name: str
    hides: bool


class _Walker(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self.passages: list[Passage] = []
        self.literal: list[str] = []
        self._line_starts = line_starts(html)
        self._open: list[_Element] = []
        self._open_count: Counter[str] = Counter()
        self._blocks = ["p"]
        self._hidden = 0
        self._passage = Passage("p")
        self._pieces: list[str] = []
        self._length = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes = attributes.get("class", "").split()
        is_object = tag in CODE or "data-tb-slot" in attributes or not MADE.isdisjoint(classes)
        is_object = is_object or attributes.get("id", "").startswith("fnref")
        hides = is_object or "headerlink" in classes
        for name, value in attributes.items():
            if name in READ_ATTRIBUTES and not (hides or self._hidden):
                self.passages.append(Passage(f"{tag} {name}", value, True, [(0, self._offset())]))
            else:
                self.literal.append(value)
        if tag == "br":
            self._add(LINE_BREAK)
        elif is_object or tag == "img":
            self._add(OBJECT)
        elif tag in SCRIPTS:
            self._add(SCRIPTS[tag])
        elif tag == "a" and not hides:
            self._passage.links.append(self._length)
        elif not INLINE.fullmatch(tag):
            self.end_passage()
        if not VOID.fullmatch(tag):
            self._open.append(_Element(tag, hides))
            self._open_count[tag] += 1
            self._hidden += hides
            if not (hides or INLINE.fullmatch(tag)):
                self._blocks.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while self._open_count[tag]:
            name, hides = self._open[-1]
            if name in SCRIPTS and not hides:
                self._add("}")
            elif not (hides or INLINE.fullmatch(name)):
                self.end_passage()
                self._blocks.pop()
            self._open.pop()
            self._open_count[name] -= 1
            self._hidden -= hides
            if name == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._hidden:
            self.literal.append(data)
        else:
            self._add(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(unescape(f"&{name};"))

    def handle_charref(self, name: str) -> None:
        self.handle_data(unescape(f"&#{name};"))

    def handle_comment(self, data: str) -> None:
        if f"<!--{data}-->" == GENERATED:
            self._add(OBJECT)
            self._hidden += 1
        elif f"<!--{data}-->" == GENERATED_END:
            self._hidden -= 1

    def end_passage(self) -> None:
        passage = self._passage
        passage.text, passage.element = "".join(self._pieces).rstrip(), self._blocks[-1]
        passage.is_attribute = any(self._open_count[name] for name in ("svg", "option"))
        if passage.text:
            self.passages.append(passage)
        self._passage, self._pieces, self._length = Passage("p"), [], 0

    def _add(self, text: str) -> None:
        shown = text if self._length else text.lstrip()
        if shown and not self._hidden:
            self._passage.anchors.append((self._length, self._offset() + len(text) - len(shown)))
            self._pieces.append(shown)
            self._length += len(shown)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
