"""The names that the pages' check comments can use."""

from itertools import combinations, product
from math import prod

from chapter_code.mending import MESSAGE, SPARE, mend, send
from chapter_code.voting import NOISE, copies_needed, failure

__all__ = ["MESSAGE", "NOISE", "SPARE", "copies_needed", "counted", "failure", "mends", "votes"]

votes = [{"Copies $n$": n, "Chance of a wrong vote": failure(n)} for n in (1, 3, 5, 7)]


def counted(copies: int) -> float:
    """The chance of a wrong vote, from a list of every pattern of flips."""
    patterns = (flips for flips in product((0, 1), repeat=copies) if 2 * sum(flips) > copies)
    return sum(prod(NOISE if flip else 1 - NOISE for flip in flips) for flips in patterns)


def mends(count: int) -> list[bool]:
    """Whether the message survives, for each way to damage this many bytes."""
    places = combinations(range(len(MESSAGE) + SPARE), count)
    return [mend(send(SPARE, damaged), SPARE) == MESSAGE for damaged in places]
