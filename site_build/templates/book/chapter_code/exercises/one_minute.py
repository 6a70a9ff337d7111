from collections.abc import Callable, Iterator
from math import isclose

from chapter_code.cooling import LOSS, POURED, ROOM


def one_minute(now: float, room: float, loss: float) -> float:
    """The temperature a minute from now."""
    return now - loss * (now - room)


# The build fails if the checks accept a `wrong_*` function. Readers are not shown them.
def wrong_whole_temperature(now: float, room: float, loss: float) -> float:
    return now - loss * now


def wrong_fixed_room(now: float, room: float, loss: float) -> float:
    return now - loss * (now - ROOM)


def wrong_fixed_loss(now: float, room: float, loss: float) -> float:
    return now - LOSS * (now - room)


def check(answer: Callable[[float, float, float], float]) -> Iterator[str]:
    cases = {"A hot drink": (POURED, ROOM, LOSS), "A cold drink on a hot day": (5.0, 30.0, 0.2)}
    for name, (now, room, loss) in cases.items():
        yield name
        got, wanted = answer(now, room, loss), one_minute(now, room, loss)
        assert isinstance(got, int | float), f"Return a number, not {got!r}."
        assert isclose(got, wanted), f"Expected {wanted:.12g}, but got {got:.12g}."
