"""The lake's values and sweeps from its rules alone, with none of the solver's code."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from chapter_code.common.exact import ExactAction, exact_q, exact_values
from chapter_code.lake.facts.exact_crossing import three_landings
from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES
from chapter_code.worlds.lake_odds import lake_states

FIRM_STATES = lake_states("S.")
GOAL_STATE = lake_states("G")[0]
EVERY_MOVE = range(len(LAKE_MOVES))


def exact_slide(state: int, actions: Sequence[int]) -> ExactAction:
    """What follows a choice among `actions` at random."""
    ends = [end for action in actions for end in three_landings(state, action)]
    chances = {end: Fraction(ends.count(end), len(ends)) for end in ends}
    prize = chances.get(GOAL_STATE, Fraction(0))
    return prize, {end: p for end, p in chances.items() if end in FIRM_STATES}


def exact_lake_values(choose: Callable[[int], Sequence[int]], gamma: Fraction) -> list[Fraction]:
    """Each state's value under the policy that picks at random among `choose(state)`."""
    values = exact_values({s: exact_slide(s, choose(s)) for s in FIRM_STATES}, gamma)
    return [values.get(s, Fraction(0)) for s in range(len(LAKE_LAYOUT.cells))]


def solves_optimality(values: Sequence[Fraction], gamma: Fraction) -> bool:
    """Whether the best Q equals V, exactly, in every state."""
    table = dict(enumerate(values))
    return all(
        max(exact_q(exact_slide(s, [a]), table, gamma) for a in EVERY_MOVE) == values[s]
        for s in FIRM_STATES
    )


def plain_sweeps(gamma: float, count: int) -> list[Mapping[int, float]]:
    """Value iteration as plain loops: the guess of zero, then `count` sweeps."""
    moves = {s: [three_landings(s, a) for a in EVERY_MOVE] for s in FIRM_STATES}
    history: list[Mapping[int, float]] = [dict.fromkeys(FIRM_STATES, 0.0)]
    for _ in range(count):
        worth = {s: gamma * value for s, value in history[-1].items()} | {GOAL_STATE: 1.0}
        history.append({
            s: max(sum(worth.get(end, 0) for end in ends) / len(ends) for ends in options)
            for s, options in moves.items()
        })  # fmt: skip
    return history
