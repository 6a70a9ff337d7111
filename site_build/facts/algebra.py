"""Numerals in formulas that are no result: indices, and the 0, 1 and 2 of algebra."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from site_build.facts.find import Numeral, Role
from site_build.facts.line import Line, Piece
from site_build.kit.reading import RAISED
from site_build.maths.shown import BRACE, ORDER, SPACE_NAME, SUBTRACT, SYMBOL

SMALL = re.compile(r"[-−]?(?:[012]|1/2|\\frac\{1\}\{2\})")
GROUP_EDGE = re.compile(r"[_^]?\{|\}")
IN_ORDER = re.compile(rf"{ORDER} ?\([^()]*\Z")
COMPARISONS = "<>≤≥≠≪≫∈→"
BORDER = re.compile(rf"[=≈⇒≡&\n\t,;{COMPARISONS}]|[A-Za-z]{{2,}}|[\u3040-\u9fff]+")


class Script(NamedTuple):
    is_lowered: bool
    base: str  # The character that it stands on.
    start: int
    end: int


def mark_algebra(line: Line, numerals: Sequence[Numeral]) -> None:
    scripts = _scripts(line.text)
    by_formula: dict[int, list[Numeral]] = {}
    for numeral in numerals:
        start = numeral.span.start
        if script := scripts.get(start):
            numeral.role = _role_in_script(line, numeral, script)
        elif line.text[start] in RAISED and line.text[start - 1 : start].isalpha():
            numeral.role = Role.EXPONENT if _is_unit_power(numeral) else Role.COUNTED
        if numeral.formula is not None and numeral.role is Role.COUNTED:
            by_formula.setdefault(numeral.formula, []).append(numeral)
    for members in by_formula.values():
        if small := [numeral for numeral in members if SMALL.fullmatch(numeral.text)]:
            sides = _Sides(line.text, line.piece(small[0].span.start), scripts)
            for numeral in small:
                if sides.is_algebra(numeral):
                    numeral.role = Role.ALGEBRA


def _scripts(text: str) -> dict[int, Script]:
    """The script around each character that is in one. A subscript wins over an exponent."""
    scripts: dict[int, Script] = {}
    opened: list[tuple[re.Match[str], str]] = []
    bases: dict[int, str] = {}  # By where a script ends, for the second script of one base.
    for brace in GROUP_EDGE.finditer(text) if "^{" in text or "_{" in text else ():
        at = brace.start()
        if brace[0] != "}":
            opened.append((brace, bases.get(at, text[at - 1 : at])))
        elif opened and (opening := opened.pop())[0][0] != "{":
            script = Script(opening[0][0] == "_{", opening[1], opening[0].end(), at)
            bases[at + 1] = script.base
            for index in range(script.start, script.end):
                if index not in scripts or not scripts[index].is_lowered:
                    scripts[index] = script if script.is_lowered else scripts.get(index, script)
    return scripts


def _role_in_script(line: Line, numeral: Numeral, script: Script) -> Role:
    content = line.text[script.start : script.end]
    if numeral.formula is None:
        is_quiet = numeral.text.isdecimal() if script.is_lowered else _is_unit_power(numeral)
        return Role.STRUCTURE if is_quiet and script.base.isalpha() else Role.COUNTED
    is_whole = re.fullmatch(r"-?[\d,]+", numeral.text)
    is_limit = script.base == "∑" or re.search(f"[={COMPARISONS}]", content)
    is_label = script.is_lowered or re.fullmatch(r"\(.*\)", content)
    if script.base in (BRACE, "") or (script.base.isdigit() and not script.is_lowered):
        return Role.COUNTED
    if is_label and is_whole and not is_limit:
        return Role.NAME
    is_order = IN_ORDER.search(line.text, max(script.start - 30, 0), script.start)
    is_named = numeral.text.isdecimal() and (script.base == SPACE_NAME or is_order)
    return Role.EXPONENT if is_named or SMALL.fullmatch(numeral.text) else Role.COUNTED


def _is_unit_power(numeral: Numeral) -> bool:
    """As in m³ or s⁻¹."""
    return re.fullmatch(r"[-−]?[0-3]", numeral.text) is not None


class _Sides:
    """A formula, cut at its relations, its cells, its words and the commas between statements."""

    def __init__(self, text: str, piece: Piece, scripts: dict[int, Script]) -> None:
        self._start = piece.start
        self._text = formula = (
            text[piece.start : piece.end].replace(r"\frac", "⁄    ").replace(r"\sqrt", "√    ")
        )
        depths, depth = [], 0
        for character in formula:
            depth += (character in "([{⦃") - (character in ")]}⦄")
            depths.append(depth)
        self._outer = "".join(c if d <= 0 else " " for c, d in zip(formula, depths, strict=True))
        self._borders = [
            border
            for border in BORDER.finditer(formula)
            if piece.start + border.start() not in scripts
            and (border[0] not in ",;" or depths[border.start()] <= 0)
        ]
        self._starts = [0, *(border.end() for border in self._borders)]
        self._ends = [*(border.start() for border in self._borders), len(formula)]

    def is_algebra(self, numeral: Numeral) -> bool:
        number = bisect_right(self._starts, numeral.span.start - self._start) - 1
        side = self._side(number)
        if SYMBOL in side:
            # Beside measured coefficients it is one too, unless it is the 1 of `1 - 0.9^k`.
            after = self._text[numeral.span.end - self._start :].lstrip()[:1]
            return not re.search(r"\d\.\d", side) or (numeral.text == "1" and after == SUBTRACT)
        if re.search(r"[3-9]|\d\.?\d", side) or SYMBOL not in self._text:
            return False
        beside = {self._border(number - 1), self._border(number)} - {""}
        if beside & set(COMPARISONS) and not beside & set("=≈"):
            return True
        if "," in beside:  # As in `k = 0, 1, 2, \dots`.
            return any("…" in self._side(number + step) for step in (-1, 1, 2, 3))
        return self._border(number - 1) == "=" and self._is_equation(number - 1, side.strip(" ."))

    def _is_equation(self, number: int, value: str) -> bool:
        """`a - b = 0` and `\\sum p = 1` state a rule, where `V = 0` states a value."""
        while number > 0 and not self._side(number).strip():
            number -= 1
        outer = self._outer[self._starts[number] : self._ends[number]]
        if value == "1":
            return "∑" in outer
        return value == "0" and (
            outer.count(SYMBOL) > 1 or bool(re.search(f"[+{SUBTRACT}∑⁄]", outer))
        )

    def _side(self, number: int) -> str:
        inside = 0 <= number < len(self._starts)
        return self._text[self._starts[number] : self._ends[number]] if inside else ""

    def _border(self, number: int) -> str:
        return self._borders[number][0] if 0 <= number < len(self._borders) else ""
