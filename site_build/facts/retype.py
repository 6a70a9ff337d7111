"""Writes a value in the style of a numeral that the author typed."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from site_build.kit.reading import (
    GROUP_MARK,
    LOWERED,
    NUMBER_WORDS,
    RAISED,
    SIGN,
    SPACE,
    WORDS,
    numeral_parts,
    rounded,
    scale_of,
)


def retyped(text: str, value: float, minus: str = "-") -> str:
    """A value written in the style, and at the precision, of a numeral."""
    parts = numeral_parts(text)
    size = (
        float(Decimal(repr(abs(value))).scaleb(-scale_of(parts))) if parts["scale"] else abs(value)
    )
    if words := WORDS.match(text):
        whole = int(rounded(size, 0))
        word = NUMBER_WORDS[whole] if whole < len(NUMBER_WORDS) else str(whole)
        word = "minus " * (value < 0 < whole) + word + text[words.end() :]
        return word.capitalize() if text[0].isupper() else word
    if parts["fraction"]:
        body = _write_fraction(parts["fraction"], size)
    elif parts["power"] or parts["exponent"]:
        body = _write_scientific(parts["digits"], parts["power"] or parts["exponent"], size)
    else:
        body = _write_digits(parts["digits"], size)
    old_sign, currency = re.findall(rf"^({SIGN}?){SPACE}*(.*)", parts["sign"] or "")[0]
    if value < 0 and re.search("[1-9]", body):
        sign = minus if old_sign in ("", "+") else old_sign
    else:
        sign = "+" if old_sign == "+" else ""
    written = f"{sign}{currency}{body}{parts['scale'] or ''}"
    return written.translate(str.maketrans(LOWERED, RAISED)) if text[0] in RAISED else written


def _write_digits(model: str, size: float) -> str:
    written = f"{rounded(size, -len(model.partition('.')[2])):,f}"
    mark = re.search(GROUP_MARK, model)
    written = written.replace(",", mark[0] if mark else "")
    if re.match(r"0\d", model):
        return written.zfill(len(model))
    return written.removeprefix("0") if model.startswith(".") else written


def _write_fraction(model: str, size: float) -> str:
    ratio = Fraction(size).limit_denominator(1000)
    if ratio.denominator == 1 or not math.isclose(ratio, size, rel_tol=1e-9):
        return f"{size:.4g}"
    whole, command = "", re.search(r"\\[a-z]+", model)
    if ratio > 1 and re.match(r"\d+[^\d/]", model):  # A mixed number stays one.
        whole, ratio = f"{int(ratio)}{'' if command else ' '}", ratio % 1
    return whole + (
        f"{command[0]}{{{ratio.numerator}}}{{{ratio.denominator}}}" if command else str(ratio)
    )


def _write_scientific(digits: str | None, power: str, size: float) -> str:
    places = len((digits or "").partition(".")[2])
    if not size:
        return "0"
    number = rounded(size, Decimal(repr(size)).adjusted() - places)
    exponent = number.adjusted()
    mantissa = f"{number.scaleb(-exponent):.{places}f}"
    if power[0] in "eE":
        return f"{mantissa}{power[0]}{exponent}"
    if "<sup>" in power:
        raised = f"<sup>{exponent}</sup>"
    elif "^" in power:
        raised = f"^{{{exponent}}}" if "{" in power or not 0 <= exponent < 10 else f"^{exponent}"
    else:
        raised = str(exponent).translate(str.maketrans(LOWERED, RAISED))
    if digits is None and mantissa == "1":
        return f"10{raised}"
    times = power.partition("10")[0] or (r" \times " if "^" in power else " × ")
    return f"{mantissa}{times}10{raised}"
