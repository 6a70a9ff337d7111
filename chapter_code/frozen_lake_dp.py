# /// script
# requires-python = ">=3.9"
# ///
"""Solve the frozen lake, and find how often each policy gets across.

Try changing LAKE_DISCOUNT, LAKE_SLIP, LAKE_THRESHOLD or LAKE_STEP_LIMIT. Or edit MY_ARROWS,
and see whether your own policy can beat the optimal one.
"""

from collections.abc import Sequence

import numpy as np

from chapter_code.worlds.lake import LAKE_DISCOUNT, LAKE_MOVES, LAKE_ROWS, Lake
from chapter_code.worlds.rows import MARKS, find, table

# isort: split
from chapter_code.dp.algorithms import policy_iteration, value_iteration
from chapter_code.dp.backup import backup
from chapter_code.worlds.lake_odds import LAKE_STEP_LIMIT, chance_within
from chapter_code.worlds.lake_sweeps import LAKE_THRESHOLD

# One of < v > ^ for each cell. H is a hole and G is the goal.
MY_ARROWS = """
v ^ v ^
< H v H
^ v v H
H > > G
"""


def read_arrows(text: str) -> list[int]:
    """The action number that the text draws in each cell."""
    marks, symbols = "".join(text.lower().split()), "".join(LAKE_ROWS)
    actions = {MARKS[move]: a for a, move in enumerate(LAKE_MOVES)}
    if len(marks) != len(symbols):
        raise ValueError(f"MY_ARROWS has {len(marks)} cells, not {len(symbols)}")
    for cell, mark in enumerate(marks):
        if symbols[cell] in "S." and mark not in actions:
            raise ValueError(f"MY_ARROWS, cell {cell}: {mark!r} is not one of < v > ^")
    return [actions.get(mark, 0) for mark in marks]


def print_lake(labels: Sequence[str]) -> None:
    """A label for each cell of firm ice."""
    shown = [list(row.replace("P", "H")) for row in LAKE_ROWS]
    for r, c in find(LAKE_ROWS, "S."):
        shown[r][c] = labels[r * len(shown[r]) + c]
    print(table(shown))


if __name__ == "__main__":
    lake, gamma, mine = Lake(), LAKE_DISCOUNT, read_arrows(MY_ARROWS)
    assert 0 <= gamma <= 1, "the discount must be from 0 to 1"
    assert (lake.P >= 0).all(), "the slip must be from 0 to 1"

    print(f"Policy iteration from the uniform policy, at discount {gamma:g}")
    uniform = np.full(lake.R.shape, 1 / len(LAKE_MOVES))
    rounds = list(policy_iteration(lake, gamma, uniform))
    for number, (_policy, values) in enumerate(rounds, start=1):
        print(f"  round {number}: the start is worth {values[0]:.5f}")
    optimal_policy, optimal_values = rounds[-1]
    print_lake([f"{value:.3f}" for value in optimal_values])

    print(f"\nValue iteration, until the change is at most {LAKE_THRESHOLD:g}")
    sweeps = list(value_iteration(lake, gamma, LAKE_THRESHOLD))
    values, change = sweeps[-1]
    error = abs(values - optimal_values).max()
    print(f"  sweep {len(sweeps)}: the change is {change:.1e}, and the error is {error:.1e}")

    calm = Lake(slip=0)  # here any discount makes haste pay
    values, change = list(value_iteration(calm, 0.5, theta=1e-12))[-1]
    plans = {
        "Optimal policy": optimal_policy.argmax(axis=1).tolist(),
        "Shortest path": backup(calm, values, 0.5).argmax(axis=1).tolist(),
        "My arrows": mine,
    }
    for name, plan in plans.items():
        chance = chance_within(lake, plan, LAKE_STEP_LIMIT)[0]
        ever = chance_within(lake, plan, 2_000)[0]
        print(f"\n{name}: {chance:.2%} reach the goal within {LAKE_STEP_LIMIT} steps", end="")
        print(f", and {ever:.2%} within 2,000")
        print_lake([MARKS[LAKE_MOVES[action]] for action in plan])
