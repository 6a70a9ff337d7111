"""Works out the arithmetic in a typed answer, exactly and within bounds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from site_build.kit.reading import read_numeral
from site_build.questions.tokens import Token

MOST_BITS = 20_000
LARGEST = 10**300
DEEPEST = 12
END = Token("sign", "", True)


class Amount(NamedTuple):
    value: Fraction
    place: int | None = None  # The power of ten of the last digit typed. A result has none.
    numeral: str = ""
    tens: int | None = None  # The n of 10^n.

    def __str__(self) -> str:
        is_whole = self.value.denominator == 1 and abs(self.value) < 10**20
        result = str(self.value) if is_whole else f"{float(self.value):.10g}"
        return (self.numeral or result).replace("-", "−")


class Sum:
    """The arithmetic that starts at a token. It raises ValueError if there is none, and
    ArithmeticError if it has no result, or a huge one."""

    def __init__(self, tokens: Sequence[Token], start: int, mixed: bool) -> None:
        """With `mixed`, "1 1/2" is one number."""
        self._tokens, self._mixed, self._depth = tokens, mixed, 0
        self.end = start
        self.amount = self._sum()
        if abs(self.amount.value) > LARGEST:
            raise OverflowError
        if self._is_range(tokens[start : self.end]):
            raise ValueError("a range")

    def _is_range(self, tokens: Sequence[Token]) -> bool:
        """Whoever types "6-7" does not mean −1."""
        shape = [token.text if token.kind == "sign" else token.kind for token in tokens]
        return shape == ["number", "-", "number"] and self.amount.value < 0

    def _sum(self) -> Amount:
        left = self._product()
        # "1 -2" is a list.
        while not (self._peek().is_spaced and not self._peek(1).is_spaced):
            if not (sign := self._take("+", "-")):
                break
            right = self._product().value
            left = _result(left.value + right if sign == "+" else left.value - right)
        return left

    def _product(self) -> Amount:
        left = self._signed()
        while sign := self._take("*", "/"):
            right = self._signed()
            result = _result(left.value * right.value if sign == "*" else left.value / right.value)
            if sign == "*" and left.place is not None and right.tens is not None:
                numeral = f"{left.numeral} × 10^{right.tens}"
                result = Amount(result.value, left.place + right.tens, numeral)
            left = result
        return left

    def _signed(self) -> Amount:
        self._depth += 1
        if self._depth > DEEPEST:
            raise OverflowError
        sign, amount = self._take("+", "-"), self._atom()
        if self._take("^"):
            amount = _power(amount.value, self._signed().value)
        self._depth -= 1
        if sign != "-":
            return amount
        numeral = f"-{amount.numeral}".removeprefix("--") if amount.numeral else ""
        return Amount(-amount.value, amount.place, numeral)

    def _atom(self) -> Amount:
        is_root = self._take("√")
        if self._take("("):
            amount = self._sum()
            if not self._take(")"):
                raise ValueError("an open bracket")
        else:
            amount = self._number()
        return _power(amount.value, Fraction(1, 2)) if is_root else amount

    def _number(self) -> Amount:
        token, top, bar, bottom = map(self._peek, range(4))
        if token.kind != "number":
            raise ValueError("no number")
        self.end += 1
        is_mixed = bar.text == "/" and all(t.text.isdecimal() for t in (token, top, bottom))
        if self._mixed and is_mixed and int(top.text) < int(bottom.text):
            self.end += 3
            return Amount(int(token.text) + Fraction(int(top.text), int(bottom.text)))
        return Amount(*read_numeral(token.text), token.text)

    def _peek(self, ahead: int = 0) -> Token:
        at = self.end + ahead
        return self._tokens[at] if at < len(self._tokens) else END

    def _take(self, *signs: str) -> str:
        token = self._peek()
        if token.text not in signs:
            return ""
        self.end += 1
        return token.text


def _power(base: Fraction, exponent: Fraction) -> Amount:
    if abs(exponent) * _bits(base) > MOST_BITS:
        raise OverflowError
    if exponent.denominator == 1:
        return Amount(base ** int(exponent), tens=int(exponent) if base == 10 else None)
    if base < 0:
        raise ArithmeticError
    return Amount(Fraction(math.pow(base, exponent)))


def _result(value: Fraction) -> Amount:
    if _bits(value) > MOST_BITS:
        raise OverflowError
    return Amount(value)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
