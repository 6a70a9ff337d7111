"""Reads the answer that a reader types, and judges it against the right values."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from site_build.kit.numerals import counted
from site_build.kit.reading import numeral_equals, read_numeral, rounded

TARGET = f"{__name__}:respond"
LONGEST_ANSWER = 200
FEWEST_FIGURES = 2
HUGE = 10**6  # From here up, figures alone count, and not decimals.
EXACT_WITHIN = 1e-7  # A value found by iteration is a little off the true one.
LABEL = re.compile(r"\b[^\W\d][\w*]*(?:\([^()]*\))?\s*[=:≈]|^\s*(?:about\b|[=≈])")
UNIT = re.compile(r"(?<=\d)\s+([a-z]{3,})(?=\.?\s*(?:[,;]|and\b|$))")


class Judgement(NamedTuple):
    verdict: str  # "right", "close", "wrong" or "unread"
    text: str


def respond(request: str) -> str:
    """JSON in and out. A request has the arguments of `judge`."""
    return json.dumps(judge(**json.loads(request))._asdict())


def judge(
    typed: str, values: Sequence[float], decimals: int = 2, ordered: bool = True
) -> Judgement:
    """A comma may be a decimal point, mark thousands or part a list. The best reading counts."""
    readings = list(_readings(typed)) if len(typed) <= LONGEST_ANSWER else []
    fitting = [numerals for numerals in readings if len(numerals) == len(values)]
    if not readings:
        example = "a number, such as 0.5, 1/2 or 50%" if len(values) == 1 else "numbers alone"
        return Judgement("unread", f"Type {example}.")
    if not fitting:
        wanted = counted(len(values), "number")
        return Judgement("unread", f"This needs {wanted}, and you typed {len(readings[0])}.")
    if not ordered:
        values = sorted(values)
        fitting = [sorted(numerals, key=lambda n: read_numeral(n)[0]) for numerals in fitting]
    judgements = (_compare(numerals, values, decimals) for numerals in fitting)
    return min(judgements, key=lambda j: ["right", "close", "wrong"].index(j.verdict))


def _compare(numerals: list[str], values: Sequence[float], decimals: int) -> Judgement:
    pairs = list(zip(numerals, values, strict=True))
    shown = ", ".join(numerals).replace("-", "−")
    strict = [_is_exact(numeral, value) or _is_rounding(numeral, value) for numeral, value in pairs]
    matches = [ok or _rounds_alike(*pair, decimals) for ok, pair in zip(strict, pairs, strict=True)]
    if all(matches):
        if all(_is_fine_enough(numeral, value, decimals) for numeral, value in pairs):
            return Judgement("right", f"Right{'' if all(strict) else ', once rounded'}: {shown}.")
        return Judgement("close", "Close. Give more digits.")
    if all(_is_numeral(f"{n}%") and numeral_equals(f"{n}%", value) for n, value in pairs):
        return Judgement("close", "If you mean per cent, add a % sign.")
    if any(matches):
        return Judgement("wrong", f"Not yet: number {matches.index(False) + 1} is wrong.")
    return Judgement("wrong", f"Not {shown}. Try again, or open the answer.")


def _is_exact(numeral: str, value: float) -> bool:
    typed = read_numeral(numeral)[0]
    if isinstance(value, int):
        return typed == value
    return math.isclose(typed, value, rel_tol=EXACT_WITHIN, abs_tol=1e-12)


def _is_rounding(numeral: str, value: float) -> bool:
    """An exact half may go either way: Python rounds -2.125 to -2.12, and schools to -2.13."""
    typed, place = read_numeral(numeral)
    gap = abs(typed - Fraction(f"{value:.12g}"))
    is_half = place is not None and 2 * gap == Fraction(10) ** place
    return is_half or numeral_equals(numeral, value)


def _rounds_alike(numeral: str, value: float, decimals: int) -> bool:
    """Digits beyond those that the question asks for are not held against the reader."""
    typed, place = read_numeral(numeral)
    asked = min(-decimals, _place_of_last_figure(value))
    if isinstance(value, int) or place is None or place >= asked:
        return False
    return rounded(float(typed), asked) == rounded(value, asked)


def _place_of_last_figure(value: float) -> int:
    return Decimal(value).adjusted() + 1 - FEWEST_FIGURES


def _is_fine_enough(numeral: str, value: float, decimals: int) -> bool:
    _, place = read_numeral(numeral)
    if place is None or _is_exact(numeral, value):
        return True
    has_figures = place <= _place_of_last_figure(value)
    return has_figures and (place <= -decimals or abs(value) >= HUGE)


def _readings(typed: str) -> Iterator[list[str]]:
    """Each list of numerals that the text could mean, the likeliest first."""
    text = re.sub(r"[][(){}]|\band\b", " ", _without_names(typed.lower())).strip().rstrip(".,; ")
    text = re.sub(r"\s*(%|per ?cent)", "%", re.sub(r"\s*/\s*", "/", text))
    text = re.sub(r"(?<![\d%])([-+−–])\s+|(?<=\d)\.(?=[\s,;]|$)", lambda m: m[1] or "", text)
    text = re.sub(r"(?<=\d)\s*[×x*·]\s*", "×", text.replace("**", "^"))
    words = [word for word in re.split(r",?[\s;]+", text) if word]
    grouped = re.sub(r"(?<=\d)\s(?=\d{3}(?!\d))", "", text)
    candidates = [
        [word.replace(",", "") if _is_numeral(word) else word for word in words],
        [re.sub(r"\.(?=\d{3}[.,])", "", word).replace(",", ".") for word in words],
        [grouped if _is_numeral(grouped) else grouped.replace(",", ".")],
        [part for word in words for part in word.split(",")],
    ]
    return (numerals for numerals in candidates if numerals and all(map(_is_numeral, numerals)))


def _without_names(text: str) -> str:
    """Drops a label, as in "x = 7", and a unit, as in "7 sweeps". "7 million" is a number."""

    def kept(unit: re.Match[str]) -> str:
        return unit[0] if _is_numeral(unit[1]) or _is_numeral(f"1 {unit[1]}") else ""

    return UNIT.sub(kept, LABEL.sub(" ", text))


def _is_numeral(text: str) -> bool:
    try:
        return bool(text) and 1e-300 < abs(read_numeral(text)[0] or Fraction(1)) < 1e300
    except ValueError:
        return False
