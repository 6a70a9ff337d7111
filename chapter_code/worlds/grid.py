"""Grids with a slippery floor."""

from collections.abc import Iterable, Sequence

import numpy as np

from chapter_code.dp.model import MDP, Floats, Indices
from chapter_code.dp.sparse import SparseP
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES, find

GRID_LAYOUT = Layout(("...G", ".#.P", "S..."))
GRID_STEP_REWARD = -0.04  # for each move that does not enter a goal or a pit
GRID_DISCOUNT = 0.9
GRID_SLIP = 0.2  # the chance that a move goes sideways
GRID_THETA = 1e-9  # stop when no value changes by this much in a sweep
GOAL_REWARD = 1.0
PIT_REWARD = -1.0


def slides(rows: Sequence[str], slip: float, moves: Iterable[str]) -> tuple[Floats, Indices]:
    """A move goes as meant, or to either side: chance[k] and successor[k, a, s]."""
    state = {cell: s for s, cell in enumerate(find(rows, ".SGP"))}
    lands = {}
    for down, right in MOVES.values():
        # A bump stays put, and nothing leaves a goal or a pit.
        lands[down, right] = np.array([
            s if rows[r][c] in "GP" else state.get((r + down, c + right), s)
            for (r, c), s in state.items()
        ])  # fmt: skip
    steps = [MOVES[move] for move in moves]
    meant = [lands[down, right] for down, right in steps]
    one_side = [lands[right, down] for down, right in steps]  # swapped, it is a quarter turn
    other_side = [lands[-right, -down] for down, right in steps]
    return np.array([1 - slip, slip / 2, slip / 2]), np.array([meant, one_side, other_side])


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
        self.over = np.array([symbol in "GP" for symbol in symbols])
        self.pays = np.array([{"G": goal, "P": pit}.get(symbol, step) for symbol in symbols])
        self.P = SparseP(*slides(rows, slip, moves))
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
