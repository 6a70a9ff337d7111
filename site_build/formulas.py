"""Puts typeset maths in place of TeX."""

import re
from collections.abc import Sequence

from site_build.assets import Assets
from site_build.errors import BookError
from site_build.facts.find import tex_range
from site_build.maths import Typeset, Typesetter
from site_build.pages.scan import Span, replace, scan

MATHS = ("inline", "display")


def typeset_span(
    text: str, formula: Span, maths: Typesetter, marks: Sequence[tuple[Span, str]] = ()
) -> Typeset:
    """One formula of a text. Each mark is a numeral in it, with the attributes that it gets."""
    start, end = tex_range(text, formula)
    quoted = text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">")

    def typeset(tex: str) -> Typeset:
        return maths.typeset(
            re.sub(r"\n[ \t>]*", "\n", tex) if quoted else tex, formula.kind == "display"
        )

    tex = text[start:end]
    wrapped = (
        (a - start, b - start, rf"{{\htmlData{{tb={index}}}{{{text[a:b]}}}}}")
        for index, ((a, b, _), _) in enumerate(marks)
    )
    try:
        html, spoken = typeset(replace(tex, wrapped))
    except BookError as error:
        # A few commands take no group for an argument; then the formula goes unmarked.
        if marks:
            return typeset_span(text, formula, maths)
        raise BookError(f"in the maths {' '.join(tex.split())[:80]}: {error}") from None
    return Typeset(re.sub(r'data-tb="(\d+)"', lambda m: marks[int(m[1])][1], html), spoken)


def formula_marker(typeset: Typeset, formula: Span, assets: Assets) -> str:
    if formula.kind == "inline":
        return assets.inline(typeset.html, typeset.text)
    # A display can scroll sideways on a phone, so the keyboard must be able to reach it.
    return assets.inline(typeset.html.replace('"katex-display"', '"katex-display" tabindex="0"', 1))


def with_maths(text: str, maths: Typesetter, assets: Assets) -> str:
    """Generated Markdown, with its maths typeset."""
    spans = (span for span in scan(text) if span.kind in MATHS)
    return replace(
        text, ((*s[:2], formula_marker(typeset_span(text, s, maths), s, assets)) for s in spans)
    )


def spoken_text(text: str, maths: Typesetter) -> str:
    """One line of plain text, for an attribute."""
    spans = (span for span in scan(text) if span.kind in MATHS)
    plain = replace(text, ((*span[:2], typeset_span(text, span, maths).text) for span in spans))
    return " ".join(plain.replace("\\$", "$").split())
