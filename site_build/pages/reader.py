"""Reads a page by asking Python-Markdown about it.

Patterns find the places that might matter, and a tag is put at each. Where a tag comes out, in
text, in an attribute, in code or nowhere, says what the place is. The page is asked about three
things in turn, since each changes how the next is read: comments and directives, maths, and text.
"""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import unescape

from site_build.kit.reading import WORDS
from site_build.pages.comments import find_comments, removal
from site_build.pages.delimiters import DELIMITER, Delimiter, find_formulas, unquoted
from site_build.pages.directives import find_directives, framing
from site_build.pages.extension import marker
from site_build.pages.html_text import HtmlText
from site_build.pages.nodes import OBJECT, Document, Fence, Formula, Passage, Problem, Reference
from site_build.pages.parser import FENCE_LINE, Parser
from site_build.pages.tags import tag, tag_at, tags_in, untagged
from site_build.source.edits import Edit, Span, around, hide, line_starts, replace

PLACE = re.compile(
    rf"""(?P<comment>(?<!\\)<!--) | ^[ \t]*(?P<directive>:::) | (?P<delimiter>{DELIMITER})
    | (?<![\w@\\])(?P<reference>@fig:\w+(?:[.-]\w+)*)""",
    re.VERBOSE | re.MULTILINE,
)
NUMBER = re.compile(
    rf"""
    # A tag would break these. If one is shown after all, its digits are found by a search.
      </?[A-Za-z][\w-]* | \[\^[^\]\s]+\] | \bmarkdown=\S+ | ^[ \t]*///.*(?:\n[ ]{{4}}.*)*
    | (?<!\w):[\w+-]+: | \+\+[\w+-]+\+\+
    | (?P<entity>&\#?\w+;)
    | (?P<place>\d+ | [²³¹¼-¾⁰⁴-⁹⅐-⅞]+ | (?<![^\W_])(?i:{WORDS.pattern}) | ^[ \t>]*(?=```|~~~))""",
    re.VERBOSE | re.MULTILINE,
)
LIST_NUMBER = re.compile(r"^(?:[ \t>]|[-*+] )*(\d+)\.(?=\s)", re.MULTILINE)
ESCAPED_BRACKET = re.compile(r"(?<!\\)\\([(\[])")
CELL_BORDER = re.compile(r"(?<!\\)\|")
ALT = "\ufdd4"  # Opens the paragraph that stands for a directive's alt text.
MOST_ROUNDS = 4
FURTHEST_SEARCH = 5000


def read_document(text: str, parser: Parser) -> Document:
    document = Document(fences=parser.fences(text))
    _read_maths(text, document, parser)
    _read_text(text, document, parser)
    return document


def _read_maths(text: str, document: Document, parser: Parser) -> None:
    places = list(PLACE.finditer(hide(text, document.fences, OBJECT)))
    blocks = _read_structure(text, places, document, parser) if places else {}
    hidden = sorted([*(Span(c.start, c.end) for c in document.comments), *_heads(document)])
    delimiters = []
    for place in places:
        if around(place.start(), hidden):
            continue
        block = blocks[_tag_place(place)]
        if place["delimiter"]:
            delimiters.append(Delimiter(place.start(), place[0], block))
        elif place["reference"] and block:
            document.references.append(Reference(*place.span(), place[0].removeprefix("@fig:")))
    found = find_formulas(hide(text, document.comments), delimiters, document.problems)
    fenced = (_fenced_formula(text, fence) for fence in document.fences if fence.language == "math")
    document.formulas = sorted([*found, *fenced], key=lambda formula: formula.start)
    document.references = [r for r in document.references if not around(r.start, found)]
    document.escaped_dollars = [
        Span(mark.start, mark.end)
        for mark in delimiters
        if mark.text == r"\$" and mark.block and not around(mark.start, found)
    ]


def _read_structure(
    text: str, places: Sequence[re.Match[str]], document: Document, parser: Parser
) -> dict[int, Hashable]:
    """Finds the comments and directives, and gives the block of each tag, or None for code.

    Taking them out can join or part the blocks around them, so this asks until nothing changes.
    """
    offsets = [_tag_place(place) for place in places]
    frame = _frame(text, document, parser)
    for _ in range(MOST_ROUNDS):
        asked = frame
        blocks = _blocks(
            text, offsets, parser.outline(replace(text, [*asked, *map(tag_at, offsets)]))
        )
        live = [place for place in places if blocks[_tag_place(place)]]
        document.problems = []
        openings = (place.start() for place in live if place["comment"])
        document.comments = find_comments(text, openings, document.problems)
        lines = [
            p.start() for p in live if p["directive"] and not around(p.end(), document.comments)
        ]
        document.directives = find_directives(text, lines, document.problems)
        if (frame := _frame(text, document, parser)) == asked:
            break
    return blocks


def _tag_place(place: re.Match[str]) -> int:
    """A comment that opens a line is a block of its own, so its tag goes inside it."""
    return place.end() if place["comment"] else place.start(place.lastgroup or 0)


