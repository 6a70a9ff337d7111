"""Compares what a page says with what the code gives."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from site_build.facts.expressions import Expected, expectations
from site_build.facts.retype import retyped
from site_build.kit.numerals import counted
from site_build.kit.reading import numeral_equals, read_numeral

UNCOMPARED = ("exempt", "passed over")


class Quote(NamedTuple):
    """A check comment, and the numerals or the claim that it covers, each with its line."""

    file: str
    line: int
    kind: str
    source: str
    said: Sequence[tuple[int, str]]


class Verdict(NamedTuple):
    """The outcome for `quote.said[position]`, or for the whole comment if position is None."""

    line: int
    position: int | None
    expected: Expected | None
    problem: str = ""


def judge(quote: Quote, expected: Sequence[Expected]) -> list[Verdict]:
    if len(expected) != len(quote.said):
        return _miscounted(quote, expected)
    return [
        Verdict(line, position, item, problem_of(text, item))
        for position, ((line, text), item) in enumerate(zip(quote.said, expected, strict=True))
    ]


def tally(verdicts: Iterable[Verdict]) -> dict[str, int]:
    rules = [verdict.expected.rule for verdict in verdicts if verdict.expected]
    claims, exempted = rules.count("claim"), rules.count("exempt")
    numbers = len(rules) - claims - exempted - rules.count("passed over")
    return {"numbers": numbers, "claims": claims, "exempt": exempted}


def summary(counts: Mapping[str, int], faults: int) -> str:
    checked = f"{counted(counts['numbers'], 'number')} and {counted(counts['claims'], 'claim')}"
    outcome = counted(faults, "fault") if faults else "no faults"
    return f"Checked {checked} ({counts['exempt']:,} exempt): {outcome}."


def recheck(quotes: Iterable[Quote], names: Mapping[str, object]) -> int:
    """Recompute every quote and print each mismatch. The result is the exit status."""
    verdicts: list[Verdict] = []
    for quote in quotes:
        try:
            found = judge(quote, expectations(quote.kind, quote.source, names))
        except Exception as error:
            found = [Verdict(quote.line, None, None, f"{type(error).__name__}: {error}")]
        verdicts += found
        for verdict in found:
            if verdict.problem:
                print(f"{quote.file}:{verdict.line}: {verdict.problem}")
    faults = sum(bool(verdict.problem) for verdict in verdicts)
    print(summary(tally(verdicts), faults))
    return 1 if faults else 0


def problem_of(text: str, expected: Expected) -> str:
    value, rule = expected.value, expected.rule
    if rule in UNCOMPARED:
        return ""
    if rule == "claim":
        return "" if value else f'says "{text}", but this is false: {expected.source}'
    try:
        typed = float(read_numeral(text)[0])
    except (ValueError, OverflowError):
        return f'{text} is not a number that can be checked; mark it with exempt("the reason")'
    full = f"{value:.12g}"
    if rule == "equal":
        if numeral_equals(text, value):
            return ""
        short = retyped(text, value)
        return f"says {text}, computed {short}" + (f" ({full})" if short != full else "")
    excess = {
        "about": abs(value - typed) - expected.within,
        "at most": value - typed,
        "at least": typed - value,
    }[rule]
    if excess <= 1e-12 * abs(typed):
        return ""
    margin = f" (within {expected.within:g})" if rule == "about" else ""
    return f"says {rule} {text}{margin}, computed {full}"


def _miscounted(quote: Quote, expected: Sequence[Expected]) -> list[Verdict]:
    """Points at the numerals that lack an expression, when all the others fit."""
    verdicts, used = [], 0
    spare = "..." if quote.kind == "words" else 'exempt("the reason")'
    for position, (line, text) in enumerate(quote.said):
        if used < len(expected) and not problem_of(text, expected[used]):
            verdicts.append(Verdict(line, position, expected[used]))
            used += 1
            continue
        place = f"after `{expected[used - 1].source}`" if used else "at the start"
        problem = (
            f"{text} is not checked: add an expression or {spare} {place} "
            f"in the comment on line {quote.line}"
        )
        verdicts.append(Verdict(line, position, None, problem))
    if used == len(expected):
        return verdicts
    said = ", ".join(text for _, text in quote.said) or "none"
    given = ", ".join(
        f"{item.value:.6g}" if item.rule not in UNCOMPARED else item.rule for item in expected[:40]
    )
    noun = "number word" if quote.kind == "words" else "numeral"
    problem = (
        f"the text has {counted(len(quote.said), noun)} ({said}), "
        f"but the comment gives {counted(len(expected), 'value')} ({given})"
    )
    return [Verdict(quote.line, None, None, problem)]
