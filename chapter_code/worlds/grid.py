"""Grid worlds with a slippery floor, and the one that the chapter uses."""

from collections.abc import Sequence

import numpy as np

from chapter_code.dp.model import MDP
from chapter_code.worlds.layout import MOVES, Layout

GRID_LAYOUT = Layout(("...G", ".#.P", "S..."))
GRID_STEP_REWARD = -0.04  # for each move that does not enter a goal or a pit
GRID_DISCOUNT = 0.9
GRID_SLIP = 0.2  # the chance that a move goes sideways
GRID_THETA = 1e-9  # stop when no value changes by this much in a sweep

GOAL_REWARD = 1.0
PIT_REWARD = -1.0


def grid_mdp(
    layout: Layout,
    slip: float,
    step_reward: float,
    *,
    goal_reward: float = GOAL_REWARD,
    pit_reward: float = PIT_REWARD,
    moves: Sequence[str] = tuple(MOVES),
) -> MDP:
    """The model of a grid. Its states are `layout.cells` and its actions are `moves`.

    A move goes as meant with probability 1 - slip, and to each side with slip / 2. A bump stays
    put. Entering a goal or a pit pays its reward instead of `step_reward`, and ends the episode.
    """
    if not 0 <= slip <= 1:
        raise ValueError(f"slip must be from 0 to 1, not {slip}")
    symbols = np.array([list(row) for row in layout.rows])
    rows, columns = np.nonzero(symbols != "#")
    here = np.arange(len(rows))
    state_at = np.full((layout.height + 2, layout.width + 2), -1)  # with a wall all round
    state_at[rows + 1, columns + 1] = here
    goal, pit = symbols[rows, columns] == "G", symbols[rows, columns] == "P"
    over = goal | pit

    down, right = np.transpose([MOVES[move] for move in moves])[:, :, None]
    ways = [(1 - slip, down, right), (slip / 2, right, down), (slip / 2, -right, -down)]
    ways = [way for way in ways if way[0] > 0]
    probability = np.array([p for p, _, _ in ways])[:, None, None]
    target = np.array([state_at[rows + 1 + dr, columns + 1 + dc] for _, dr, dc in ways])
    successor = np.where((target < 0) | over, here, target)

    entry_reward = np.where(goal, goal_reward, np.where(pit, pit_reward, step_reward))
    reward = np.where(over, 0.0, entry_reward[successor])
    return MDP(probability, successor, reward, over[successor], states=layout.cells, actions=moves)


def slippery_grid(slip: float = GRID_SLIP, layout: Layout = GRID_LAYOUT) -> MDP:
    """The chapter's grid, or another layout under the same rules."""
    return grid_mdp(layout, slip, GRID_STEP_REWARD)
