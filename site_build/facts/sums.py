"""Worked sums: where both sides of a relation are arithmetic on numerals, they must agree."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from site_build.facts.arithmetic import Interval, NotArithmetic, Tree, evaluate
from site_build.facts.expressions import Expected
from site_build.facts.find import Numeral
from site_build.kit.reading import read_numeral

EQUALITIES, ORDERS = "=≈", "<>≤≥"
ROUGHLY = Fraction(1, 20)


class Side(NamedTuple):
    tree: Tree
    numerals: list[Numeral]
    text: str
    typed: Interval  # Its value if every numeral is exact.

    @property
    def value(self) -> str:
        value = self.typed.low
        is_whole = value.denominator == 1 and abs(value) < 10**40
        return str(value) if is_whole else f"{Decimal(value.numerator) / value.denominator:.6g}"

    @property
    def is_single(self) -> bool:
        return len(self.numerals) == 1 and not re.search(r"sqrt|!", self.text)


@dataclass(eq=False)
class Sum:
    left: Side
    relation: str
    right: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @property
    def numerals(self) -> list[Numeral]:
        return [*self.left.numerals, *self.right.numerals]

    def problem(self, checks: Mapping[Numeral, Expected]) -> str:
        """`checks` tells which numerals are exact. Exempting the right side excuses the sum."""
        rules = [checks[n].rule if n in checks else "" for n in self.right.numerals]
        try:
            left, right = (self._interval(side, checks) for side in self.sides)
        except NotArithmetic:  # Within the rounding, it could divide by zero.
            left, right = (
                self._interval(s, checks) if s.is_single else s.typed for s in self.sides
            )
        if set(rules) == {"exempt"} or _holds(left, self.relation, right):
            return ""
        in_per_cent = Interval(right.low * 100, right.high * 100)
        if self._makes_a_percentage and _holds(left, self.relation, in_per_cent):
            return ""
        said = f"{self.left.text} {self.relation} {self.right.text}"
        worked = (s for s in self.sides if not s.is_single or "/" in s.text or "frac" in s.text)
        values = " and ".join(f"{side.text} is {side.value}" for side in worked)
        return f"the sum {said} is wrong" + (f": {values}" if values else "")

    @property
    def _makes_a_percentage(self) -> bool:
        """As in `30 / 120 × 100 = 25%`."""
        return self.right.text.endswith("%") and bool(re.search("× ?100$|^100 ?×", self.left.text))

    def _interval(self, side: Side, checks: Mapping[Numeral, Expected]) -> Interval:
        def value_of(numeral: Numeral) -> Interval:
            size, unit = size_of(numeral), self._unit(numeral, side, checks.get(numeral))
            return Interval(size - unit / 2, size + unit / 2)

        return evaluate(side.tree, value_of)

    def _unit(self, numeral: Numeral, side: Side, check: Expected | None) -> Fraction:
        """The step to which a numeral may have been rounded. It is 0 for an exact one."""
        typed, place = read_numeral(numeral.text)
        if place is None:
            return Fraction(0)
        figures = _figures(numeral)
        if side.is_single and self.relation == "≈" and not re.search(r"[.^]", numeral.text):
            place += len(figures) - len(figures.rstrip("0"))
        if side.is_single:
            is_small_whole = self.relation == "=" and re.fullmatch(r"[-−]?\d", numeral.text)
            is_rounded = self.relation in EQUALITIES and not is_small_whole
        elif check and check.rule == "equal":
            is_rounded = abs(abs(Fraction(check.value)) - abs(typed)) > abs(typed) / 10**12
        else:
            is_rounded = self._looks_rounded(numeral, side)
        return Fraction(10) ** place if is_rounded else Fraction(0)

    def _looks_rounded(self, numeral: Numeral, side: Side) -> bool:
        """Nobody means "from 0.85 to 0.95" by the 0.9 in a sum."""
        figures, decimals = _figures(numeral), re.search(r"\.(\d+)", numeral.text)
        other = self.right if side is self.left else self.left
        is_base = f"{numeral.text}^" in side.text
        if not decimals or (
            is_base and other.is_single and len(_figures(other.numerals[0])) > len(figures)
        ):
            return False
        if len(figures) == 2 and self.relation != "≈":
            return len(decimals[1]) > 1 and not figures.endswith("5")
        return len(figures) > 1


def _figures(numeral: Numeral) -> str:
    digits = re.search(r"[\d,.\u2009]+", numeral.text)
    return re.sub(r"\D", "", digits[0] if digits else "").lstrip("0")


def size_of(numeral: Numeral) -> Fraction:
    return abs(read_numeral(numeral.text)[0])


def _holds(left: Interval, relation: str, right: Interval) -> bool:
    if relation in ">≥":
        left, right = right, left
    if relation in ORDERS:
        return left.low <= right.high
    gap = max(left.low, right.low) - min(left.high, right.high)
    exact = [side.low == side.high for side in (left, right)]
    if all(exact) and relation == "≈":
        return gap <= abs(left.low) * ROUGHLY
    return gap < 0 or (gap == 0 and any(exact))
