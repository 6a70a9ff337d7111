"""The chapter's grid again, in fractions and from its rules alone, to check the solver."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from chapter_code.common.exact import ExactAction, as_fraction, exact_q, exact_values
from chapter_code.worlds.grid import (
    GOAL_REWARD,
    GRID_DISCOUNT,
    GRID_LAYOUT,
    GRID_STEP_REWARD,
    PIT_REWARD,
)
from chapter_code.worlds.rows import MOVES, Cell


def landing_cell(cell: Cell, step: tuple[int, int]) -> Cell:
    target = cell[0] + step[0], cell[1] + step[1]
    return target if target in GRID_LAYOUT.cells else cell


def exact_move(cell: Cell, move: str, slip: Fraction) -> ExactAction:
    prizes = {"G": GOAL_REWARD, "P": PIT_REWARD}
    meant, reward = MOVES[move], Fraction(0)
    sideways = [step for step in MOVES.values() if abs(step[0]) != abs(meant[0])]
    chances: dict[Cell, Fraction] = defaultdict(Fraction)
    for step, p in [(meant, 1 - slip), *((step, slip / 2) for step in sideways)]:
        after = landing_cell(cell, step)
        reward += p * as_fraction(prizes.get(GRID_LAYOUT[after], GRID_STEP_REWARD))
        if GRID_LAYOUT[after] not in prizes:
            chances[after] += p
    return reward, chances


def proven_values(policy: Mapping[Cell, str], slip: float) -> list[Fraction]:
    """The policy's exact values, once it is shown that no move anywhere can improve on them."""
    gamma, exact_slip = as_fraction(GRID_DISCOUNT), as_fraction(slip)
    values = exact_values({c: exact_move(c, move, exact_slip) for c, move in policy.items()}, gamma)
    for cell in policy:
        for move in MOVES:
            if exact_q(exact_move(cell, move, exact_slip), values, gamma) > values[cell]:
                raise ValueError(f"at slip {slip}, {move} improves on the policy in {cell}")
    return list(values.values())
