"""Reads the answer that a reader types, and judges it against the right values."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from site_build.kit.numerals import counted
from site_build.kit.reading import numeral_equals, read_numeral

TARGET = f"{__name__}:respond"
LONGEST_ANSWER = 200
FEWEST_FIGURES = 2
HUGE = 10**6  # From here up, figures alone count, and not decimals.
EXACT_WITHIN = 1e-7  # A value found by iteration is a little off the true one.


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
    matches = [
        _is_exact(numeral, value) or numeral_equals(numeral, value) for numeral, value in pairs
    ]
    if all(matches):
        if all(_is_fine_enough(numeral, value, decimals) for numeral, value in pairs):
            return Judgement("right", f"Right: {shown}.")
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


def _is_fine_enough(numeral: str, value: float, decimals: int) -> bool:
    _, place = read_numeral(numeral)
    if place is None or _is_exact(numeral, value):
        return True
    has_figures = place <= Decimal(value).adjusted() + 1 - FEWEST_FIGURES
    return has_figures and (place <= -decimals or abs(value) >= HUGE)


def _readings(typed: str) -> Iterator[list[str]]:
    """Each list of numerals that the text could mean, the likeliest first."""
    text = re.sub(r"[][(){}]|\band\b", " ", typed.lower()).strip().rstrip(".,; ")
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


def _is_numeral(text: str) -> bool:
    try:
        return bool(text) and 1e-300 < abs(read_numeral(text)[0] or Fraction(1)) < 1e300
    except ValueError:
        return False
