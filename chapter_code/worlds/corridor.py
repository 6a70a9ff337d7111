"""A row of cells with a goal at the end, and nothing to do but step right."""

from chapter_code.dp.model import MDP

CORRIDOR_CELLS = ("A", "B", "C")
CORRIDOR_REWARD = 1.0
CORRIDOR_DISCOUNT = 0.9


def corridor_mdp() -> MDP:
    """The cells in order, then the goal. Only the step into the goal pays."""
    table = {}
    for cell, after in zip(CORRIDOR_CELLS, [*CORRIDOR_CELLS[1:], "Goal"], strict=True):
        arrived = after == "Goal"
        table[cell] = {"right": [(1, after, CORRIDOR_REWARD if arrived else 0, arrived)]}
    return MDP.from_named(table | {"Goal": {}})
