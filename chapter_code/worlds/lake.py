"""The frozen lake, with states and actions numbered as in Gymnasium's FrozenLake-v1."""

from chapter_code.dp.model import MDP
from chapter_code.worlds.grid import grid_mdp
from chapter_code.worlds.layout import Layout

LAKE_LAYOUT = Layout(("S...", ".P.P", "...P", "P..G"))  # the pits are holes in the ice
LAKE_MOVES = ("left", "down", "right", "up")
LAKE_SLIP = 2 / 3  # the meant move and each sideways one are equally likely
LAKE_DISCOUNT = 0.95


def frozen_lake(slip: float = LAKE_SLIP) -> MDP:
    """Only the goal pays. A hole ends the episode with nothing."""
    return grid_mdp(LAKE_LAYOUT, slip, step_reward=0, pit_reward=0, moves=LAKE_MOVES)
