"""The odds of crossing the lake, in fractions and from its rules alone, to check the solver."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from chapter_code.facts.exact import ExactAction, exact_values
from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES
from chapter_code.worlds.lake_odds import LAKE_START, lake_states
from chapter_code.worlds.layout import MOVES


def three_landings(state: int, action: int) -> list[int]:
    """Where the meant move and its two neighbours on the compass end."""
    row, column = LAKE_LAYOUT.cells[state]
    steps = (MOVES[LAKE_MOVES[(action + turn) % len(LAKE_MOVES)]] for turn in (-1, 0, 1))
    return [LAKE_LAYOUT.state.get((row + down, column + right), state) for down, right in steps]


def counted_crossings(policy: Sequence[int], steps: int) -> Fraction:
    """Walk forwards, counting the ways to be in each cell. The sweeps work backwards."""
    ice, ways = lake_states("S."), Counter({LAKE_START: 1})
    for _ in range(steps):
        before, ways = ways, Counter()
        for state, count in before.items():
            for after in three_landings(state, policy[state]) if state in ice else [state] * 3:
                ways[after] += count
    return Fraction(sum(ways[goal] for goal in lake_states("G")), ways.total())


def eventual_crossing(policy: Sequence[int]) -> Fraction:
    """The chance of the goal with no limit on the steps."""
    ice, goals = lake_states("S."), lake_states("G")

    def move(state: int) -> ExactAction:
        landings = three_landings(state, policy[state])
        chances = {after: Fraction(landings.count(after), len(landings)) for after in landings}
        prize = sum((p for after, p in chances.items() if after in goals), Fraction(0))
        return prize, {after: p for after, p in chances.items() if after in ice}

    return exact_values({state: move(state) for state in ice}, Fraction(1))[LAKE_START]
