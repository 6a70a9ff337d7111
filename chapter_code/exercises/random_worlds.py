"""Models with no story, which have none of the regularities that let wrong code pass by luck."""

from random import Random

from chapter_code.dp import MDP, Outcome

STATES = range(4)
ACTIONS = range(3)
CHANCES = ([1.0], [0.3, 0.7], [0.25, 0.6, 0.15], [0.1, 0.2, 0.3, 0.4])
CHANCE_OF_ENDING = 0.2


def random_mdp(seed: int, lowest: float, highest: float) -> MDP:
    """The rewards lie between `lowest` and `highest`."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    draw = Random(seed).random

    def outcome(chance: float) -> Outcome:
        reward = round(lowest + (highest - lowest) * draw(), 4)
        return Outcome(chance, int(len(STATES) * draw()), reward, draw() < CHANCE_OF_ENDING)

    return MDP.from_named(
        {
            s: {a: [outcome(p) for p in CHANCES[(s + a) % len(CHANCES)]] for a in ACTIONS}
            for s in STATES
        }
    )
