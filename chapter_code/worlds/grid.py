"""The world: a grid with a slippery floor."""

from collections.abc import Iterable, Sequence

import numpy as np

from chapter_code.dp.model import MDP
from chapter_code.dp.sparse import SparseP
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES, find
from chapter_code.worlds.sliding import slides

GRID_LAYOUT = Layout(("...G", ".#.P", "S..."))
GRID_STEP_REWARD = -0.04  # for each move that does not enter a goal or a pit
GRID_DISCOUNT = 0.9
GRID_SLIP = 0.2  # the chance that a move goes sideways
GRID_THETA = 1e-9  # stop when no value changes by this much in a sweep
GOAL_REWARD = 1.0
PIT_REWARD = -1.0


class Grid:
    """Each cell but the walls is a state, row by row. A goal or a pit ends the walk."""

    def __init__(
        self,
        rows: Sequence[str],
        slip: float,
        step: float,
        goal: float = GOAL_REWARD,
        pit: float = PIT_REWARD,
        moves: Iterable[str] = MOVES,
    ) -> None:
        symbols = "".join(rows).replace("#", "")
        self.cells = find(rows, ".SGP")
        self.over = np.array([symbol in "GP" for symbol in symbols])
        self.pays = np.array([{"G": goal, "P": pit}.get(symbol, step) for symbol in symbols])
        chance, successor = slides(rows, slip, moves)
        self.P = SparseP(chance, successor)
        self.R = self.P @ self.pays  # what the next cell pays, on average
        self.R[self.over] = 0


def grid_mdp(
    layout: Layout,
    slip: float,
    step_reward: float,
    *,
    goal_reward: float = GOAL_REWARD,
    pit_reward: float = PIT_REWARD,
    moves: Sequence[str] = tuple(MOVES),
) -> MDP:
    """A `Grid`, checked, and with each outcome's own reward, for the rest of the solver."""
    if not 0 <= slip <= 1:
        raise ValueError(f"slip must be from 0 to 1, not {slip}")
    grid = Grid(layout.rows, slip, step_reward, goal_reward, pit_reward, moves)
    possible = grid.P.chance > 0
    chance, successor = grid.P.chance[possible, None, None], grid.P.successor[possible]
    reward = np.where(grid.over, 0.0, grid.pays[successor])
    return MDP(chance, successor, reward, grid.over[successor], states=layout.cells, actions=moves)


def slippery_grid(slip: float = GRID_SLIP, layout: Layout = GRID_LAYOUT) -> MDP:
    """The chapter's grid, or another layout under the same rules."""
    return grid_mdp(layout, slip, GRID_STEP_REWARD)
