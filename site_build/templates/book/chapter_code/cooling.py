"""How a drink cools."""

ROOM = 20.0  # °C
POURED = 90.0  # °C
DRINKABLE = 60.0  # °C
LOSS = 0.05  # the share of the gap to room temperature that is lost each minute


def temperature(minutes: int, loss: float = LOSS) -> float:
    """The gap to room temperature shrinks by the same factor every minute."""
    return ROOM + (POURED - ROOM) * (1 - loss) ** minutes


def waiting_time(loss: float = LOSS) -> int:
    """Whole minutes until the drink is cool enough."""
    minutes = 0
    while temperature(minutes, loss) > DRINKABLE:
        minutes += 1
    return minutes
