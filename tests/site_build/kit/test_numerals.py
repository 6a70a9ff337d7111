import pytest

from site_build.kit.numerals import decimals_apart, fixed


@pytest.mark.parametrize(
    ("value", "others", "decimals"),
    [(1, [], 2), (1, [1, 0.5], 2), (1, [0.9999, 0.99], 4), (0, [-2e-7], 7), (1, [1 - 2e-15], 15)],
)
def test_just_enough_decimals_to_tell_a_number_from_the_others(value, others, decimals):
    assert decimals_apart(value, others) == decimals


def test_rounding_halves_away_from_zero_adds_no_false_digits():
    assert fixed(-59.5, 13) == "−59.5000000000000"
