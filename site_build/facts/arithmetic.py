"""Arithmetic on numerals, worked on intervals so that rounding is allowed for."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from site_build.facts.find import Numeral

Tree: TypeAlias = "Numeral | tuple[str, Tree, Tree | None]"
CLOSERS = {"(": ")", "[": "]"}
LARGEST_POWER_BITS = 20_000
MOST_TOKENS = 400


class Interval(NamedTuple):
    low: Fraction
    high: Fraction


class NotArithmetic(Exception):
    pass


def parse(tokens: Sequence[str | Numeral]) -> Tree:
    """Tokens are numerals without their signs, `+ - × / ! ( ) [ ] ^{ \\frac{ \\sqrt{ { }`."""
    if len(tokens) > MOST_TOKENS:
        raise NotArithmetic
    parser = _Parser(tokens)
    tree = parser.sum()
    if parser.rest:
        raise NotArithmetic
    return tree


def evaluate(tree: Tree, value_of: Callable[[Numeral], Interval]) -> Interval:
    if isinstance(tree, Numeral):
        return value_of(tree)
    operator, first, second = tree
    left = evaluate(first, value_of)
    right = evaluate(second, value_of) if second else Interval(Fraction(1), Fraction(1))
    if operator == "/" and right.low <= 0 <= right.high:
        raise NotArithmetic
    ends = [_apply(operator, a, b) for a, b in product(set(left), set(right))]
    if operator == "^" and left.low < 0 < left.high:
        ends.append(Fraction(0))
    is_root = operator == "√" or (operator == "^" and any(end % 1 for end in right))
    slack = max(map(abs, ends)) / 10**12 if is_root else 0  # A root is found in floating point.
    return Interval(min(ends) - slack, max(ends) + slack)


def _apply(operator: str, a: Fraction, b: Fraction) -> Fraction:
    if operator == "√":
        operator, b = "^", Fraction(1, 2)
    match operator:
        case "+":
            return a + b
        case "-":
            return a - b
        case "negative":
            return -a
        case "×":
            return a * b
        case "/":
            return a / b
        case "!" if a.denominator == 1 and 0 <= a <= 1000:
            return Fraction(math.factorial(int(a)))
        case "^" if a > 0 or (b.denominator == 1 and (a or b > 0)):
            return _power(a, b)
    raise NotArithmetic


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    bits = abs(exponent) * max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and bits <= LARGEST_POWER_BITS:
        return base ** int(exponent)
    try:
        return Fraction(math.pow(base, exponent))
    except OverflowError:
        raise NotArithmetic from None


class _Parser:
    def __init__(self, tokens: Sequence[str | Numeral]) -> None:
        self.rest = list(reversed(tokens))

    def sum(self) -> Tree:
        tree = self._product()
        while operator := self._accept("+", "-"):
            tree = (operator, tree, self._product())
        return tree

    def _product(self) -> Tree:
        tree = self._factor()
        while True:
            if operator := self._accept("×", "/"):
                tree = (operator, tree, self._factor())
            elif self.rest and self.rest[-1] in ("(", "[", r"\sqrt{", r"\frac{"):
                tree = ("×", tree, self._factor())
            else:
                return tree

    def _factor(self) -> Tree:
        if sign := self._accept("+", "-"):
            return self._factor() if sign == "+" else ("negative", self._factor(), None)
        tree = self._atom()
        if self._accept("!"):
            tree = ("!", tree, None)
        if self._accept("^{"):
            tree = ("^", tree, self._closed("}"))
        elif self._accept("^"):
            tree = ("^", tree, self._factor())
        return tree

    def _atom(self) -> Tree:
        token = self.rest.pop() if self.rest else ""
        if isinstance(token, Numeral):
            return token
        if token in CLOSERS:
            return self._closed(CLOSERS[token])
        if token == r"\sqrt{":
            return ("√", self._closed("}"), None)
        if token == r"\frac{":
            top = self._closed("}")
            if self._accept("{"):
                return ("/", top, self._closed("}"))
        raise NotArithmetic

    def _closed(self, closer: str) -> Tree:
        tree = self.sum()
        if not self._accept(closer):
            raise NotArithmetic
        return tree

    def _accept(self, *choices: str) -> str:
        return str(self.rest.pop()) if self.rest and self.rest[-1] in choices else ""
