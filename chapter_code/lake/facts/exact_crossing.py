"""The odds of crossing the lake, in fractions and from its rules alone, to check the solver."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES
from chapter_code.worlds.lake_odds import LAKE_START, lake_states
from chapter_code.worlds.rows import MOVES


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
