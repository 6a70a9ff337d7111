from collections.abc import Callable, Iterator
from math import isclose

from chapter_code.cooling import LOSS, ROOM, temperature


def one_minute(now: float, room: float, loss: float) -> float:
    """The temperature a minute from now."""
    return now - loss * (now - room)


def check(answer: Callable[[float, float, float], float]) -> Iterator[str]:
    for minute in (0, 30):
        yield f"Minute {minute}"
        got, wanted = answer(temperature(minute), ROOM, LOSS), temperature(minute + 1)
        assert isinstance(got, int | float), f"Return a number, not {got!r}."
        assert isclose(got, wanted), f"Expected {wanted:.2f}, but got {got:.2f}."
