"""Pairs the delimiters of maths. The parser has said which are code, and which share a block."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from site_build.pages.nodes import Formula, Problem
from site_build.source.edits import line_starts

DELIMITER = r"\\[\\$()\[\]]|\$|\\(?:begin|end)\{[A-Za-z]+\*?\}|\\(?:eq)?ref\{[^{}\n]*\}"
BLANK_LINE = re.compile(r"\n[ \t>]*(?=\n)")
LINE_OPENING = re.compile(r"(?:[ \t>]|[-*+:] |\d+\. )*")
LINE_END = re.compile(r"[ \t]*$", re.MULTILINE)
LEADS_TO_TEX = re.compile(r"\w|[^\n|]{0,80}[\\^_{=]| *\n")
TEX_SIGN = re.compile(r"[\\^_{=]")
# What is left when commands and their words are taken out of TeX has no long word.
COMMAND = re.compile(r"\\(?:text|math|operator|begin|end|mbox)\w*\s*\{[^{}]*\}|\\[A-Za-z]+")
WORD = re.compile(r"(?<![{^_\w])(?:[A-Za-z]{3,}|is|in|or|of|to)\b(?![(\[_^])|[\u2e80-\ud7ff]")
PROSE = re.compile(
    r"[A-Za-z]{2,} [A-Za-z]{3,}|[A-Za-z]{5}|[^\W\d\0-\u03ff]{2}|[$`]|^ *(?:#|:::)", re.M
)
MOST_NESTED = 16
LONGEST_DISPLAY = 5000


class Delimiter(NamedTuple):
    start: int
    text: str
    block: Hashable  # None for code.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_formulas(
    text: str, delimiters: Sequence[Delimiter], problems: list[Problem]
) -> list[Formula]:
    """`text` has its comments blanked."""
    return list(_Pairing(text, delimiters, problems).formulas())


def formulas_in_line(text: str) -> list[Formula]:
    """The formulas of text that has no blocks, such as a cell of a generated table."""
    found = re.finditer(rf"(`+).+?\1|({DELIMITER})", text)
    return find_formulas(text, [Delimiter(m.start(), m[0], 0) for m in found if m[2]], [])


class _Pairing:
    def __init__(self, text: str, marks: Sequence[Delimiter], problems: list[Problem]) -> None:
        self.text, self.marks, self.problems = text, marks, problems
        self.blank_lines = [*(blank.start() for blank in BLANK_LINE.finditer(text)), len(text)]
        self.line_starts = line_starts(text)
        self.positions: dict[str, list[int]] = defaultdict(list)
        self.dollars_left: dict[int, int] = {}  # In the same block, this one included.
        for index, mark in enumerate(marks):
            self.positions[mark.text].append(index)
            if mark.text == "$" and text.startswith("$$", mark.start):
                self.positions["$$"].append(index)
        seen: Counter[Hashable] = Counter()
        for index in reversed(self.positions["$"]):
            seen[marks[index].block] += 1
            self.dollars_left[index] = seen[marks[index].block]

    def formulas(self) -> Iterator[Formula]:
        done = 0
        for index, mark in enumerate(self.marks):
            if mark.start < done or mark.block is None:
                continue
            if self.text.startswith("$$", mark.start):
                formula, done = self._double_dollar(index)
            else:
                formula = self._opened_by(index)
            if formula:
                done = formula.end
                yield formula

    def _opened_by(self, index: int) -> Formula | None:
        mark = self.marks[index]
        if mark.text == "$":
            return self._dollar(index)
        if mark.text == r"\(" and (closer := self._in_block(index, r"\)")):
            return self._formula(mark.start, self.marks[closer].end, 2, display=False)
        if mark.text == r"\[":
            return self._bracket(index)
        if mark.text.startswith(r"\begin"):
            return self._environment(index)
        if mark.text.startswith((r"\ref", r"\eqref")):
            return self._formula(mark.start, mark.end, 0, display=False)
        return None

    def _double_dollar(self, index: int) -> tuple[Formula | None, int]:
        """The display, and where to go on from."""
        start, closer = self.marks[index].start, self._next(index + 1, "$$")
        if closer and self._can_span(index, closer):
            return self._formula(start, self.marks[closer].start + 2, 2, display=True), 0
        if not (self._opens_line(start) or LEADS_TO_TEX.match(self.text, start + 2)):
            return None, start + 2  # It is a mention, or the price of a restaurant.
        message = "this `$$` needs a closing `$$`"
        self.problems.append(Problem(start, message))
        # With prose inside a display, its last `$$` is no second mistake.
        further = closer and self._next(closer + 1, "$$")
        if closer and not (further and self._can_span(closer, further)):
            return None, self.marks[closer].start + 2
        return None, start + 2

    def _bracket(self, index: int) -> Formula | None:
        """`\\[` also escapes a bracket, as in `\\[1\\]`. A display has its lines, or is padded."""
        closer = self._next(index, r"\]")
        if not (closer and self._can_span(index, closer)):
            return None
        start, end = self.marks[index].start, self.marks[closer].end
        alone = self._opens_line(start) and self._ends_line(end)
        padded = self.text[start + 2].isspace() and TEX_SIGN.search(self.text, start + 2, end - 2)
        return self._formula(start, end, 2, display=True) if alone or padded else None

    def _environment(self, index: int) -> Formula | None:
        opening = self.marks[index].text
        closer = inner = index
        for _ in range(MOST_NESTED):
            closer = self._next(closer, opening.replace("begin", "end", 1))
            inner = self._next(inner, opening)
            if not (closer and 0 < inner < closer):
                break
        if closer and self._can_span(index, closer):
            return self._formula(self.marks[index].start, self.marks[closer].end, 0, display=True)
        return None

    def _dollar(self, index: int) -> Formula | None:
        closer = self._closing_dollar(index)
        if not closer:
            return None
        start, end = self.marks[index].start, self.marks[closer].end
        if self._are_prices(start, end):
            return None
        if self._is_padded(index, closer):
            # The closer may rather open the next formula, as in "5 $ + $x$".
            further = self._closing_dollar(closer)
            opens = further and not self._is_padded(closer, further)
            if (opens and self.dollars_left[index] % 2) or not self._reads_as_tex(start, end):
                return None
        return self._formula(start, end, 1, display=False)

    def _closing_dollar(self, index: int) -> int:
        """The next dollar, unless that stands inside braces, as in `$x \\text{ if $y$}$`."""
        first = closer = self._in_block(index, "$")
        for _ in range(MOST_NESTED):
            if not closer:
                break
            tex = re.sub(r"\\.", "", self.text[self.marks[index].end : self.marks[closer].start])
            if tex.count("{") <= tex.count("}"):
                return closer
            closer = self._in_block(closer, "$")
        return first

    def _is_padded(self, index: int, closer: int) -> bool:
        tex = self.text[self.marks[index].end : self.marks[closer].start]
        return not tex or tex != tex.strip()

    def _are_prices(self, start: int, end: int) -> bool:
        """As in "$5-$10", "5$/6$" and "Price ($), tax ($m)"."""
        before, tex, after = (
            self.text[start - 1 : start],
            self.text[start + 1 : end - 1],
            self.text[end : end + 1],
        )
        if TEX_SIGN.search(tex):
            return False
        leading = after.isdigit() and tex[:1].isdigit() and not tex.isdigit()
        trailing = before.isdigit() and not tex[:1].isalnum() and tex[-1:].isdigit()
        units = before == "(" and ")" in tex and tex.endswith("(")
        return leading or trailing or units or (tex[:1] in ")]" and after != "" and after in ")]")

    def _reads_as_tex(self, start: int, end: int) -> bool:
        tex = self.text[start + 1 : end - 1]
        if re.search(r"\\[A-Za-z]|[_^]\{", tex):
            return True
        spaced = tex[:1].isspace() and tex[-1:].isspace()
        beside_number = re.search(r"\d ?\Z", self.text[max(start - 2, 0) : start]) or re.match(
            r" ?\d", self.text[end : end + 2]
        )
        opens_a_name = tex[-1:].isspace() and re.match("[A-Za-z]", self.text[end : end + 1])
        if not tex.strip() or beside_number or opens_a_name or WORD.search(COMMAND.sub("", tex)):
            return False
        return spaced or TEX_SIGN.search(tex) is not None or not tex.lstrip()[0].isdigit()

    def _next(self, index: int, text: str) -> int:
        """The position of the next such delimiter, or 0."""
        positions = self.positions[text]
        found = bisect_right(positions, index)
        return positions[found] if found < len(positions) else 0

    def _in_block(self, index: int, text: str) -> int:
        closer = self._next(index, text)
        return closer if self.marks[closer].block == self.marks[index].block else 0

    def _can_span(self, index: int, closer: int) -> bool:
        """The lines of a display may look like a list or a heading, and so be other blocks."""
        first, last = self.marks[index], self.marks[closer]
        blank_line = self.blank_lines[bisect_right(self.blank_lines, first.start)]
        alone = (
            self._opens_line(first.start)
            or self.text[first.end : first.end + 3].lstrip("$ ")[:1] == "\n"
        )
        if last.start < blank_line:
            return first.block == last.block or alone
        # Past a blank line, it must not be prose that a missing delimiter has let in.
        rest = self.text[blank_line : min(last.start, blank_line + LONGEST_DISPLAY)]
        is_near = last.start - blank_line < LONGEST_DISPLAY
        alone = alone and self._ends_line(last.start + max(len(last.text), 2))
        return alone and is_near and not PROSE.search(COMMAND.sub("", rest))

    def _line_opening(self, offset: int) -> re.Match[str]:
        line_start = self.line_starts[bisect_right(self.line_starts, offset) - 1]
        opening = LINE_OPENING.match(self.text, line_start, offset)
        assert opening
        return opening

    def _opens_line(self, offset: int) -> bool:
        return self._line_opening(offset).end() == offset

    def _ends_line(self, offset: int) -> bool:
        return LINE_END.match(self.text, offset) is not None

    def _formula(self, start: int, end: int, width: int, display: bool) -> Formula:
        tex = self.text[start + width : end - width]
        if "\n" in tex:
            tex = unquoted(tex, self._line_opening(start)[0].count(">"))
        return Formula(start, end, tex, start + width, display)


def unquoted(tex: str, depth: int) -> str:
    """Blanks the marks of the block quotes that some lines stand in."""
    return re.sub(rf"(?<=\n)(?:[ \t]*>){{0,{depth}}}", lambda marks: " " * len(marks[0]), tex)
