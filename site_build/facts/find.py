"""Finds the numerals of a page, and passes over the digits that are only structure."""

import re
from collections.abc import Iterator

from site_build.kit.reading import NUMERAL, RAISED, SCALE, SIGN, WORDS
from site_build.pages.page import Page
from site_build.pages.scan import FILLER, Span, hide

STRUCTURE = re.compile(
    r"""
      \]\([ ]*(?:<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))*)  # a link's target
    | \[\^[^\]\n]+\]                                   # a footnote's label
    | ^[ ]{0,3}\[[^\]\n]+\]:[ ]*\S+(?=[ ]*(?:["'(]|$))                    # a link's definition
    | \b(?:https?://|mailto:|www\.)[^\s<>)]+
    | \{[: ]*(?:[#.][A-Za-z]|[A-Za-z-]+=)[^}\n]*\}     # an attribute list
    | &\#\w+; | @fig:[\w.-]+ | (?<!\w):[a-z][\w+-]*: | \+\+[\w+-]+\+\+ | -8<-
    """,
    re.VERBOSE | re.MULTILINE,
)
TAG = re.compile(
    r"""</?(?!sup>)[A-Za-z][\w-]*(?:\s+[A-Za-z][\w:-]*(?:=(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*\s*/?>"""
)
LIST_ITEM = re.compile(r"^[ \t>]*(?:(?:[-*+]|\d+\.)[ \t]+)+", re.MULTILINE)
READ_ATTRIBUTE = re.compile(r"""\b(?:alt|title|aria-label)=("[^"]*"|'[^']*')""")
# Text that ends up in an attribute, where a highlight cannot go.
IN_ATTRIBUTE = re.compile(
    r"""!\[[^\]]*\]|\]\(\S+\s+"[^"]*"\)|^[ ]{0,3}\*?\[[^\]^]+\]:.*|<svg\b[\s\S]*?</svg>""",
    re.MULTILINE,
)
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
TEX_STRUCTURE = re.compile(
    rf"""
      (?P<label>\\(?:under|over)brace\s*{GROUP}\s*[_^])
    | \\(?:series|(?:text)?color|colorbox|tag|hspace|[hv]?phantom|raisebox)\*?\s*{GROUP}
    | \\begin\{{(?:align(?:ed)?at\*?|array)\}}{GROUP} | \\rule{GROUP}{GROUP}
    | \\\\\[[^\]]*\] | \\m?(?:kern|skip)\s*-?[\d.]+ | \\sqrt\[\d\] | \\_
    | _\s*(?:{GROUP}|\d)
    # An exponent on a symbol is an index, unless it holds a number of several digits.
    | (?<![\d.])\^\s*(?:(?!\{{[^{{}}]*\d[\d.]){GROUP}|\d)
    """,
    re.VERBOSE,
)
# In maths, a sign after one of these belongs to the number. Elsewhere it is an operator.
BEFORE_SIGN = re.compile(
    r"(?:^|[=<>(\[{,;:&+*/^−-]|\\\\|\\(?:times|cdot|approx|[lg]eq?|neq?|to|in|q?quad|div|pm|mid"
    r"|(?:left|right|Right)arrow|gets|sim|equiv|langle|l[vV]ert))(?:\s|\\[,;! ]|~)*$"
)
BEFORE_HYPHEN = re.compile(r"(?:[^\W_]|[%)\]-]|\+/)\Z")
# Digits that are found, so that they need a mark, but that have no single reading.
UNREADABLE = re.compile(r"\d+(?:\.\d+){2,}|[^\D0-9]+")
CANDIDATE = re.compile(rf"{SIGN}|[\\.\d½⅓⅔¼¾⅕⅙⅛]")
EXPONENT = re.compile(rf"[{RAISED}]+")
# What belongs to a numeral although markup, or the other end of a range, stands between.
OUTER_SIGN = re.compile(rf"(?:^|[\s(\[])({SIGN})[*_$]+\Z")
OUTER_SCALE = re.compile(rf"[*_$]+({SCALE})|[-–]\d[\d.]*({SCALE})")
NAME_END = re.compile(r"(?:[^\W\d_]_?|[^\W\d_][\d_]*\d_)\Z")
WORD = re.compile(rf"(?<!\w){WORDS.pattern}(?:{SCALE})?", re.IGNORECASE)


def readable_text(page: Page) -> str:
    """The page with everything hidden that a reader does not see as prose."""
    heads = []
    for directive in page.directives:
        alt = directive.option_spans.get("alt", Span(directive.head.end, directive.head.end))
        heads += [Span(directive.head.start, alt.start), Span(alt.end, directive.head.end)]
    text = TAG.sub(_hide_tag, hide(page.prose, heads))
    labels = (Span(*label.span()) for label in _labels(text, r"(?<=\])\["))
    text = hide(text, sorted([*labels, *_list_numbers(text)]))
    return STRUCTURE.sub(lambda found: FILLER * len(found[0]), text)


