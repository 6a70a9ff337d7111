"""Turns a page into plain Markdown, with markers where finished HTML belongs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from site_build.directives.base import Part, Workshop
from site_build.directives.figure import REFERENCE, figure_link
from site_build.errors import BookError
from site_build.extension import marker
from site_build.facts.check import CheckedPage
from site_build.facts.find import attribute_spans
from site_build.facts.marks import checked_line, mark_attributes
from site_build.facts.quotes import is_check
from site_build.formulas import MATHS, formula_marker, typeset_span
from site_build.kit.html import Html, tag
from site_build.pages.page import Page
from site_build.pages.scan import Span, replace

Edit = tuple[int, int, str]
# A browser may break a line between a formula and its full stop.
PUNCTUATION = re.compile(r"[.,;:?]")
SHORT_FORMULA = 24
TITLE = re.compile(r"^(?:#(?!#).*|\S.*\n=+[ \t]*)$", re.MULTILINE)


class PageRenderer:
    def __init__(self, checked: CheckedPage, parts: Sequence[Part], workshop: Workshop) -> None:
        self.checked, self.parts, self.workshop = checked, parts, workshop
        self.page: Page = checked.page
        self.attributes = attribute_spans(self.page)
        found = ((place, mark_attributes(verdict)) for place, verdict in checked.findings)
        self.marks = sorted((place, marks) for place, marks in found if marks and place.kind)

    def markdown(self) -> str:
        with self.workshop.maths.page(self.page.name):
            edits = [*self._directives(), *self._formulas(), *self._references()]
        edits += [*self._comments(), *self._prose_marks(), *self._heading()]
        return replace(self.page.text, sorted(edits, key=lambda e: (e[0], e[0] != e[1], -e[1])))

    def _directives(self) -> Iterator[Edit]:
        for part in self.parts:
            directive = part.directive
            try:
                before, after = part.frame()
            except BookError as error:
                part.complain(str(error))
                continue
            dividers = [(span, part.divider(n)) for n, span in enumerate(directive.sections)]
            for span, blocks in [(directive.head, before), *dividers, (directive.foot, after)]:
                text = "\n\n" + "\n\n".join(blocks)
                yield span.start, span.end, text.replace("\n", f"\n{directive.indent}") + "\n"

    def _formulas(self) -> Iterator[Edit]:
        page, workshop = self.page, self.workshop
        in_maths = [mark for mark in self.marks if mark[0].kind == "maths"]
        starts = [place.start for place, _ in in_maths]
        for formula in page.of_kind(*MATHS):
            marks = in_maths[bisect_left(starts, formula.start) : bisect_left(starts, formula.end)]
            try:
                typeset = typeset_span(page.text, formula, workshop.maths, marks)
            except BookError as error:
                page.complain(formula.start, str(error))
                continue
            if _around(formula.start, self.attributes):
                yield formula.start, formula.end, typeset.text.replace('"', "″")
                continue
            yield formula.start, formula.end, formula_marker(typeset, formula, workshop.assets)
            stop = PUNCTUATION.match(page.text, formula.end)
            if stop and formula.kind == "inline" and len(typeset.text) <= SHORT_FORMULA:
                yield formula.start, formula.start, marker('<span class="tb-unbroken">')
                yield stop.end(), stop.end(), marker("</span>")
        for dollar in page.of_kind("dollar"):
            yield dollar.start, dollar.end, "$"

    def _references(self) -> Iterator[Edit]:
        for reference in REFERENCE.finditer(self.page.prose):
            try:
                yield *reference.span(), figure_link(reference[1], self.page, self.workshop)
            except BookError as error:
                self.page.complain(reference.start(), str(error))

    def _comments(self) -> Iterator[Edit]:
        """Removes check comments, with their line if nothing else is on it."""
        text = self.page.text
        for start, end, _ in self.page.of_kind("comment"):
            if is_check(text[start:end]):
                line_start = start - self.page.column(start)
                after = re.compile(r"[ \t]*(?=\n|\Z)").match(text, end)
                if after and line_start and not text[line_start:start].strip(" \t>"):
                    yield line_start - 1, after.end(), ""
                else:
                    yield start, end, ""

    def _prose_marks(self) -> Iterator[Edit]:
        for (start, end, kind), attributes in self.marks:
            if kind == "maths" or _around(start, self.attributes):
                continue
            if kind == "claim":
                # A phrase may cross any markup, so its mark follows it and does not wrap it.
                inside = _around(end - 1, self.page.spans)
                inside = inside or _around(end - 1, self.attributes)
                end = inside.end if inside else end
                html = f'<span class="tb-claim" {attributes}></span>'
                yield end, end, self.workshop.assets.inline(html)
            else:
                yield start, end, marker(f"<span {attributes}>{self.page.text[start:end]}</span>")

    def _heading(self) -> Iterator[Edit]:
        """Under the title: the count of checks or, in a draft, the faults."""
        page = self.page
        note: Html | None = checked_line(self.checked)
        if page.faults:
            items = (tag("li", f"Line {f.line}: {f.message}") for f in sorted(set(page.faults)))
            note = tag(
                "div",
                tag("strong", "This page will not build"),
                tag("ul", items),
                class_="tb-faults",
            )
        if note:
            title = TITLE.search(page.prose)
            end = (
                title.end()
                if title
                else max((span.end for span in page.of_kind("front")), default=0)
            )
            yield end, end, f"\n\n{self.workshop.assets.block(note)}\n\n"


def _around(offset: int, spans: Sequence[Span]) -> Span | None:
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None
