"""Solve the frozen lake, find when to stop sweeping, and count how often each policy gets across.

Try changing LAKE_DISCOUNT, LAKE_THRESHOLD, LAKE_SWEEPS or LAKE_STEP_LIMIT. Or edit MY_ARROWS, and
see whether your own policy can beat the optimal one.
"""

import sys
from collections.abc import Iterable, Sequence

from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.improvement import policy_iteration
from chapter_code.dp.model import MDP
from chapter_code.dp.optimal import value_iteration
from chapter_code.dp.policy import uniform_policy
from chapter_code.worlds.grid_text import MOVE_MARKS, format_grid
from chapter_code.worlds.lake import LAKE_DISCOUNT, LAKE_LAYOUT, LAKE_MOVES, frozen_lake
from chapter_code.worlds.lake_odds import (
    LAKE_EPISODES,
    LAKE_START,
    LAKE_STEP_LIMIT,
    chance_within,
    crossings,
    lake_plan,
    lake_states,
    run_seeds,
    standard_error,
)
from chapter_code.worlds.lake_sweeps import (
    LAKE_SWEEPS,
    LAKE_THRESHOLD,
    crossing_sweeps,
    optimal_from,
    progress_by_sweep,
)

# One of < v > ^ for each cell. H is a hole and G is the goal.
MY_ARROWS = """
v ^ v ^
< H v H
^ v v H
H > > G
"""


def read_arrows(text: str) -> list[int]:
    """The action number that the text draws in each cell."""
    marks, ice = "".join(text.lower().split()), lake_states("S.")
    actions = {MOVE_MARKS[move]: a for a, move in enumerate(LAKE_MOVES)}
    if len(marks) != len(LAKE_LAYOUT.cells):
        raise ValueError(f"MY_ARROWS has {len(marks)} cells, not {len(LAKE_LAYOUT.cells)}")
    for cell in ice:
        if marks[cell] not in actions:
            raise ValueError(f"MY_ARROWS, cell {cell}: {marks[cell]!r} is not one of < v > ^")
    return [actions[mark] if cell in ice else 0 for cell, mark in enumerate(marks)]


def print_lake(title: str, labels: Iterable[str]) -> None:
    print(f"\n{title}\n{format_grid(LAKE_LAYOUT, labels).replace('P', 'H')}")


def print_values(lake: MDP, gamma: float) -> None:
    optimal = value_iteration(lake, gamma).values
    starts = {
        "optimal": optimal,
        "optimal, on calm ice": value_iteration(frozen_lake(slip=0), gamma).values,
        "uniform policy": solve_policy(lake, uniform_policy(lake), gamma),
    }
    print(f"The start's value at discount {gamma:g}")
    for name, values in starts.items():
        print(f"  {name:<36}{values[LAKE_START]:.5f}")
    print_lake("Optimal values", (f"{value:.3f}" for value in optimal))


def print_stopping(lake: MDP, gamma: float) -> None:
    history = progress_by_sweep(lake, gamma, LAKE_SWEEPS)
    below = crossing_sweeps(history, LAKE_THRESHOLD)
    events = {
        "the greedy policy is optimal": optimal_from(history),
        f"the change is below {LAKE_THRESHOLD:g}": below.change,
        f"the error is below {LAKE_THRESHOLD:g}": below.error,
        f"the certificate is below {LAKE_THRESHOLD:g}": below.certificate,
    }
    print("\nValue iteration: the sweep from which")
    for event, number in events.items():
        print(f"  {event:<36}{number or f'not within LAKE_SWEEPS, {LAKE_SWEEPS}'}")
    count = policy_iteration(lake, gamma, uniform_policy(lake)).steps
    print(f"Policy iteration from the uniform policy: {count} rounds")


def print_odds(lake: MDP, plans: dict[str, Sequence[int]]) -> None:
    for name, plan in plans.items():
        print_lake(name, (MOVE_MARKS[LAKE_MOVES[action]] for action in plan))
    headings = "No limit", f"{LAKE_STEP_LIMIT} steps", f"{LAKE_EPISODES:,} played", "Std error"
    print(f"\n{'Chance of goal':<14}{''.join(f'{heading:>14}' for heading in headings)}")
    for name, plan in plans.items():
        ever = solve_policy(lake, plan, 1)[LAKE_START]
        exact = chance_within(lake, plan, LAKE_STEP_LIMIT)[LAKE_START]
        played = sum(crossings(plan, run_seeds(1))) / LAKE_EPISODES
        shares = ever, exact, played, standard_error(exact)
        print(f"{name:<14}{''.join(f'{abs(share):14.2%}' for share in shares)}")


def cross_the_lake() -> None:
    lake, mine = frozen_lake(), read_arrows(MY_ARROWS)
    print_values(lake, LAKE_DISCOUNT)
    print_stopping(lake, LAKE_DISCOUNT)
    optimal = lake_plan(gamma=LAKE_DISCOUNT)
    shortest = lake_plan(slip=0, gamma=0.5)  # on calm ice, any discount makes haste pay
    print_odds(lake, {"Optimal policy": optimal, "Shortest path": shortest, "My arrows": mine})


if __name__ == "__main__":
    try:
        cross_the_lake()
    except ValueError as error:
        sys.exit(f"error: {error}")