def find_numerals(page: Page, readable: str) -> list[Span]:
    """Each numeral, of the kind `prose`, `maths` or `attribute`."""
    found = list(_numerals(readable, maths=False))
    for formula in page.of_kind("inline", "display"):
        start, end = tex_range(page.text, formula)
        tex = TEX_STRUCTURE.sub(_hide_tex, page.text[start:end])
        found += [Span(start + a, start + b, "maths") for a, b, _ in _numerals(tex, maths=True)]
    return sorted(found)


def find_words(readable: str, start: int, end: int) -> list[Span]:
    return [Span(*word.span(), "prose") for word in WORD.finditer(readable, start, end)]


def surroundings(text: str, place: Span) -> tuple[str, str]:
    """The sign of `-**5**`, and the per cent sign of `$25$%` or of the first end of `25-50%`."""
    sign = OUTER_SIGN.search(text[max(0, place.start - 12) : place.start])
    scale = OUTER_SCALE.match(text, place.end)
    ranged = (
        scale
        and scale[2]
        and (place.kind == "maths" or re.search(SCALE, text[place.start : place.end]))
    )
    return sign[1] if sign else "", (scale[1] or scale[2]) if scale and not ranged else ""


def said_at(text: str, place: Span) -> str:
    return text[place.start : place.end].join(surroundings(text, place))


def attribute_spans(page: Page) -> list[Span]:
    """Where no mark can go: attributes, drawings, and the labels of reference links."""
    found = [*TAG.finditer(page.prose), *IN_ATTRIBUTE.finditer(page.prose)]
    merged: list[Span] = []
    for start, end in sorted(match.span() for match in [*found, *_labels(page.prose, r"\[")]):
        if merged and start < merged[-1].end:
            start, end = merged[-1].start, max(end, merged.pop().end)
        merged.append(Span(start, end))
    return merged


def _labels(text: str, opening: str) -> list[re.Match[str]]:
    defined = {label.lower() for label in re.findall(r"^ *(\[[^\]\n]+\]):", text, re.MULTILINE)}
    labels = re.finditer(rf"{opening}[^\]\n]+\]", text) if defined else []
    return [label for label in labels if label[0].lower() in defined]


def tex_range(text: str, formula: Span) -> tuple[int, int]:
    """Where a formula's TeX lies, without its delimiters."""
    width = 1 if formula.kind == "inline" and text[formula.start] == "$" else 2
    return formula.start + width, formula.end - width


def _list_numbers(text: str) -> Iterator[Span]:
    """A line that starts with "1957." inside a paragraph is no list item."""
    in_list = False
    for block in re.finditer(r"(?:^.*[^\s>].*\n?)+", text, re.MULTILINE):
        in_list = in_list and block[0][0].isspace()
        for item in LIST_ITEM.finditer(text, *block.span()):
            above = text[text.rfind("\n", 0, max(item.start() - 1, 0)) + 1 : item.start()].lstrip()
            opens = item.start() == block.start() or above.startswith(
                ("#", ":::", "!!!", "???", FILLER)
            )
            if in_list := in_list or opens:
                yield Span(*item.span())


def _hide_tag(tag: re.Match[str]) -> str:
    edges = [0, *(edge for a in READ_ATTRIBUTE.finditer(tag[0]) for edge in a.span(1)), len(tag[0])]
    return hide(tag[0], map(Span, edges[::2], edges[1::2]))


def _hide_tex(found: re.Match[str]) -> str:
    if found["label"]:  # What a brace spans, and its label, are both read.
        return TEX_STRUCTURE.sub(_hide_tex, found[0][:-1]) + " "
    return FILLER * len(found[0])


def _numerals(text: str, maths: bool) -> Iterator[Span]:
    position = 0
    while candidate := CANDIDATE.search(text, position):
        start = candidate.start()
        position = start + 1
        numeral = UNREADABLE.match(text, start) or NUMERAL.match(text, start)
        if numeral is None:
            continue
        before = text[max(0, start - 24) : start]
        if sign := numeral.groupdict().get("sign"):
            if not _is_sign(sign, before, maths):
                continue
        elif not maths and NAME_END.search(before) and not re.search(r"\dx\Z", before):
            # A digit in a name, such as H2O, is no numeral; the last 4 of 4x4 is one.
            position = start + 1 if text[start] == "." else numeral.end()
            continue
        position = numeral.end()
        yield Span(start, position, "maths" if maths else "prose")
        if not maths and (exponent := EXPONENT.match(text, position)):
            yield Span(*exponent.span(), "prose")


def _is_sign(sign: str, before: str, maths: bool) -> bool:
    """Tells the minus of a negative number from a hyphen, a dash or a subtraction."""
    spaced = re.fullmatch(rf"{SIGN}\\?[$€£]?", sign) is None
    if maths:
        return bool(
            BEFORE_SIGN.search(before)
            or (not spaced and before.endswith("} ") and "\\text" in before)
        )
    return not spaced and not BEFORE_HYPHEN.search(before)
