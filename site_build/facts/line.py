"""A passage as one line of text, with what its formulas show written into it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from site_build.maths.page import Tex
from site_build.pages.nodes import LINE_BREAK, Formula, Passage
from site_build.source.edits import around

PLAIN = str.maketrans({"\n": " ", "\t": " ", LINE_BREAK: "\n", "％": "%", "⁄": "/", "＝": "="})
OTHER_DIGITS = re.compile(r"[^\D0-9]|(?<=\d)[．٫](?=\d)")
COMMA_NUMERAL = re.compile(
    r"(?<![\d.,])(?:[1-9]\d{0,2}(?:[. \u00a0]\d{3})+(?:,\d+)?|\d+,\d+)(?![.,]?\d)"
)
WITH_POINT = str.maketrans({",": ".", ".": ",", " ": "\u2009", "\u00a0": "\u2009"})


class Piece(NamedTuple):
    """A stretch of a line: prose from the passage's index `first` on, or one formula."""

    start: int
    end: int
    first: int
    formula: Formula | None = None
    tex: Tex | None = None


class Line:
    def __init__(
        self,
        passage: Passage,
        formulas: Mapping[int, tuple[Formula, Tex]],
        decimal_mark: str = ".",
    ) -> None:
        self.passage = passage
        self.pieces: list[Piece] = []
        self._texts: list[str] = []
        done = 0
        for index, offset in passage.objects.items():
            if offset in formulas:
                formula, tex = formulas[offset]
                edge = "\n" if formula.display else ""
                self._add(passage.text[done:index].translate(PLAIN), done)
                self._add(edge, index)
                self._add(tex.shown.text, index, formula, tex)
                self._add(edge, index)
                done = index + 1
        self._add(passage.text[done:].translate(PLAIN), done)
        # Every digit is ASCII in `typed`. In `text` the decimal mark is a point, too.
        self.typed = OTHER_DIGITS.sub(_ascii, "".join(self._texts))
        self.text = self.typed if decimal_mark == "." else with_point(self.typed)

    def piece(self, index: int) -> Piece:
        piece = around(index, self.pieces)
        assert piece
        return piece

    def offset(self, index: int) -> int:
        """Where a character stands in the page."""
        piece = self.piece(index)
        if piece.tex:
            return piece.tex.shown.offsets[index - piece.start]
        return self.passage.offset(piece.first + index - piece.start)

    def _add(
        self, text: str, index: int, formula: Formula | None = None, tex: Tex | None = None
    ) -> None:
        if text:
            start = self.pieces[-1].end if self.pieces else 0
            self.pieces.append(Piece(start, start + len(text), index, formula, tex))
            self._texts.append(text)


def with_point(text: str) -> str:
    """`1.234,5` becomes `1,234.5`, at the same length."""
    return COMMA_NUMERAL.sub(lambda numeral: numeral[0].translate(WITH_POINT), text)


def with_comma(text: str) -> str:
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: mark[0].translate(WITH_POINT), text)


def _ascii(found: re.Match[str]) -> str:
    return str(unicodedata.decimal(found[0], "."))
