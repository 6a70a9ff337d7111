"""Seeded answers, held against exact arithmetic."""

import random
import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from site_build.questions.judge import judge

NAMES = (
    ["A", "B", "C"],
    ["row", "column"],
    ["state 0", "state 1", "state 2"],
    ["3 sites", "9 sites"],
)
LABELS = ("{0}={1}", "{0} = {1}", "{0}: {1}", "{0} is {1}", "V({0}) ≈ {1}", "{1} for {0}")


def written(value, places):
    return f"{Decimal(round(value * 10**places)).scaleb(-places):f}"


def test_a_rounding_is_right_and_nothing_further_off_is():
    rng = random.Random(14)
    accepted = 0
    for _ in range(1500):
        true = Fraction(rng.randint(-9999, 9999), rng.choice([7, 8, 13, 100, 997, 1000, 40000]))
        decimals, places = rng.randint(0, 3), rng.randint(0, 5)
        typed = written(true + Fraction(rng.randint(-3, 3), 10 ** rng.randint(0, places)), places)
        gap, unit = abs(Fraction(typed) - true), Fraction(1, 10**decimals)
        is_rounding = places >= decimals and 2 * gap <= Fraction(1, 10**places)
        case = typed, true, decimals
        if judge(typed, [float(true)], decimals).verdict == "right":
            accepted += 1
            assert gap == 0 or is_rounding or (places > decimals and 10 * gap < unit), case
        else:
            assert not (is_rounding and abs(true) >= unit), case
    assert accepted > 200


def test_labelled_numbers_are_right_just_when_each_has_its_own_label():
    rng = random.Random(14)
    for _ in range(300):
        names = rng.choice(NAMES)
        values = [Fraction(n, 4) for n in rng.sample(range(-9, 12), len(names))]
        truth = dict(zip(names, values, strict=True))
        order = rng.sample(names, len(names))
        if rng.random() < 0.2:
            order[0] = rng.choice([order[1], "Z", "state 7"])
        given = rng.choice([values, [truth.get(name, values[0]) for name in order]])
        label, point = rng.choice(LABELS), rng.choice(".,")
        typed = rng.choice([", ", "; ", " and "]).join(
            label.format(name, written(value, 2).replace(".", point))
            for name, value in zip(order, given, strict=True)
        )
        floats = [float(value) for value in values]
        verdict = judge(typed, floats, names=[[name] for name in names]).verdict
        assert (verdict == "right") == (dict(zip(order, given, strict=True)) == truth), typed
        assert (verdict == "unread") == (set(order) != set(names)), typed
        assert judge(typed, floats).verdict == "unread", typed


def test_arithmetic_agrees_with_pythons():
    rng = random.Random(14)

    def expression(depth):
        if not depth:
            return str(rng.randint(1, 12))
        left, right = expression(depth - 1), expression(rng.randrange(depth))
        shape = rng.choice(["{} + {}", "{}*{}", "({})/({})", "{} - ({})", "-({})**2 + {}", "{}/{}"])
        return shape.format(left, right)

    for _ in range(300):
        typed = expression(rng.randint(1, 3))
        exact = "".join(f"Fraction({s})" if s.isdigit() else s for s in re.split(r"(\d+)", typed))
        with suppress(ZeroDivisionError):
            value = eval(exact, {"Fraction": Fraction})
            assert judge(typed, [float(value)]).verdict == "right", typed
            assert judge(typed, [float(value + Fraction(1, 50))]).verdict != "right", typed
