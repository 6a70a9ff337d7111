"""Puts typeset maths in place of TeX."""

import re
from collections.abc import Mapping, Sequence

from site_build.errors import BookError
from site_build.maths.page import Tex, read_maths
from site_build.maths.typeset import Typeset, Typesetter
from site_build.pages.assets import Assets
from site_build.pages.delimiters import formulas_in_line
from site_build.pages.nodes import Formula
from site_build.pages.page import Page
from site_build.pages.scrolling import MORE
from site_build.source.edits import Edit, Span, replace


def typeset_marked(
    formula: Formula, tex: Tex, maths: Typesetter, marks: Sequence[tuple[Span, str]] = ()
) -> Typeset:
    """Each mark is a numeral's span in the TeX, with the attributes that it gets."""
    if not tex.text.strip():  # It only defines macros.
        return Typeset("", "", [])
    wrapped = (
        (start, end, rf"{{\htmlData{{tb={index}}}{{{tex.text[start:end]}}}}}")
        for index, ((start, end), _) in enumerate(marks)
        if start < end and not any(name.start <= start < name.end for name in tex.shown.names)
    )
    try:
        typeset = maths.typeset(replace(tex.text, wrapped), formula.display)
    except BookError:
        if not marks:
            raise
        # A few commands take no group for an argument; then the formula goes unmarked.
        return typeset_marked(formula, tex, maths)
    html = re.sub(r'data-tb="(\d+)"', lambda mark: marks[int(mark[1])][1], typeset.html)
    if tex.shown.names:
        nameless = replace(tex.text, ((*name, "{}x") for name in tex.shown.names))
        typeset = typeset._replace(numbers=maths.typeset(nameless, formula.display).numbers)
    return typeset._replace(html=html)


def formula_marker(typeset: Typeset, formula: Formula, assets: Assets) -> str:
    if not formula.display:
        return assets.inline(typeset.html, typeset.text)
    # A display can scroll sideways on a phone, so the keyboard must be able to reach it.
    html = typeset.html.replace('"katex-display"', '"katex-display" tabindex="0"', 1)
    return assets.inline(html.removesuffix("</span></span>") + f"{MORE}</span></span>")


def maths_in_line(
    text: str, macros: Mapping[str, str], maths: Typesetter, assets: Assets
) -> list[Edit]:
    """The edits that typeset one line of generated Markdown."""
    formulas = formulas_in_line(text) if "$" in text or "\\" in text else []
    read = read_maths(formulas, macros) if formulas else None
    if read and read.problems:
        raise BookError(read.problems[0].message)
    return [
        (
            f.start,
            f.end,
            formula_marker(typeset_marked(f, read.formulas[f.start], maths), f, assets),
        )
        for f in formulas
        if read
    ]


def spoken_text(page: Page, span: Span, maths: Typesetter) -> str:
    """Part of a page as one line of plain text, for an attribute."""
    document, read = page.document, page.maths.formulas
    edits = [(*dollar, "$") for dollar in document.escaped_dollars]
    edits += [(comment.start, comment.end, "") for comment in document.comments]
    edits += [
        (formula.start, formula.end, typeset_marked(formula, read[formula.start], maths).text)
        for formula in document.formulas
        if span.start <= formula.start < span.end and formula.start in read
    ]
    inside = (
        (a - span.start, b - span.start, new) for a, b, new in edits if span.start <= a < span.end
    )
    return " ".join(replace(page.text[span.start : span.end], inside).split())


def page_title(page: Page, maths: Typesetter) -> str:
    heading = next((p for p in page.document.passages if p.element == "h1"), None)
    if (given := page.source.front_matter.get("title")) or not heading:
        return str(given or page.name)
    start = page.text.rfind("\n", 0, heading.offset(0)) + 1
    line = spoken_text(page, Span(start, (page.text + "\n").index("\n", start)), maths)
    return re.sub(r"^#+ *| *\{[^{}]*\}$|</?\w[^<>]*>", "", line)