def _blocks(text: str, offsets: Iterable[int], outline: HtmlText) -> dict[int, Hashable]:
    """Maths does not reach across blocks or code. A tag that is lost has its line for a block."""
    blocks: dict[int, Hashable] = dict.fromkeys(tags_in(outline.literal))
    starts = [*line_starts(text), len(text) + 1]
    columns, in_header = 0, False
    for number, passage in enumerate(outline.passages):
        if passage.element == "th":
            columns = columns + 1 if in_header else 1
        in_header = passage.element == "th"
        for run, piece in enumerate(passage.text.split(OBJECT)):
            for offset in tags_in(piece):
                line = bisect_right(starts, offset)
                row = text[starts[line - 1] : starts[line] - 1] if passage.element == "td" else ""
                # With more bars than columns, a row would lose text unless some are in maths.
                if len(CELL_BORDER.findall(row.strip(" \t>|"))) < max(columns, 1):
                    blocks[offset] = number, run
    return {offset: blocks.get(offset, bisect_right(starts, offset)) for offset in offsets}


def _frame(text: str, document: Document, parser: Parser) -> list[Edit]:
    """The edits that give a page the blocks that it will have when it is published."""
    edits = [parser.fence_edit(fence) for fence in document.fences]
    edits += [removal(text, comment) for comment in document.comments if comment.is_check]
    rule = [marker("<hr>")]
    for directive in document.directives:
        head = directive.head
        if alt := directive.option_spans.get("alt"):
            edits.append((head.start, alt.start, f"\n\n{directive.indent}{ALT}"))
            head = Span(alt.end, head.end)
        for line in (head, *(section.line for section in directive.sections), directive.foot):
            edits.append(framing(directive, line, rule))
    return edits


def _heads(document: Document) -> Iterator[Span]:
    """The arguments and options of directives, which are not prose. Alt text is."""
    for directive in document.directives:
        head = directive.head
        alt = directive.option_spans.get("alt", Span(head.end, head.end))
        yield from (
            s for s in (Span(head.start, alt.start), Span(alt.end, head.end)) if s[0] < s[1]
        )


def _fenced_formula(text: str, fence: Fence) -> Formula:
    depth = text[text.rfind("\n", 0, fence.start) + 1 : fence.start].count(">")
    start = fence.body.start - 1
    return Formula(
        fence.start, fence.end, unquoted(text[start : fence.body.end], depth), start, True
    )


def _read_text(text: str, document: Document, parser: Parser) -> None:
    objects = [*document.formulas, *document.references]
    edits = [(node.start, node.end, marker(tag(node.start) + OBJECT)) for node in objects]
    edits += [(*dollar, "$") for dollar in document.escaped_dollars]
    edits += _frame(text, document, parser)
    # Python-Markdown copies a paragraph for each escape in it, and a page may hold thousands.
    edits += [(*bracket.span(), marker(bracket[1])) for bracket in ESCAPED_BRACKET.finditer(text)]
    edits += [tag_at(offset) for offset in _numbers(hide(text, [*document.fences, *objects]))]
    rendered = parser.render(replace(text, edits))
    shown: dict[int, Passage] = {}
    for passage in map(untagged, rendered.passages):
        if passage.text.startswith(ALT):
            passage.text, passage.is_attribute = passage.text.replace(ALT, " "), True
        # A title is shown at each use of its link or abbreviation, but is written once.
        if not (passage.is_attribute and passage.anchors and passage.anchors[0][1] in shown):
            document.passages.append(passage)
            shown |= {offset: passage for _, offset in passage.anchors}
    document.formulas = [formula for formula in document.formulas if formula.start in shown]
    document.references = [found for found in document.references if found.start in shown]
    for formula in document.formulas:
        formula.in_attribute = shown[formula.start].is_attribute
    prose = hide(text, [*document.fences, *document.comments, *objects], OBJECT)
    known = {*shown, *tags_in(rendered.literal)}
    items = (Span(*item.span(1)) for item in LIST_NUMBER.finditer(prose))
    document.list_numbers = [item for item in items if item.start not in known]
    document.problems += _open_fences(text, document.passages)
    _anchor_the_rest(prose, document.passages)


def _numbers(text: str) -> Iterator[int]:
    for found in NUMBER.finditer(text):
        if found["entity"] and unescape(found[0]).isnumeric():
            yield found.start()
        elif found["place"] is not None:
            yield found.start() if found[0].strip(" \t>") else found.end()


def _open_fences(text: str, passages: Iterable[Passage]) -> Iterator[Problem]:
    for passage in passages:
        for index, offset in passage.anchors:
            if passage.text.startswith(("```", "~~~"), index) and FENCE_LINE.match(text, offset):
                yield Problem(offset, "this code block is never closed, or is wrongly indented")


def _anchor_the_rest(text: str, passages: Sequence[Passage]) -> None:
    """Gives a place to the start of each passage, and to digits that carried no tag."""
    cursor = 0
    for passage in passages:
        tagged, anchors = passage.anchors, dict(passage.anchors)
        for found in re.finditer(r"\d+|\A[^\W\d]*", passage.text):
            start, word = found.start(), found[0]
            if start not in anchors:
                following = bisect_right(tagged, (start,))
                if following < len(tagged):
                    index, offset = tagged[following]
                    fallback = max(offset - (index - start), 0)
                    at = text.find(word, cursor, offset) if word else -1
                else:
                    fallback, at = cursor, text.find(word, cursor, cursor + FURTHEST_SEARCH)
                anchors[start] = at if at >= 0 else fallback
            cursor = anchors[start] + len(word)
        passage.anchors = sorted(anchors.items())
        cursor = max(cursor, passage.anchors[-1][1])
