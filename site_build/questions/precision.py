"""Decides whether one typed number is a value, to the precision that a question asks for."""

from decimal import Decimal
from fractions import Fraction

from site_build.questions.sums import Amount

DECIMALS, FIGURES = 2, 2  # What is asked unless the question sets its decimals.
HUGE = 10**6  # From here up, figures alone count, and not decimals.
EXACT_WITHIN = Fraction(1, 10**7)  # A value found by iteration is a little off the true one.
NOISE = 1e-12
TEN = Fraction(10)
# From best to worst. The first two are right.
RIGHT, ONCE_ROUNDED, TOO_SHORT, DIGITS_OFF, WRONG = range(5)


def grade(typed: Amount, value: float, decimals: int | None) -> int:
    if is_exact(typed.value, value, decimals):
        return RIGHT
    true, asked = _without_noise(value), asked_place(value, decimals)
    gap, place = abs(typed.value - true), _last_place(typed)
    # An exact half may go either way: Python rounds -2.125 to -2.12, and schools to -2.13.
    if place is not None and 2 * gap <= TEN**place:
        return RIGHT if place <= asked else TOO_SHORT
    if isinstance(value, int):
        return WRONG
    # Spare digits may come from rounded inputs, so may be off by a tenth of the last one asked.
    fine = min(asked, -(DECIMALS if decimals is None else decimals), _last_figure(value))
    has_spare_digits = place is None or place < fine
    if has_spare_digits and _rounds_alike(typed.value, true, fine) and 10 * gap < TEN**fine:
        return ONCE_ROUNDED
    is_near = 2 * gap <= TEN**asked and _rounds_alike(typed.value, true, asked)
    return DIGITS_OFF if is_near and place is not None else WRONG


def is_exact(typed: Fraction, value: float, decimals: int | None) -> bool:
    if isinstance(value, int):
        return typed == value
    if not typed:
        return abs(value) < NOISE
    size, spare_digit = abs(Fraction(value)), TEN ** -((decimals or DECIMALS) + 2)
    return abs(typed - Fraction(value)) <= max(min(size * EXACT_WITHIN, spare_digit), size / 10**15)


def asked_place(value: float, decimals: int | None) -> int:
    """The power of ten of the last digit that a rounded answer must give."""
    if abs(value) >= HUGE and decimals is None:
        return _last_figure(value)
    place, smallest = (-DECIMALS, 10 ** (FIGURES - 1)) if decimals is None else (-decimals, 1)
    # 0.099 has two figures as 0.10, but 0.008 has too few as 0.01, and none as 0.
    while value and round(abs(Fraction(value)) / TEN**place) < smallest:
        place -= 1
    return place


def _last_place(typed: Amount) -> int | None:
    """The zeros of 17,000,000 only fill it up."""
    zeros = len(typed.numeral) - len(typed.numeral.rstrip("0"))
    is_filled = typed.numeral.lstrip("-").isdecimal() and abs(typed.value) >= HUGE and zeros >= 3
    return zeros if is_filled else typed.place


def _without_noise(value: float) -> Fraction:
    """A computed 2.675 is a half, though its float is not."""
    return Fraction(value if isinstance(value, int) else f"{value:.14g}")


def _rounds_alike(typed: Fraction, true: Fraction, place: int) -> bool:
    return 2 * abs(round(typed / TEN**place) - true / TEN**place) <= 1


def _last_figure(value: float) -> int:
    """The place of the last of the figures that are asked by default."""
    return Decimal(value).adjusted() + 1 - FIGURES
