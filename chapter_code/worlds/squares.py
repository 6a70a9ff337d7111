"""Empty square grids in which every move costs the same, the last one too."""

from chapter_code.dp.model import MDP
from chapter_code.worlds.grid import grid_mdp
from chapter_code.worlds.layout import Layout

MOVE_REWARD = -1.0
LAB_DISCOUNT = 1.0
LAB_THETA = 1e-3
TWO_CORNER_LAYOUT = Layout(("G...", "....", "....", "...G"))


def lab_layout(size: int) -> Layout:
    """A square with one terminal cell, at the bottom right."""
    return Layout(("." * size,) * (size - 1) + ("." * (size - 1) + "G",))


def lab_grid(size: int) -> MDP:
    """The backup lab's world."""
    return grid_mdp(lab_layout(size), 0, MOVE_REWARD, goal_reward=MOVE_REWARD)


def two_corner_grid() -> MDP:
    """Sutton and Barto's example 4.1, with the states named by number as they are there."""
    mdp = grid_mdp(TWO_CORNER_LAYOUT, 0, MOVE_REWARD, goal_reward=MOVE_REWARD)
    mdp.states = range(len(mdp.states))
    return mdp
