"""Send each bit several times, and let the copies vote."""

from math import comb

NOISE = 0.1  # the chance that one bit flips


def failure(copies: int, noise: float = NOISE) -> float:
    """The chance that most of an odd number of copies flip."""
    n, p, q = copies, noise, 1 - noise
    majorities = range(n // 2 + 1, n + 1)
    return sum(comb(n, k) * p**k * q ** (n - k) for k in majorities)


def copies_needed(risk: float, noise: float = NOISE) -> int:
    """The fewest copies whose vote fails less often than this."""
    copies = 1
    while failure(copies, noise) >= risk:
        copies += 2
    return copies
