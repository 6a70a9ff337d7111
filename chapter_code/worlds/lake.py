"""The world: a frozen lake, numbered as in Gymnasium's FrozenLake-v1."""

import numpy as np

from chapter_code.dp.model import MDP
from chapter_code.worlds.grid import grid_mdp, slides
from chapter_code.worlds.layout import Layout

LAKE_ROWS = ("S...", ".P.P", "...P", "P..G")  # the pits are holes in the ice
LAKE_MOVES = ("left", "down", "right", "up")
LAKE_SLIP = 2 / 3  # the meant move and each sideways one are equally likely
LAKE_DISCOUNT = 0.95
LAKE_LAYOUT = Layout(LAKE_ROWS)


class Lake:
    """Only the goal pays. Nothing follows it or a hole, so there P is all zeros."""

    def __init__(self, slip: float = LAKE_SLIP) -> None:
        symbols = "".join(LAKE_ROWS)
        chance, successor = slides(LAKE_ROWS, slip, LAKE_MOVES)
        self.P = np.zeros((len(symbols), len(LAKE_MOVES), len(symbols)))
        for k, a, s in np.ndindex(successor.shape):
            if symbols[s] not in "GP":
                self.P[s, a, successor[k, a, s]] += chance[k]
        self.R = self.P[:, :, symbols.index("G")]  # 1 times the chance of the goal


def frozen_lake(slip: float = LAKE_SLIP) -> MDP:
    """The same slides, with each outcome kept apart, for the rest of the solver."""
    return grid_mdp(LAKE_LAYOUT, slip, step_reward=0, pit_reward=0, moves=LAKE_MOVES)
