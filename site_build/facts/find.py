"""Finds every numeral of a line, with its sign and its scale."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from site_build.facts.line import Line
from site_build.kit.reading import LOWERED, NUMERAL, RAISED, SCALE, VULGAR, WORDS
from site_build.maths.shown import NEGATIVE, SUBTRACT, SYMBOL
from site_build.source.edits import Span

START = re.compile(rf"\\frac\{{|(?<![A-Za-z])\.?[0-9]|[0-9]|[{''.join(VULGAR)}]|[{RAISED}]")
# These are found, so that they need a mark, but they have no single reading.
UNREADABLE = re.compile(rf"\d+(?:\.\d+){{2,}}|⁻?[{RAISED[:-1]}]+")
# A letter of a script that has no spaces between words. Said so, it is quick to compile.
IDEOGRAPH = r"[^\W\0-\u0dff\u1e00-\u218f\U0001d400-\U0001d7ff]"
CURRENCY_CODES = (
    "USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD INR KRW BRL MXN ZAR RUB SEK NOK DKK PLN"
    " Rs Rp RM kr"
)
CURRENCY = (
    rf"(?:[A-Z]{{0,3}}[$¢-¥\u20a0-\u20bf￥]|(?<![A-Za-z])(?:{'|'.join(CURRENCY_CODES.split())}))"
)
HAS_CURRENCY = re.compile(rf"{CURRENCY}\s?\Z")
SIGN = re.compile(
    rf"(?P<sign>[-−–\u2010-\u2012\uff0d{NEGATIVE}{SUBTRACT}]|\b(?i:minus|negative)(?=\s)|[负負▲]|零下|マイナス)"
    rf"(?P<gap>[^\S\n\t]*)(?:{CURRENCY}\s?)?\Z"
)
OPERAND = re.compile(rf"(?:[\d)\]}}%{SYMBOL}]|(?<![^\W\d_])(?!{IDEOGRAPH})[^\W\d_])\s*\Z")
# After these a dash joins, as in "x-5", "3-5", "+/-5" and "3个-5个".
JOINED = re.compile(rf"(?:(?!{IDEOGRAPH})[^\W_]|[%)\]}}\ufffc-]|\+/|\d{IDEOGRAPH})\Z")
RANGE_SCALE = re.compile(rf"[-–~]\d[\d.]*({SCALE})")
SUFFIX = re.compile(r"(?:bn|mn|tn|[mMKB])(?![A-Za-z/²³^])")
SUFFIXES = {"k": "thousand", "m": "million", "b": "billion", "t": "trillion"}
OTHER_SCALES = re.compile(
    r"\s(?:(?P<percent>Prozent|pour ?cent|por c[ie]e?nto|per ?cento)"
    r"|(?P<million>Millionen|Mio|millions|millones|milioni|milhões)"
    r"|(?P<billion>Milliarden?|Mrd|milliards?|miliardi))\b"
)
BOUND = re.compile(
    r"(?i)(?P<denied>(?:\bno|\bnot|\bnever|n[’']t)\b.{0,16})?"
    r"(?:(?P<least>at least|(?:more|greater) than|\bover|mindestens|至少|[>≥])"
    r"|at most|(?:less|fewer) than|\bunder|höchstens|最多|[<≤])\s*\Z"
)
COMMA_DECIMAL = re.compile(r"-?\d+(?:\{,\}|,)\d\d?(?!\d)")
WORD = re.compile(rf"(?<!\w){WORDS.pattern}(?:{SCALE})?", re.IGNORECASE)


class Role(Enum):
    COUNTED = auto()  # It needs a check. All the others need none.
    RESULT = auto()  # A whole side of a worked sum.
    OPERAND = auto()  # The rest of such a sum.
    ALGEBRA = auto()
    STRUCTURE = auto()
    EXPONENT = auto()  # Of a symbol, as in x².
    NAME = auto()  # Part of one, as in H2O or V₁. A comment cannot list it.


@dataclass(eq=False)
class Numeral:
    start: int  # Where its digits start in the page.
    text: str  # With its sign and scale, as `kit.reading` reads it.
    span: Span  # In its line, without the sign.
    sign_start: int  # In its line too.
    role: Role = Role.COUNTED
    subtracted: bool = False  # As in `a - 5`, where it may stand for 5 or for -5.
    scaled: str = ""  # What else it may mean: 5M is five million, or five molar.
    bound: str = ""  # "at least" or "at most", if the words before it say so.
    is_strict_bound: bool = False  # `p < 0.01` is one. `k > 72.19` is a rounded threshold.
    # Where it is shown: the passage, and the span of its text, or else a formula and its TeX.
    passage: int = 0
    formula: int | None = None
    shown: Span = Span(0, 0)  # noqa: RUF009


def find_numerals(line: Line) -> Iterator[Numeral]:
    """Every digit of the line is in one of these."""
    text, position = line.text, 0
    while candidate := START.search(text, position):
        start = candidate.start()
        found = UNREADABLE.match(text, start) or NUMERAL.match(text, start)
        if found is None:
            position = start + 1
        else:
            position = found.end()
            yield _numeral(line, found)


def find_words(line: Line) -> Iterator[Numeral]:
    for word in WORD.finditer(line.text):
        if not line.piece(word.start()).formula:
            text, span = " ".join(word[0].split()), Span(*word.span())
            yield _placed(Numeral(line.offset(word.start(2)), text, span, span.start), line)


def signed_digits(numeral: Numeral, line: Line) -> list[str]:
    """Its runs of digits within its formula, in the form of `maths.mathml.typeset_numbers`."""
    piece = line.piece(numeral.span.start)
    typed = line.typed[max(numeral.sign_start, piece.start) : min(numeral.span.end, piece.end)]
    runs = re.findall(rf"([-−–{NEGATIVE}{SUBTRACT}]?)[^-\d{NEGATIVE}]*?(\d+(?:\.\d+)*)", typed)
    return [{"": "", SUBTRACT: SUBTRACT}.get(sign, "−") + digits for sign, digits in runs]


def _numeral(line: Line, found: re.Match[str]) -> Numeral:
    text, (start, end) = line.text, found.span()
    body = found[0].replace(NEGATIVE, "-")
    if body[0] in RAISED:
        body = body.translate(str.maketrans(RAISED, LOWERED))
    sign_start, negative, subtracted = _sign(text, start)
    scale, scaled = "", ""
    if not found.groupdict().get("scale") and not line.piece(start).formula:
        if ranged := RANGE_SCALE.match(text, end):
            scale = ranged[1]
        elif other := OTHER_SCALES.match(text, end):
            scale, end = f" {other.lastgroup}", other.end()
        elif suffix := SUFFIX.match(text, end):
            word = f" {SUFFIXES[suffix[0][0].lower()]}"
            is_plain = len(suffix[0]) == 2 or HAS_CURRENCY.search(text, max(start - 6, 0), start)
            scale, scaled, end = (word, "", suffix.end()) if is_plain else ("", word, end)
    said = f"{'-' if negative else ''}{body}"
    if negative and text[sign_start] == "−":
        said = f"−{body}"
    elif text.endswith("+", 0, start) and not OPERAND.search(text, max(start - 4, 0), start - 1):
        sign_start = start - 1
    numeral = Numeral(line.offset(start), said + scale, Span(start, end), sign_start)
    numeral.subtracted, numeral.scaled = subtracted, scaled and said + scaled
    before = HAS_CURRENCY.sub("", text[max(sign_start - 40, 0) : sign_start])
    if (bound := BOUND.search(before)) and not bound["denied"]:
        numeral.bound = "at least" if bound["least"] else "at most"
        is_threshold = bound[0].strip() in "<>≤≥" and len(re.sub(r"\D", "", body).lstrip("0")) > 2
        numeral.is_strict_bound = not is_threshold
    return _placed(numeral, line)


def _sign(text: str, start: int) -> tuple[int, bool, bool]:
    """Where a numeral's minus starts, and whether it makes it negative or subtracts it."""
    found = SIGN.search(text, max(start - 16, 0), start)
    if not found:
        return start, False, False
    sign, before = found["sign"], text[max(found.start() - 12, 0) : found.start()]
    after_operand = OPERAND.search(before) is not None
    if sign in (NEGATIVE, SUBTRACT):
        subtracted = sign == SUBTRACT or before[-1:].isdigit()
        negative = not subtracted
    elif sign.isalpha() or sign == "▲":
        subtracted = after_operand and sign.isascii()
        negative = not subtracted and not before.endswith(("plus or ", "正"))
    elif found["gap"]:
        # A dash between spaces is punctuation, except in a formula.
        subtracted = after_operand and (sign == "−" or "=" in text or "≈" in text)
        opens = before.rstrip().endswith(("=", "≈")) or (found.start() == 0 and sign == "-")
        negative = not after_operand and (sign == "−" or opens)
    else:
        negative = not JOINED.search(before)
        subtracted = not negative and sign == "−"
    return found.start() if negative or subtracted else start, negative, subtracted


def _placed(numeral: Numeral, line: Line) -> Numeral:
    piece = line.piece(numeral.span.start)
    start = numeral.span.start if numeral.subtracted else max(numeral.sign_start, piece.start)
    end = min(numeral.span.end, piece.end)
    if piece.formula and piece.tex:
        numeral.formula = piece.formula.start
        sign, body = (
            piece.tex.shown.positions[at - piece.start] for at in (start, numeral.span.start)
        )
        numeral.shown = _in_tex(piece.tex.text, sign, body, line.typed[numeral.span.start : end])
    else:
        numeral.shown = Span(piece.first + start - piece.start, piece.first + end - piece.start)
    return numeral


def _in_tex(tex: str, sign: int, body: int, typed: str) -> Span:
    """As much of a numeral as stands together in the TeX, and so can take a mark."""
    digits = re.sub(r"\D", "", typed)
    for start in (sign, body):
        for found in (COMMA_DECIMAL.match(tex, start), NUMERAL.match(tex, start)):
            if found and digits.startswith(re.sub(r"\D", "", found[0])):
                return Span(start, start + len(found[0].removesuffix("k")))
    return Span(body, body + tex[body].isdigit())
