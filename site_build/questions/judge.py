"""Judges the answer that a reader types, and words what a question wants."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from site_build.kit.numerals import counted
from site_build.questions import precision
from site_build.questions.labels import Entry, Names, Unclear, pieces
from site_build.questions.sums import Amount
from site_build.questions.tokens import Cut, cuts

TARGET = f"{__name__}:respond"
LONGEST_ANSWER = 200
# Of several readings, the one whose verdict comes first counts.
VERDICTS = ("right", "ambiguous", "close", "wrong", "unread")


class Key(NamedTuple):
    """What a question accepts."""

    values: Sequence[float]
    decimals: int | None = None
    ordered: bool = True
    names: Sequence[Sequence[str]] = ()  # For each value, or for all: its name, then other names.
    bound: str = ""  # "at least" or "at most", if the value is a limit.


class Judgement(NamedTuple):
    verdict: str
    text: str


def respond(request: str) -> str:
    """JSON in and out. A request has the arguments of `judge`."""
    return json.dumps(judge(**json.loads(request))._asdict())


def judge(
    typed: str,
    values: Sequence[float],
    decimals: int | None = None,
    ordered: bool = True,
    names: Sequence[Sequence[str]] = (),
    bound: str = "",
) -> Judgement:
    """A comma may be a decimal point, mark thousands or part a list. The best reading counts."""
    key = Key(values, decimals, ordered, names, bound)
    judgements = list(_judgements(typed, key)) if len(typed) <= LONGEST_ANSWER else []
    best = min(judgements, key=lambda j: (VERDICTS.index(j.verdict), not j.text), default=None)
    if best and best.verdict == "ambiguous":
        return Judgement("unread", best.text)
    if best and best.verdict != "unread":
        return best
    return Judgement("unread", f"{best.text if best else ''} Type {wanted(key)}.".lstrip())


def wanted(key: Key) -> str:
    """Such as "row, then column (2 numbers)"."""
    count, digits = len(key.values), _digits_wanted(key)
    terms = [counted(count, "number") if count > 1 else "one number"]
    if count > 1 and len(key.names) < 2:
        terms.append("in the order asked" if key.ordered else "in any order")
    if digits:
        terms.append(f"to {digits}")
    names = ", then ".join(name for name, *_ in key.names)
    return f"{names} ({', '.join(terms)})" if names else ", ".join(terms)


def _digits_wanted(key: Key) -> str:
    """Such as "at least 2 decimals". It is empty if there is nothing to round."""
    decimals = precision.DECIMALS if key.decimals is None else key.decimals
    to_decimals = f"at least {counted(decimals, 'decimal')}" if decimals else "the nearest integer"
    to_figures = f"at least {precision.FIGURES} significant figures"
    rules = {
        to_decimals if precision.asked_place(value, key.decimals) == -decimals else to_figures
        for value in key.values
        if not precision.is_exact(round(Fraction(value), decimals), value, key.decimals)
    }
    return " and ".join(sorted(rules)) or (to_decimals if key.decimals else "")


def _judgements(typed: str, key: Key) -> Iterator[Judgement]:
    names = Names(key.names, key.bound)
    for cut in cuts(typed, [name for part in key.names for name in part]):
        for mixed in (False, True):
            try:
                entries = names.arrange(pieces(cut.tokens, mixed, key.ordered), key.ordered)
                judgement = _judge_entries(entries, key)
            except Unclear as error:
                judgement = Judgement("unread", str(error))
            # Asked for three decimals, a reader may well type 1,250 for 1.25.
            is_clear = not cut.doubt or ("," in cut.doubt and (key.decimals or 0) >= 3)
            yield judgement if is_clear or judgement.verdict != "right" else _doubted(cut)


def _doubted(cut: Cut) -> Judgement:
    whole, decimal = cut.doubt.replace(",", "").replace(".", ""), cut.doubt.replace(",", ".")
    plain = f"{decimal}0" if "." in cut.doubt else decimal.rstrip("0").rstrip(".")
    return Judgement(
        "ambiguous", f"“{cut.doubt}” can be read in two ways. Type {whole} or {plain}."
    )


def _judge_entries(entries: list[Entry], key: Key) -> Judgement:
    values = key.values
    if len(entries) != len(values):
        raise Unclear(f"You typed {counted(len(entries), 'number')}." if entries else "")
    if any(entry.bound not in ("", key.bound) for entry in entries):
        raise Unclear("Give the value itself, and not a range.")
    if not key.ordered:
        values = sorted(values)
        entries = sorted(entries, key=lambda entry: entry.amounts[-1].value)
    pairs = list(zip(entries, values, strict=True))
    grades = [_grade(entry, value, key.decimals) for entry, value in pairs]
    shown = [" = ".join(dict.fromkeys(map(str, entry.amounts))) for entry in entries]
    if len(key.names) > 1:
        shown = [f"{name} = {text}" for (name, *_), text in zip(key.names, shown, strict=True)]
    worst, listed = max(grades), ", ".join(shown)
    if worst <= precision.ONCE_ROUNDED:
        return Judgement("right", f"Right{', once rounded' if worst else ''}: {listed}.")
    if worst == precision.TOO_SHORT:
        return Judgement("close", f"Close. Give {_digits_wanted(key) or 'more digits'}.")
    if worst == precision.DIGITS_OFF:
        return Judgement("close", "Close, but the last digits are off.")
    if all(_is_per_cent(entry.amounts[-1], value, key.decimals) for entry, value in pairs):
        return Judgement("close", "If you mean per cent, add a % sign.")
    if key.ordered and min(grades) < precision.WRONG:
        first = grades.index(precision.WRONG)
        which = shown[first] if len(key.names) > 1 else f"number {first + 1}"
        more = ", and it is not the only one" if grades.count(precision.WRONG) > 1 else ""
        return Judgement("wrong", f"Not yet: {which} is wrong{more}.")
    return Judgement("wrong", f"Not {listed}. Try again, or open the answer.")


def _grade(entry: Entry, value: float, decimals: int | None) -> int:
    """In "1/3 = 0.3" one side is precise enough, and neither may be wrong."""
    grades = [precision.grade(amount, value, decimals) for amount in entry.amounts]
    return max(grades) if max(grades) > precision.TOO_SHORT else min(grades)


def _is_per_cent(typed: Amount, value: float, decimals: int | None) -> bool:
    if typed.place is None or "%" in typed.numeral or abs(value) > 1:
        return False
    hundredths = Amount(typed.value / 100, typed.place - 2)
    return precision.grade(hundredths, value, decimals) == precision.RIGHT
