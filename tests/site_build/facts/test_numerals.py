from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.facts.retype import retyped
from site_build.kit.reading import numeral_equals, read_numeral


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.52", "0.52"), ("-1", "-1"), ("−1", "-1"), ("–1", "-1"), ("&minus;1", "-1"),
        ("+1", "1"), (".5", "0.5"), ("73.6%", "0.736"), (r"73.6\%", "0.736"),
        ("73.6 %", "0.736"), ("5 per cent", "0.05"), ("2,000", "2000"), ("2{,}000", "2000"),
        (r"2\,000", "2000"), ("1e-6", "1e-6"), ("1.2E+3", "1200"), ("10^{-6}", "1e-6"),
        ("10^6", "1e6"), ("10⁻⁶", "1e-6"), ("10<sup>−6</sup>", "1e-6"), ("10^{10}", "1e10"),
        (r"1.2 \times 10^{-10}", "1.2e-10"), ("3 × 10⁸", "3e8"), (r"\frac{1}{3}", "1/3"),
        (r"-\tfrac12", "-1/2"), ("2/3", "2/3"), ("1½", "3/2"), ("-$5", "-5"),
        ("Sixteen", "16"), ("twenty-nine", "29"),
    ],
)  # fmt: skip
def test_reads_numbers_as_typed(text, value):
    assert read_numeral(text)[0] == Fraction(value)
    assert numeral_equals(text, float(Fraction(value)))
    assert not numeral_equals(text, float(Fraction(value)) * 2.1)


@pytest.mark.parametrize(
    ("text", "value", "equal"),
    [
        ("0.13", 0.125, True), ("0.12", 0.125, False), ("-0.13", -0.125, True),
        ("2.68", 2.675, True), ("0.50", 0.504, True), ("0.500", 0.504, False),
        ("0.0", -1e-17, True), ("1/3", 0.3333, False), ("2,000", 2001, False),
        ("3.14159265358979", 3.141592653589793, True), ("1e-6", 1.4e-6, True),
        ("12345678901234567890", 12345678901234567891, False),
    ],
)  # fmt: skip
def test_compares_at_the_precision_typed_with_halves_away_from_zero(text, value, equal):
    assert numeral_equals(text, value) is equal


@pytest.mark.parametrize(
    ("text", "value", "new"),
    [
        ("0.52", 0.4999, "0.50"), ("−1", -2, "−2"), ("−1", 2, "2"), ("+1", 3, "+3"),
        ("0.1", -1e-17, "0.0"), ("73.6%", 0.0448, "4.5%"), ("2{,}000", 12345, "12{,}345"),
        ("1e-6", 2e-7, "2e-7"), ("10^{-6}", 1e-9, "10^{-9}"), ("10⁻⁶", 3e-5, "3 × 10⁻⁵"),
        (r"1.2 \times 10^{-10}", 9.99e-4, r"1.0 \times 10^{-3}"), ("Six", 21, "Twenty-one"),
        (r"\tfrac{1}{3}", 0.25, r"\tfrac{1}{4}"), ("1/3", 0.4, "2/5"), (".5", 0.7, ".7"),
    ],
)  # fmt: skip
def test_retypes_in_the_same_style(text, value, new):
    assert retyped(text, value) == new


@settings(derandomize=True, max_examples=300)
@given(
    st.sampled_from(["1", "0.50", "2,000.0", "7.1%", "1.25e3", r"2.0 \times 10^{3}", "−3.000"]),
    st.floats(-1e9, 1e9).filter(lambda value: abs(value) > 1e-9),
)
def test_a_retyped_number_is_right_to_half_its_last_digit(model, value):
    new = retyped(model, value)
    typed, place = read_numeral(new)
    assert numeral_equals(new, value)
    assert abs(typed - Fraction(value)) <= Fraction(Decimal("0.501").scaleb(place))
