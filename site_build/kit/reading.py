"""Reads numbers as people type them, for the fact-check and for typed answers."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

SIGN = r"(?:[-+−–\u2010-\u2012\ufe63\uff0d]|&minus;)"
SPACE = r"(?:\s|\\[,;! ]|[~\u00a0\u2009\u202f]|&nbsp;|&thinsp;)"
SCALES = {
    "%": -2,
    "‰": -3,
    "cent": -2,
    "k": 3,
    "hundred": 2,
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
    "千万": 7,
    "百万": 6,
    "万": 4,
    "萬": 4,
    "亿": 8,
    "億": 8,
}
SCALE = (
    rf"{SPACE}{{0,2}}\\?[%‰]|{SPACE}+(?i:per\s*cent|hundred|thousand|[mb]illion|trillion)\b"
    r"|k(?![A-Za-z\u00b5\u0370-\u03ff\u2126])|[ ]?(?:[百千]?万(?!亿)|[萬亿億])"
)
GROUP_MARK = r"(?:,|\{,\}|\\,|[\u2009\u202f])"
DIGITS = rf"(?:[1-9]\d{{0,2}}(?:{GROUP_MARK}\d{{3}})+(?!\d)|\d+)(?:\.\d+)?|(?<![\d.])\.\d+"
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"
POWER = rf"10(?:\^\{{\s*{SIGN}?\d+\s*\}}|\^{SIGN}?\d+|[{RAISED}]+|<sup>{SIGN}?\d+</sup>)"
VULGAR = dict(
    zip(
        "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒",
        "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/7 1/8 3/8 5/8 7/8 1/9 1/10".split(),  # noqa: SIM905
        strict=True,
    )
)
NUMERAL = re.compile(
    rf"""(?P<sign>{SIGN}{SPACE}*(?:\\?[$€£])?)?
    (?: (?P<fraction>\d*\\[dt]?frac\s*(?:\{{\s*\d+\s*\}}|\d)\s*(?:\{{\s*[1-9]\d*\s*\}}|[1-9])
            | (?<!/)(?:\d+[ \u00a0](?=\d/|\d\d/\d\d))?\d+/[1-9]\d*(?![\d/^]|\.\d)
            | (?:\d+[ \u00a0\u2009]?)?[{"".join(VULGAR)}])
      | (?P<power>{POWER})
      | (?P<digits>{DIGITS})
        (?P<exponent>[eE]{SIGN}?\d+ | \s*(?:×|x|·|\\times|\\cdot)\s*{POWER})?
    )(?P<scale>{SCALE})?""",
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
WORDS = re.compile(
    rf"(minus\s+)?((?:{'|'.join(TENS)})(?:[-\s](?:{'|'.join(UNITS[1:10])}))?|{'|'.join(UNITS)})\b",
    re.IGNORECASE,
)
WIDE = Context(prec=2000, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=4096)
def read_numeral(text: str) -> tuple[Fraction, int | None]:
    """The value typed, and the power of ten of its last digit (None for a fraction)."""
    parts = numeral_parts(text)
    scale = scale_of(parts)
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


def numeral_parts(text: str) -> re.Match[str]:
    if words := WORDS.match(text):
        whole = NUMBER_WORDS.index("-".join(words[2].lower().split()))
        text = f"{'-' if words[1] else ''}{whole}{text[words.end() :].lower()}"
    parts = NUMERAL.fullmatch(
        text.translate(str.maketrans(RAISED, LOWERED)) if text[0] in RAISED else text
    )
    if (
        parts is None
        or len(text) > 200
        or re.search(rf"[eE^{{>]{SIGN}?\d{{4,}}", parts["power"] or parts["exponent"] or "")
    ):
        raise ValueError(f"{text} is not a number that can be checked")
    return parts


def scale_of(parts: re.Match[str]) -> int:
    scale = (parts["scale"] or "").lower()
    return next((power for end, power in SCALES.items() if scale.endswith(end)), 0)


def _read_fraction(text: str) -> Fraction:
    if mixed := re.match(r"(\d+)(?:\s|(?=[^\d/]))(.+)", text, re.DOTALL):
        return int(mixed[1]) + _read_fraction(mixed[2])
    text = VULGAR.get(text, text)
    pairs = re.findall(r"\{\s*(\d+)\s*\}|(\d)", text)
    top, bottom = text.split("/") if "/" in text else map("".join, pairs)
    return Fraction(int(top), int(bottom))


def _read_exponent(text: str) -> int:
    plain = text.translate(str.maketrans(RAISED, LOWERED))
    after_base = plain[1:] if plain[0] in "eE" else plain.partition("10")[2]
    size = int(re.findall(r"\d+", after_base)[0])
    return -size if re.search(SIGN, after_base.replace("+", "")) else size
