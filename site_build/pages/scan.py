"""Finds the code, comments and maths of a page.

Whatever is found is hidden under a filler of the same length, so that later searches see only
prose and every offset still points into the source.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FILLER = "\x1a"

HTML_BLOCK = re.compile(r"<(div|details|table|section|figure|aside|blockquote|dl|[ou]l|p|svg)\b")
FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+\.) +)?(`{3,}(?=[^`]*$)|~{3,})")
CONTAINER = re.compile(r"(?:[-*+:]|\d+\.|!!!|\?\?\?\+?|===[+!]*|\[\^[^\]]+\]:)\s")
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
INLINE = re.compile(
    rf"""
    (?=[\\<`$\]:])(?:
      (?P<dollar>\\\$)
    | (?P<comment><!--.*?-->)
    | (?P<open_comment><!--)
    | (?P<code>(?<!`)(?P<ticks>`+)(?!`){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)
        | <(?P<tag>script|style|pre|code)\b.*?</(?P=tag)>)
    | (?P<display>\$\${IN_PARAGRAPH}+?\$\$ | (?<![^\n])\\\[{IN_PARAGRAPH}+?\\\](?=[ \t]*$))
    | (?P<open_display>\$\$)
    # A dollar opens maths only if no space follows it, and closes it only if no space precedes
    # it and no digit follows. That leaves "costs $2, earns $10" alone.
    | (?P<inline>(?<!\d)\$(?![\s)\]])(?:\\.|(?!<!--)(?![$`\\]){IN_PARAGRAPH})+?(?<!\s)\$(?!\d)
        | \\\({IN_PARAGRAPH}+?\\\))
    # An escape, a link's target, an address and an attribute's value hold no maths.
    | \\[\\`<] | \]\([^\s)]*\) | ://[^\s<>]+ | <[a-z]+\s[^<>\n]*="[^<>\n]*>)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Span(NamedTuple):
    start: int
    end: int
    kind: str = ""


def hide(text: str, spans: Iterable[Span]) -> str:
    """The text with ordered spans overwritten by filler."""
    return replace(text, ((start, end, FILLER * (end - start)) for start, end, _ in spans))


def replace(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with ordered edits applied. An edit inside an earlier one is dropped."""
    pieces, done = [], 0
    for start, end, replacement in edits:
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join([*pieces, text[done:]])


def scan(text: str, body: int = 0) -> list[Span]:
    """Every part of a page that is not prose, in order. Front matter ends at `body`."""
    blocks = [Span(0, body - 1, "front")] if body else []
    blocks += _code_blocks(text, body)
    found = INLINE.finditer(hide(text, blocks))
    return sorted(blocks + [Span(*m.span(), m.lastgroup) for m in found if m.lastgroup])


def _code_blocks(text: str, offset: int) -> Iterator[Span]:
    containers: list[int] = []  # The content indents of the open lists and admonitions.
    fence, fence_start, code_may_start = "", 0, True
    html_end = 0  # Inside raw HTML, indenting makes no code block.
    for line in text[offset:].split("\n"):
        start, end = offset, offset + len(line)
        offset = end + 1
        content = line.lstrip(" \t")
        if fence:
            mark = content.lstrip("> \t").rstrip()
            if mark.startswith(fence) and not mark.strip(fence[0]):
                yield Span(fence_start, end, "fence")
                fence = ""
            continue
        if not content:
            code_may_start = True
            continue
        indent = len(line[: -len(content)].expandtabs(4))
        if code_may_start:
            containers = [depth for depth in containers if depth <= indent]
        if opening := FENCE.match(line):
            fence, fence_start = opening[1], start + opening.start(1)
        elif code_may_start and start >= html_end and indent >= max(containers, default=0) + 4:
            yield Span(start, end, "code")
            continue
        elif CONTAINER.match(content):
            containers.append(indent + 4)
        elif start >= html_end and (element := HTML_BLOCK.match(content)):
            html_end = _closing_tag(text, element[1], start)
        code_may_start = False
    if fence:
        yield Span(fence_start, fence_start + len(fence), "open_fence")


def _closing_tag(text: str, name: str, start: int) -> int:
    depth = 0
    for found in re.compile(rf"<(/?){name}\b").finditer(text, start):
        depth += -1 if found[1] else 1
        if not depth:
            return found.start()
    return len(text)
