"""On generated pages whose numbers are all checked, no change to a digit or a sign passes."""

import random
import re

from tests.pages import faults

# Each has `#` for the numeral, with its sign.
NUMERALS = [
    "#", "**#**", "[#](a.md)", "$#$", "$x = #$", r"\(\hat y \approx #\)", "<b>#</b>", "USD #",
    r"$\begin{pmatrix} # & a \end{pmatrix}$", r"$\mathbf{#}$", r"$f \lt #$", "$e^{#}$", "温度は#度",
    r"$\frac{#}{n}$", r"$\text{so #}$", "![it is #](a.png)", "(#)", r"$\sqrt{#}$",
]  # fmt: skip
BLOCKS = [
    "It is {}.\n{}", "## About {} {}", "- It is {}\n{}", "- a\n\n    It is {}\n    {}",
    "> It is {}\n> {}", "!!!note\n\n    It is {}\n    {}", "| a |\n|--|\n| {} |\n{}",
    "Term\n:   It is {} {}", '<div markdown="1">\nIt is {}\n{}\n</div>',
    "::: question\nWhat?\n::: answer\nIt is {}\n{}\n:::",
]  # fmt: skip


def generated(dice):
    """A page with `#` for each numeral, and their values."""
    blocks, count = [], 0
    for _ in range(dice.randint(1, 3)):
        forms = dice.choices(NUMERALS, k=dice.randint(1, 3))
        names = ", ".join(f"v[{count + n}]" for n in range(len(forms)))
        quiet = dice.choice(["", " in Chapter 3", r" for $1 - \gamma$", " `5`"])
        text = " or ".join(forms).replace("#", "\0") + quiet
        blocks.append(dice.choice(BLOCKS).format(text, f"<!-- numbers: {names} -->"))
        count += len(forms)
    values = [dice.choice([-1, 1]) * dice.randint(31, 9999) / 10 for _ in range(count)]
    return "\n\n".join(blocks), values


def filled(text, numerals):
    remaining = iter(numerals)
    return re.sub("\0", lambda _: next(remaining), text)


def test_changing_any_digit_or_sign_fails():
    for seed in range(120):
        dice = random.Random(seed)
        text, values = generated(dice)
        numerals = [str(value) for value in values]
        assert faults(filled(text, numerals), {"v": values}) == [], filled(text, numerals)
        for position, numeral in enumerate(numerals):
            at = dice.choice([m.start() for m in re.finditer(r"\d", numeral)])
            digit = dice.choice([d for d in "123456789" if d != numeral[at]])
            for wrong in (numeral[:at] + digit + numeral[at + 1 :], str(-values[position])):
                mutant = filled(text, [*numerals[:position], wrong, *numerals[position + 1 :]])
                [fault] = faults(mutant, {"v": values})
                assert "says" in fault, mutant
