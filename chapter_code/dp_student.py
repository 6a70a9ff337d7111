"""Plan a student's days three ways: policy evaluation, policy iteration and value iteration.

Change a reward or a probability in STUDENT_DAYS, or STUDENT_DISCOUNT. Predict the best policy,
and run it again.
"""

import sys
from collections.abc import Iterable

from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.improvement import rounds
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.sweeping import Sweep, has_settled, sweeps
from chapter_code.worlds.student import (
    ALWAYS_REST,
    STUDENT_DISCOUNT,
    STUDY_WHEN_FRESH,
    student_mdp,
)

SWEEPS_TO_PRINT = (1, 2, 3, 10, 20)
ACCURACY = 1e-6


def print_row(label: object, cells: Iterable[object], note: str = "") -> None:
    columns = (f"{x:10.4f}" if isinstance(x, float) else f"{x!s:>10}" for x in cells)
    print(f"{label!s:>7}{''.join(columns)}   {note}".rstrip())


def print_sweeps(mdp: MDP, steps: Iterable[Sweep], gamma: float) -> Floats:
    """Print a few sweeps and the last, and return the values that they settle on."""
    print_row("sweep", mdp.states)
    for step in steps:
        if has_settled(step.change, gamma, ACCURACY):
            break
        if step.number in SWEEPS_TO_PRINT:
            print_row(step.number, step.values)
    print_row(step.number, step.values, "settled")
    return step.values


def describe_policy(mdp: MDP, weights: Floats) -> str:
    """The action with the greatest weight in each state."""
    choices = zip(mdp.states, weights.argmax(axis=1), strict=True)
    return ", ".join(f"{state}: {mdp.actions[a]}" for state, a in choices)


def plan_three_ways(mdp: MDP, gamma: float) -> None:
    exact = solve_policy(mdp, STUDY_WHEN_FRESH, gamma)
    print(f"Policy evaluation ({', '.join(f'{s}: {a}' for s, a in STUDY_WHEN_FRESH.items())})")
    print_sweeps(mdp, sweeps(mdp, gamma, STUDY_WHEN_FRESH), gamma)
    print_row("exact", exact, "solved directly")

    print("\nPolicy iteration")
    print_row("round", mdp.states)
    for step in rounds(mdp, gamma, ALWAYS_REST):
        print_row(step.number, step.values, describe_policy(mdp, step.policy))
    print(f"Round {step.number} changed nothing, so its policy is optimal.")

    print("\nValue iteration")
    values = print_sweeps(mdp, sweeps(mdp, gamma), gamma)
    print(f"Best actions ({describe_policy(mdp, backup(mdp, values, gamma))})")


if __name__ == "__main__":
    try:
        plan_three_ways(student_mdp(), STUDENT_DISCOUNT)
    except ValueError as error:
        sys.exit(f"error: {error}")
