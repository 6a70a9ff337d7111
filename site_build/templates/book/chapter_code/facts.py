"""The names that the pages' check comments can use."""

from chapter_code.cooling import DRINKABLE, LOSS, POURED, ROOM, temperature, waiting_time

__all__ = ["DRINKABLE", "LOSS", "POURED", "ROOM", "drop", "temperature", "waiting_time"]


def drop(minute: int) -> float:
    """The degrees that are lost during a minute."""
    return temperature(minute - 1) - temperature(minute)
