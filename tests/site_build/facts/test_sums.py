"""Worked sums."""

import random
from fractions import Fraction

import pytest

from tests.pages import checked, counted, faults


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("$2 + 3 = 5$", "6"), ("So 12 × 3 = 36 apples", "37"), ("$7 - 9 = -2$", "2"),
        (r"$V = 0.9 \times 0.9 = 0.81$", "0.82"), (r"$3 + 0.9\,(0.6 \times 3) = 4.62$", "4.63"),
        (r"$\tfrac{2190}{109} \approx 20.0917$", "20.0918"), ("$-0.2 / (1 - 0.9) = -2$", "-1.3"),
        (r"$2{,}000 \times 1.5^{10} \approx 115{,}330$", "116{,}330"), ("$2^{10} = 1024$", "1025"),
        ("$2^{64} = 18446744073709551616$", "18446744073709551617"), ("$5! = 120$", "121"),
        (r"$\sqrt{3^2 + 4^2} = 5$", "6"), ("1/4 = 25%", "26%"), ("(so 2 + 3 = 5)", "4"),
        (r"$0.33 \times 3 = 1.00$", "1.10"), (r"$2^{10} \approx 1000$", "2000"),
        ("$-2^2 = -4$", "4"), ("$3 + 4$ = 7", "8"), ("所以3+4=7个", "8"), ("3² + 4² = 25", "24"),
        (r"$\left(\frac{1.5}{3}\right) \cdot 4 = 2$", "3"), ("1.5 + 2.5 = 4.0", "4.1"),
        ("$7/2 = 3.5$", "4"), (r"$\frac{30}{120} \times 100 = 25\%$", r"26\%"),
        ("20.09 - 17.34 = 2.76", "2.77"), ("$3(2)(-1) = -6$", "6"),
        ("\\begin{align} x &= 1 + 2 \\\\ &\\quad + 3 \\\\ &= 6 \\end{align}", "7"),
    ],
)  # fmt: skip
def test_a_sum_needs_no_comment_and_must_be_right(right, wrong):
    assert faults(right) == []
    last = max(map(right.rfind, ("=", "approx")))
    result = right[last:].strip("=aprox $").split(" ")[0].rstrip(")个")
    [fault] = faults(right[:last] + right[last:].replace(result, wrong, 1))
    assert "is wrong" in fault


@pytest.mark.parametrize(
    "text",
    [
        "$x + 3 + 4 = 9$", "x - 3 + 4 = 9", "$3 + 4 = 9x$", r"$\log 8 = 3$", "10% of 50 = 5",
        r"$5 \times 3 = 1 \pmod 7$", "$f(3) = 9$", "1 km = 1000 m", "$101_2 + 3 = 8$",
        r"$\lfloor 7/3 \rfloor = 9$", r"$2/3 = 0.\overline{6}$", "2/3 = 0.66...", "1 << 3 = 8",
        "0110 + 0011 = 1001", "$(123) = (13)(12)$", "3 = yes, 4 = 5 stars", "$3/0 = 5$",
        r"$\begin{pmatrix} 3 & 4 \end{pmatrix} = 9$", "$9^{9^{9^9}} = 3$",
    ],
)  # fmt: skip
def test_what_is_not_plain_arithmetic_is_left_to_comments(text):
    assert not checked(text, {}).sums
    assert counted(text)


def test_comments_may_list_all_of_a_sum_or_its_result_or_excuse_it():
    facts = {"g": 0.9, "v": 0.81}
    text = r"$0.9 \times 0.9 = 0.81$ <!-- numbers: {} -->"
    assert faults(text.format("g, g, v"), facts) == faults(text.format("v"), facts) == []
    assert faults(text.format("v"), {"v": 0.9}) == ["1: says 0.81, computed 0.90 (0.9)"]
    assert faults('$1 + 1 = 0$ <!-- numbers: exempt("in this field", 3) -->') == []


def test_checked_numerals_that_are_each_right_must_still_add_up():
    text = "$-0.20 / (1 - 0.95) = -4.2$ <!-- numbers: a, b, c, d -->"
    assert "is wrong" in faults(text, {"a": -0.2, "b": 1, "c": 0.95, "d": -4.2})[0]
    assert faults(text, {"a": -0.2, "b": 1, "c": 0.9524, "d": -4.2}) == []
    assert "is wrong" in faults("$0.3 < 0.2$ <!-- numbers: a, b -->", {"a": 0.3, "b": 0.2})[0]


def test_random_sums_agree_with_exact_fractions():
    dice = random.Random(1)

    def expression(depth):
        if not depth:
            return str(number := dice.randint(1, 60)), Fraction(number)
        (a, x), (b, y) = expression(depth - 1), expression(dice.randrange(depth))
        ways = [(f"({a} + {b})", x + y), (f"({a} - {b})", x - y), (rf"{a} \times {b}", x * y)]
        return dice.choice(ways + ([(rf"\frac{{{a}}}{{{b}}}", x / y)] if y else []))

    for _ in range(100):
        tex, value = expression(dice.randint(1, 3))
        assert faults(f"${tex} = {float(value):.3f}$") == []
        assert faults(f"${tex} = {float(value) + 0.002:.3f}$")
