"""Numbers as a book prints them: a real minus sign, and never a negative zero."""

from collections.abc import Iterable

MOST_DECIMALS = 17
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, decimals: int = 2) -> str:
    """`fixed(-0.125)` is "−0.13": halves go away from zero, as they do in the prose."""
    # The nudge rounds a half away from zero. It must stay clear of the last digit.
    nudge = min(abs(value) * 1e-13, 0.01 * 10**-decimals)
    text = f"{abs(value) + nudge:,.{decimals}f}"
    return f"−{text}" if value < 0 and text.strip("0.") else text


def scientific(value: float, decimals: int = 1) -> str:
    """`scientific(0.00025)` is "2.5 × 10⁻⁴", and `scientific(1e-6)` is "10⁻⁶"."""
    if value == 0:
        return "0"
    mantissa, _, exponent = f"{value:.{decimals}e}".partition("e")
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if float(mantissa) == 1 else f"{mantissa.replace('-', '−')} × {power}"


def compact(value: float, decimals: int = 4) -> str:
    """Fixed decimals, or a power of ten when those would show less than two digits."""
    return scientific(value) if abs(value) < 10 ** (1 - decimals) else fixed(value, decimals)


def decimals_apart(value: float, others: Iterable[float], least: int = 2) -> int:
    """The fewest decimals, from `least` up, at which no different number reads as `value` does."""
    rivals = [other for other in others if other != value]
    for decimals in range(least, MOST_DECIMALS):
        if all(fixed(rival, decimals) != fixed(value, decimals) for rival in rivals):
            return decimals
    return max(least, MOST_DECIMALS)


def counted(count: int, noun: str) -> str:
    """`counted(1, "sweep")` is "1 sweep", and `counted(2000, "sweep")` is "2,000 sweeps"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
