"""Rewrites what LaTeX and MathJax accept into what KaTeX does."""

import re
from collections.abc import Iterator

from site_build.kit.reading import LOWERED, RAISED
from site_build.maths import symbols
from site_build.maths.tokens import Stream, Token, made, written

# These are defined before the book's own macros, which may replace them.
MACROS = {
    r"\mbox": r"\text",
    r"\*": "*",
    r"\require": r"\tbnothing{#1}",
    r"\idotsint": r"\int\!\cdots\!\int",
    r"\iiiint": r"\iint\!\!\iint",
    r"\upint": r"\int",
    r"\displaylines": r"\begin{gathered}#1\end{gathered}",
    r"\eqalign": r"\begin{aligned}#1\end{aligned}",
    r"\sideset": r"\mathop{{}#1}\!\mathop{#3}\nolimits#2",
    r"\matrix": r"\begin{matrix}#1\end{matrix}",
    r"\pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    r"\cases": r"\begin{cases}#1\end{cases}",
    r"\cancelto": r"\cancel{#2}^{#1}",
    r"\overparen": r"\overgroup",
    r"\hdots": r"\dots",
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
ARGUMENTS = {
    **dict.fromkeys(symbols.FUNCTIONS, 0),
    r"\operatorname": 1,
    **dict.fromkeys(
        (*symbols.ACCENTS, *symbols.FONTS, *TEXT, r"\mathrm", r"\sqrt", r"\underline"), 1
    ),
    **dict.fromkeys((*symbols.FRACTIONS, *symbols.TWO_PARTS), 2),
}
SCRIPT_DIGITS = {
    glyph: (mark, digit)
    for mark, glyphs in (("^", RAISED), ("_", "₀₁₂₃₄₅₆₇₈₉₋"))
    for glyph, digit in zip(glyphs, LOWERED, strict=True)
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
            if (token.text, name) == (r"\begin", "array") and stream.peek() == "{":
                yield from made(f"{{{_columns(written(stream.argument()))}}}", token.offset)
        elif token.text in TEXT and stream.peek() == "{":
            yield from (token, Token("{", token.offset))
            yield from _text(stream.argument())
            yield Token("}", token.offset)
        elif token.text in SCRIPT_DIGITS:
            yield from _script(token, stream)
        elif token.text == NOTHING:
            stream.argument()
        elif token.text == r"\bbox":
            stream.optional()
        elif (token.text in "^_" or ARGUMENTS.get(token.text) == 1) and stream.peek() in ARGUMENTS:
            yield token
            stream.put_back([Token("{", token.offset), *_command(stream), Token("}", token.offset)])
        else:
            yield token


def _command(stream: Stream) -> Iterator[Token]:
    """A command with its arguments. KaTeX wants `x_\\vec p` to be `x_{\\vec p}`."""
    wanted = 1
    while wanted and stream.peek() not in ("", "}"):
        is_group, tokens = stream.peek() == "{", stream.argument()
        wanted -= 1
        if is_group:
            yield from (Token("{", 0), *tokens, Token("}", 0))
        else:
            yield from tokens
            wanted += ARGUMENTS.get(tokens[0].text, 0)
            if tokens[0].text == r"\sqrt" and (degree := stream.optional()):
                yield from (Token("[", 0), *degree, Token("]", 0))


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


def _columns(spec: str) -> str:
    """KaTeX knows `l`, `c`, `r` and rules, but not `*{3}{c}`, `@{}` or `p{2cm}`."""
    spec = re.sub(
        r"\*\s*\{(\d\d?)\}\s*(?:\{([^{}]*)\}|(\w))",
        lambda m: (m[2] or m[3] or "") * int(m[1]),
        spec,
    )
    spec = re.sub(r"[@!<>]\{[^{}]*\}", "", re.sub(r"[pmb]\{[^{}]*\}", "l", spec))
    return re.sub(r"[^lcr|:]", "", spec) or "c"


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
