"""Numbers as people type them: reading one, and writing a value in the same style."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

SIGN = r"(?:[-+−–]|&minus;)"
GROUP_MARK = r"(?:,|\{,\}|\\,|[\u2009\u202f])"
DIGITS = rf"(?:[1-9]\d{{0,2}}(?:{GROUP_MARK}\d{{3}})+(?!\d)|\d+)(?:\.\d+)?|(?<![\d.])\.\d+"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
POWER = rf"10(?:\^\{{\s*{SIGN}?\d+\s*\}}|\^{SIGN}?\d+|[{RAISED}]+|<sup>{SIGN}?\d+</sup>)"
VULGAR = dict(
    zip("½⅓⅔¼¾⅕⅙⅛", map(Fraction, "1/2 1/3 2/3 1/4 3/4 1/5 1/6 1/8".split()), strict=True)  # noqa: SIM905
)
NUMERAL = re.compile(
    rf"""(?P<sign>{SIGN}(?:\\?[$€£])?)?
    (?: (?P<fraction>\\[dt]?frac\s*(?:\{{\s*\d+\s*\}}|\d)\s*(?:\{{\s*[1-9]\d*\s*\}}|[1-9])
            | \d+/[1-9]\d*(?![\d/^]|\.\d) | \d*[{"".join(VULGAR)}])
      | (?P<power>{POWER})
      | (?P<digits>{DIGITS})
        (?P<exponent>[eE]{SIGN}?\d+ | \s*(?:×|·|\\times|\\cdot)\s*{POWER})?
    )(?P<percent>(?:\\,|[ \u00a0\u202f])?\\?%|\ per\ ?cent\b)?""",
    re.VERBOSE | re.ASCII,
)
UNITS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = UNITS + [
    f"{ten}-{unit}".removesuffix("-zero") for ten in TENS for unit in UNITS[:10]
]
WIDE = Context(prec=2000, rounding=ROUND_HALF_UP)


def read_numeral(text: str) -> tuple[Fraction, int | None]:
    """The value typed, and the power of ten of its last digit (None for a fraction)."""
    if text.lower() in NUMBER_WORDS:
        return Fraction(NUMBER_WORDS.index(text.lower())), 0
    parts = _numeral_parts(text)
    scale = -2 if parts["percent"] else 0
    sign = -1 if parts["sign"] and parts["sign"][0] != "+" else 1
    if fraction := parts["fraction"]:
        return sign * _read_fraction(fraction) * Fraction(10) ** scale, None
    scale += _read_exponent(parts["power"] or parts["exponent"] or "e0")
    digits = re.sub(GROUP_MARK, "", parts["digits"] or "1")
    return sign * Fraction(digits) * Fraction(10) ** scale, scale - len(digits.partition(".")[2])


def rounded(value: float, place: int) -> Decimal:
    """A value at a decimal place, halves away from zero.

    Floating-point noise is removed first, so that a computed 2.675 counts as a half.
    """
    exact = Decimal(repr(value))
    if isinstance(value, float) and exact.adjusted() - place < 9:
        exact = Decimal(f"{value:.12g}")
    return exact.quantize(Decimal(1).scaleb(place), context=WIDE)


def numeral_equals(text: str, value: float) -> bool:
    """Whether a value, at the precision typed, is the number typed."""
    typed, place = read_numeral(text)
    if place is None:
        return math.isclose(typed, value, rel_tol=1e-9)
    return Fraction(rounded(value, place)) == typed


def retyped(text: str, value: float, minus: str = "-") -> str:
    """A value written in the style, and at the precision, of a numeral."""
    if text.lower() in NUMBER_WORDS:
        whole = int(rounded(value, 0))
        word = NUMBER_WORDS[whole] if 0 <= whole < len(NUMBER_WORDS) else str(whole)
        return word.capitalize() if text[0].isupper() else word
    parts = _numeral_parts(text)
    size = abs(value) * (100 if parts["percent"] else 1)
    if parts["fraction"]:
        body = _write_fraction(parts["fraction"], size)
    elif parts["power"] or parts["exponent"]:
        body = _write_scientific(parts["digits"], parts["power"] or parts["exponent"], size)
    else:
        body = _write_digits(parts["digits"], size)
    old_sign, currency = re.findall(rf"^({SIGN}?)(.*)", parts["sign"] or "")[0]
    if value < 0 and re.search("[1-9]", body):
        sign = minus if old_sign in ("", "+") else old_sign
    else:
        sign = "+" if old_sign == "+" else ""
    return f"{sign}{currency}{body}{parts['percent'] or ''}"


def _numeral_parts(text: str) -> re.Match[str]:
    parts = NUMERAL.fullmatch(text)
    if (
        parts is None
        or len(text) > 200
        or re.search(rf"[eE^{{>]{SIGN}?\d{{4,}}", parts["power"] or parts["exponent"] or "")
    ):
        raise ValueError(f"{text} is not a number that can be checked")
    return parts


def _read_fraction(text: str) -> Fraction:
    if text[-1] in VULGAR:
        return int(text[:-1] or 0) + VULGAR[text[-1]]
    pairs = re.findall(r"\{\s*(\d+)\s*\}|(\d)", text)
    top, bottom = text.split("/") if "/" in text else map("".join, pairs)
    return Fraction(int(top), int(bottom))


def _read_exponent(text: str) -> int:
    plain = text.translate(str.maketrans(RAISED, "0123456789-"))
    after_base = plain[1:] if plain[0] in "eE" else plain.partition("10")[2]
    size = int(re.findall(r"\d+", after_base)[0])
    return -size if re.search("[-−–&]", after_base) else size


def _write_digits(model: str, size: float) -> str:
    written = f"{rounded(size, -len(model.partition('.')[2])):,f}"
    mark = re.search(GROUP_MARK, model)
    written = written.replace(",", mark[0] if mark else "")
    return written.removeprefix("0") if model.startswith(".") else written


def _write_fraction(model: str, size: float) -> str:
    ratio = Fraction(size).limit_denominator(10_000)
    if ratio.denominator == 1 or not math.isclose(ratio, size, rel_tol=1e-9):
        return f"{size:.4g}"
    command = re.match(r"\\[a-z]+", model)
    return f"{command[0]}{{{ratio.numerator}}}{{{ratio.denominator}}}" if command else str(ratio)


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
        raised = str(exponent).translate(str.maketrans("0123456789-", RAISED))
    if digits is None and mantissa == "1":
        return f"10{raised}"
    times = power.partition("10")[0] or (r" \times " if "^" in power else " × ")
    return f"{mantissa}{times}10{raised}"
