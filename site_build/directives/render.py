"""Turns a page into plain Markdown, with markers where finished HTML belongs."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from site_build.directives.part import Context, Part
from site_build.directives.references import figure_link
from site_build.errors import BookError
from site_build.facts.audit import audit_formula
from site_build.facts.check import CheckedPage
from site_build.facts.marks import Marks
from site_build.maths.formulas import formula_marker, typeset_marked
from site_build.maths.page import problem_in
from site_build.pages.comments import removal
from site_build.pages.directives import framing
from site_build.pages.extension import GENERATED, GENERATED_END, PREPARED, marker
from site_build.pages.nodes import Formula
from site_build.source.edits import Edit, Span, replace

# A browser may break a line between a formula and its full stop.
PUNCTUATION = re.compile(r"[.,;:?](?=\s|\Z)")
SHORT_FORMULA = 24


class PageRenderer:
    def __init__(
        self, checked: CheckedPage, marks: Marks, parts: Sequence[Part], context: Context
    ) -> None:
        self.checked, self.marks, self.parts, self.context = checked, marks, parts, context
        self.page = checked.page

    def markdown(self) -> str:
        text, document = self.page.text, self.page.document
        with self.context.maths.page(f"{self.page.book.folder}/{self.page.name}"):
            edits = [*self._directives(), *self._references()]
            edits += [edit for formula in document.formulas for edit in self._formula(formula)]
        edits += [(*dollar, "$") for dollar in document.escaped_dollars]
        edits += [removal(text, comment) for comment in document.comments if comment.is_check]
        return f"{replace(text, edits)}\n\n{PREPARED}\n"

    def _directives(self) -> Iterator[Edit]:
        for part in self.parts:
            directive = part.directive
            try:
                before, after = part.frame()
            except BookError as error:
                part.complain(str(error))
                continue
            dividers = [(s.line, part.divider(n)) for n, s in enumerate(directive.sections)]
            for line, blocks in [(directive.head, before), *dividers, (directive.foot, after)]:
                yield framing(directive, line, blocks)
            if fence := part.example_fence:
                yield framing(directive, Span(fence.start, fence.end), [])

    def _formula(self, formula: Formula) -> Iterator[Edit]:
        page, (start, end) = self.page, (formula.start, formula.end)
        if (tex := page.maths.formulas.get(start)) is None:
            return
        try:
            typeset = typeset_marked(formula, tex, self.context.maths, self.marks.in_maths[start])
            audit_formula(self.checked, formula, typeset.numbers)
        except BookError as error:
            page.complain(*problem_in(formula, str(error)))
            return
        if formula.in_attribute:
            yield start, end, marker(escape(typeset.text))
            return
        yield start, end, formula_marker(typeset, formula, self.context.assets)
        stop = PUNCTUATION.match(page.text, end)
        if stop and not formula.display and len(typeset.text) <= SHORT_FORMULA:
            yield start, start, marker('<span class="tb-unbroken">')
            yield stop.end(), stop.end(), marker("</span>")

    def _references(self) -> Iterator[Edit]:
        for reference in self.page.document.references:
            try:
                link = figure_link(reference.name, self.page, self.context)
            except BookError as error:
                self.page.complain(reference.start, str(error))
            else:
                yield (
                    reference.start,
                    reference.end,
                    marker(GENERATED) + link + marker(GENERATED_END),
                )
