"""Decides which numerals a comment's values are for, since it may leave out the quiet ones."""

from collections.abc import Sequence
from itertools import groupby

from site_build.errors import BookError
from site_build.facts.expressions import Expected
from site_build.facts.find import Numeral, Role
from site_build.facts.verdict import UNCOMPARED, problem_of

LARGEST_SEARCH = 200_000


def paired(numerals: Sequence[Numeral], expected: Sequence[Expected]) -> list[Numeral]:
    """One numeral for each value, if the counts allow. Otherwise, those that need a value."""
    counted = [n for n in numerals if n.role is Role.COUNTED]
    listable = [n for n in numerals if n.role is not Role.EXPONENT]
    choices = [counted, listable, list(numerals)]
    if not any(item.rule in UNCOMPARED for item in expected):
        choices.append([n for n in numerals if n.role in (Role.COUNTED, Role.RESULT)])
    for choice in choices:
        if len(choice) == len(expected):
            return choice
    if not len(counted) < len(expected) < len(numerals):
        return counted if len(expected) < len(counted) else listable
    best = _best_fit(numerals, expected)
    if not _is_certain(numerals, dict(zip(best, expected, strict=True))):
        raise _unclear(numerals, expected)
    return best


def reading(numeral: Numeral, expected: Expected) -> str:
    """What a numeral says, taken in the sense that the value has."""
    texts = [text for text in (numeral.text, numeral.scaled) if text]
    if numeral.subtracted and (expected.value < 0 or expected.signed):
        texts = [f"-{text}" for text in texts]
    return next((text for text in texts if not problem_of(text, expected)), texts[0])


def problem_in_context(numeral: Numeral, expected: Expected) -> str:
    """What the numeral's role, or the words before it, make wrong."""
    rule = expected.rule
    if rule == "passed over" and numeral.role is Role.COUNTED and not numeral.text[0].isalpha():
        return f'{numeral.text} needs an expression or exempt("the reason"), in place of `...`'
    if {numeral.bound, rule} == {"at least", "at most"}:
        wanted = numeral.bound.replace(" ", "_")
        return (
            f'the text says "{numeral.bound} {numeral.text}", but {rule.replace(" ", "_")} checks '
            f"the opposite; use {wanted}"
        )
    if rule == "equal" and numeral.is_strict_bound and _passes_its_bound(numeral, expected):
        said = f"{numeral.bound} {numeral.text}"
        return f"says {said}, but for that {expected.value:.12g} is rounded the wrong way"
    return ""


def _passes_its_bound(numeral: Numeral, expected: Expected) -> bool:
    """Whether rounding alone makes "at most 0.06" of 0.0625."""
    text = reading(numeral, expected)
    return not problem_of(text, expected) and bool(
        problem_of(text, expected._replace(rule=numeral.bound))
    )


def _best_fit(numerals: Sequence[Numeral], expected: Sequence[Expected]) -> list[Numeral]:
    """An exemption goes to a quiet numeral if it can, so that it never hides a wrong one."""
    spare = len(numerals) - len(expected)
    if len(numerals) * min(spare, len(expected)) > LARGEST_SEARCH:
        raise _unclear(numerals, expected)
    # By how many values are used: the least cost, and a bit for each numeral that has one.
    best = {0: ((0, 0, 0), 0)}
    for position, numeral in enumerate(numerals):
        is_counted = numeral.role is Role.COUNTED
        following = (
            {} if is_counted else {n: way for n, way in best.items() if position - n < spare}
        )
        for used, ((hidden, wrong, odd), chosen) in best.items():
            if used < len(expected):
                item = expected[used]
                cost = (
                    hidden + (is_counted and item.rule in UNCOMPARED),
                    wrong + bool(problem_of(reading(numeral, item), item)),
                    odd + (numeral.role is Role.EXPONENT),
                )
                if used + 1 not in following or cost < following[used + 1][0]:
                    following[used + 1] = cost, chosen | 1 << position
        best = following
    return [numeral for n, numeral in enumerate(numerals) if best[len(expected)][1] >> n & 1]


def _is_certain(numerals: Sequence[Numeral], pairs: dict[Numeral, Expected]) -> bool:
    """Were the value to change, it must not be able to move to a neighbour that it then fits."""
    for _, group in groupby(numerals, lambda numeral: numeral.role is Role.COUNTED):
        members = list(group)
        skipped = {(n.role, n.text) for n in members if n not in pairs}
        for numeral in members:
            item = pairs.get(numeral)
            if item and item.rule not in UNCOMPARED and numeral.role is not Role.COUNTED:
                rivals = {text for role, text in skipped if role is numeral.role}
                if rivals - {numeral.text} or problem_of(reading(numeral, item), item):
                    return False
    return True


def _unclear(numerals: Sequence[Numeral], expected: Sequence[Expected]) -> BookError:
    listable = [n.text for n in numerals if n.role is not Role.EXPONENT]
    counted = [n.text for n in numerals if n.role is Role.COUNTED]
    values = [f"{e.value:.6g}" if e.rule not in UNCOMPARED else e.rule for e in expected]
    return BookError(
        f"it is not clear which numerals the comment's values ({', '.join(values[:40])}) are for: "
        f"give one for each that needs a check ({', '.join(counted[:40]) or 'none'}), or for all "
        f"({', '.join(listable[:40])}) with `...` for any to pass over"
    )
