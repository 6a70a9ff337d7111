"""The edit that would make one stale numeral right, or the reason to leave it to the author."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from site_build.facts.check import Finding
from site_build.facts.expressions import Expected
from site_build.facts.find import CURRENCY, WORD, Numeral
from site_build.facts.line import with_comma, with_point
from site_build.facts.pairing import reading
from site_build.facts.retype import retyped
from site_build.kit.reading import (
    NUMERAL,
    RAISED,
    SIGN,
    SPACE,
    numeral_equals,
    numeral_parts,
    read_numeral,
    scale_of,
)
from site_build.pages.page import Page
from site_build.source.edits import Edit

MISREADINGS = {-1: "its sign", **dict.fromkeys((100, 1e3, 1e-3, 1e6, 1e-6, 1e-9), "its unit")}
SUSPECT_FACTOR = 50
SIGN_BEFORE = re.compile(rf"(?P<sign>{SIGN}|&#8722;|minus\s+)?(?P<between>{SPACE}*{CURRENCY}?)\Z")
ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")
UNIT = re.compile(r"[*_$}]*(?:\s|~|\\[,; ]|&nbsp;)?(?:[^\W\d_]|°|\\text|\\mathrm)")
SCIENTIFIC = re.compile(rf"[eE^<{RAISED}]")
ONE_TOKEN = re.compile(r"(\^|_|\\sqrt|\\[dt]?frac\w?)\s*\Z")


class LeftAlone(Exception):
    """Its message says why."""


def mended(page: Page, numeral: Numeral, expected: Expected) -> Edit:
    said, value = reading(numeral, expected), expected.value
    if page.source.saved_column(numeral.start) is None:
        raise LeftAlone("a plugin writes this line")
    _refuse_doubtful(said, value)
    if said[0].isalpha():
        return _word(page.text, numeral, value)
    if numeral.scaled:
        raise LeftAlone("the letter after it may be a unit or a scale")
    start, end, new = _digits(page, numeral, said, value)
    if value < 0 and re.match(r"[-–]\d", page.text[end : end + 2]):
        raise LeftAlone("a range with a negative end needs words")
    if ORDINAL.match(page.text, end):
        raise LeftAlone("it is an ordinal")
    has_unit = scale_of(numeral_parts(said)) or UNIT.match(page.text, end)
    if has_unit and not SCIENTIFIC.search(new) and _is_far(read_numeral(said)[0], value):
        raise LeftAlone("it would change so much that its unit may be another")
    if len(new) > 1 and _is_one_token(page.text, numeral):
        new = f"{{{new}}}"
    return _signed(page.text, numeral, (start, end, new), said, expected)


def swapped(stale: Sequence[Finding]) -> Iterator[Numeral]:
    """The numerals of a comment that would all be right in each other's places."""
    for _, group in groupby(stale, lambda finding: finding.check.start):
        pairs = [
            (n, v.expected.value) for n, v, _ in group if isinstance(n, Numeral) and v.expected
        ]
        while len(pairs) < 200:
            fits = [(a, b) for a, _ in pairs for b, value in pairs if numeral_equals(a.text, value)]
            kept = {a for a, _ in fits} & {b for _, b in fits}
            if len(kept) == len(pairs):
                yield from kept
                break
            pairs = [pair for pair in pairs if pair[0] in kept]


def _refuse_doubtful(said: str, value: float) -> None:
    typed = read_numeral(said)[0]
    for factor, what in MISREADINGS.items():
        is_likely = factor == -1 or not re.search(rf"\d[eE]|[\^{RAISED}]", said)
        if typed and is_likely and numeral_equals(said, value * factor):
            raise LeftAlone(f"it is right but for {what}")
    if typed and abs(value) > abs(typed) * 1e-12 and not read_numeral(retyped(said, value))[0]:
        raise LeftAlone("at this precision it would read as zero")
    if said.endswith("%") and value < 1 == read_numeral(retyped(said, value))[0]:
        raise LeftAlone("at this precision it would read as 100%")


def _is_one_token(text: str, numeral: Numeral) -> bool:
    """As the 2 of `x^2` and of `\\sqrt2` is: a longer numeral needs braces there."""
    before = text[max(numeral.start - 9, 0) : numeral.start]
    return numeral.formula is not None and ONE_TOKEN.search(before) is not None


def _is_far(typed: Fraction, value: float) -> bool:
    return bool(typed and value) and not 1 / SUSPECT_FACTOR < abs(value / typed) < SUSPECT_FACTOR


def _word(text: str, numeral: Numeral, value: float) -> Edit:
    found = WORD.match(text, numeral.start)
    new = retyped(numeral.text, value)
    if not found or found[0] != numeral.text or not new[0].isalpha():
        raise LeftAlone("it cannot be written as a word here")
    if round(value) in (0, 1) or read_numeral(numeral.text)[0] in (0, 1):
        raise LeftAlone("the sentence may need other words for none or one")
    return *found.span(), new


def _digits(page: Page, numeral: Numeral, said: str, value: float) -> Edit:
    """The numeral's own digits, which markup may part from its sign and its scale."""
    start, has_comma = numeral.start, page.book.decimal_mark == ","
    typed = page.text[start : start + 200]
    if has_comma and (braced := re.match(r"(\d+)\{,\}(\d+)", typed)):
        new = retyped(f"{braced[1]}.{braced[2]}", _unscaled(said, value))
        return start, start + braced.end(), new.replace(".", "{,}")
    read = with_point(typed) if has_comma else typed
    found = re.match(rf"[{RAISED}]+", read) or NUMERAL.match(read)
    if not found or found[0][0] in "+-":
        raise LeftAlone("it is not typed in plain digits")
    old = found[0].removesuffix(found.groupdict().get("scale") or "")
    if old[0].isdigit() and _is_one_token(page.text, numeral):
        old = old[0]
    new = retyped(old, value if old[0] in RAISED else _unscaled(said, value))
    if has_comma:
        new = with_comma(new).replace("\u2009", re.sub(r"[\d,]", "", typed[: len(old)])[:1])
    return start, start + len(old), new


def _unscaled(said: str, value: float) -> float:
    scale = scale_of(numeral_parts(said))
    return float(Decimal(repr(abs(value))).scaleb(-scale)) if scale else abs(value)


def _signed(text: str, numeral: Numeral, edit: Edit, said: str, expected: Expected) -> Edit:
    start, end, new = edit
    is_negative = expected.value < 0 and re.search("[1-9]", new) is not None
    if is_negative == (said[0] in "-−") or new[0] in RAISED:
        return edit
    before = SIGN_BEFORE.search(text, max(start - 16, 0), start)
    assert before
    between = before["between"].lstrip() if numeral.formula is None else before["between"]
    if numeral.subtracted or (not is_negative and not before["sign"]):
        raise LeftAlone("its sign would change")
    if not is_negative:
        return before.start(), end, between + new
    if before["sign"] == "+":
        return before.start(), end, f"-{before['between']}{new}"
    minus = "−" if numeral.formula is None and "−" in text else "-"
    currency = "" if numeral.formula is not None else between
    if new[0] == "{":
        return start, end, "{-" + new[1:]
    return start - len(currency), end, minus + currency + new
