"""Numbers as a book prints them: a real minus sign, and never a negative zero."""

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, decimals: int = 2) -> str:
    """`fixed(-0.125)` is "−0.13": halves go away from zero, as they do in the prose."""
    return f"{value * (1 + 1e-13):z,.{decimals}f}".replace("-", "−")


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


def counted(count: int, noun: str) -> str:
    """`counted(1, "sweep")` is "1 sweep", and `counted(2000, "sweep")` is "2,000 sweeps"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
