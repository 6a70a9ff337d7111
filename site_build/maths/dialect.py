"""Rewrites what LaTeX and MathJax accept into what KaTeX does."""

from collections.abc import Iterator

from site_build.maths.tokens import Stream, Token, made, written

# These are defined before the book's own macros, which may replace them.
MACROS = {
    r"\mbox": r"\text",
    r"\require": r"\tbnothing{#1}",
    r"\idotsint": r"\int\!\cdots\!\int",
    r"\iiiint": r"\iint\!\!\iint",
    r"\upint": r"\int",
    r"\displaylines": r"\begin{gathered}#1\end{gathered}",
    r"\eqalign": r"\begin{aligned}#1\end{aligned}",
    r"\sideset": r"\mathop{{}#1}\!#3\nolimits#2",
    r"\shoveleft": "{#1}",
    r"\shoveright": "{#1}",
    r"\mspace": r"\mskip #1 ",
    r"\mathbbm": r"\mathbb",
    r"\mathds": r"\mathbb",
    r"\textsc": r"\text",
    r"\ensuremath": "{#1}",
    r"\hfill": " ",
    r"\hfil": " ",
}
NOTHING = r"\tbnothing"
ENVIRONMENTS = {
    "multline": "gather",
    "flalign": "align",
    "displaymath": "equation",
    "math": "equation",
}
# KaTeX has these for whole displays only.
INLINE_ENVIRONMENTS = {
    "align": "aligned",
    "alignat": "alignedat",
    "gather": "gathered",
    "equation": "gathered",
    "split": "aligned",
}
TEXT = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\texttt", r"\textsf", r"\textnormal")
IN_TEXT = {"_": r"\_", "^": r"\textasciicircum{}", "#": r"\#", "&": r"\&"}
SCRIPT_DIGITS = {
    glyph: (mark, digit)
    for mark, glyphs in (("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), ("_", "₀₁₂₃₄₅₆₇₈₉₋"))
    for glyph, digit in zip(glyphs, "0123456789-", strict=True)
}


def for_katex(tokens: list[Token], display: bool) -> list[Token]:
    return list(_rewritten(Stream(tokens), display))


def _rewritten(stream: Stream, display: bool) -> Iterator[Token]:
    while stream:
        token = stream.take()
        if token.text in (r"\begin", r"\end") and stream.peek() == "{":
            yield token
            name = written(stream.argument()).strip()
            yield from made(_environment(token.text, name, display), token.offset)
        elif token.text in TEXT and stream.peek() == "{":
            yield from (token, Token("{", token.offset))
            yield from _text(stream.argument())
            yield Token("}", token.offset)
        elif token.text in SCRIPT_DIGITS:
            yield from _script(token, stream)
        elif token.text == NOTHING:
            stream.argument()
        else:
            yield token


def _script(first: Token, stream: Stream) -> Iterator[Token]:
    """`x²` is `x^{2}`."""
    mark, digit = SCRIPT_DIGITS[first.text]
    yield from (*made(mark + "{", first.offset), Token(digit, first.offset))
    while SCRIPT_DIGITS.get(stream.peek(), " ")[0] == mark:
        token = stream.argument()[0]
        yield Token(SCRIPT_DIGITS[token.text][1], token.offset)
    yield Token("}", first.offset)


def _environment(command: str, name: str, display: bool) -> str:
    stem = name.removesuffix("*")
    if stem == "eqnarray":
        return "{darray}{rcl}" if command == r"\begin" else "{darray}"
    if stem in ENVIRONMENTS:
        stem = ENVIRONMENTS[stem]
        name = f"{stem}*"
    return f"{{{name if display else INLINE_ENVIRONMENTS.get(stem, name)}}}"


def _text(tokens: list[Token]) -> Iterator[Token]:
    """MathJax shows `\\text{row_sum}` as it is typed."""
    in_maths = False
    for token in tokens:
        if token.text in ("$", r"\(", r"\)"):
            in_maths = not in_maths
        if not in_maths and token.text in IN_TEXT:
            yield from made(IN_TEXT[token.text], token.offset)
        else:
            yield token
