"""Worlds that a reader builds: how to solve any in bounded time, and some to start from."""

import warnings
from functools import lru_cache
from typing import NamedTuple

from chapter_code.dp.endless import EndlessError
from chapter_code.dp.model import Flags, Floats
from chapter_code.dp.optimal import value_iteration
from chapter_code.dp.ties import polished, tied_for_best
from chapter_code.worlds.grid import GRID_LAYOUT, GRID_THETA, grid_mdp
from chapter_code.worlds.layout import Layout

LONGEST_SIDE = 30
HASTY_SWEEPS = 300
PATIENT_SWEEPS = 5_000


class World(NamedTuple):
    layout: Layout
    step_reward: float
    gamma: float
    slip: float


class Plan(NamedTuple):
    """A world's values and best moves, as far as `sweeps` sweeps have found them."""

    values: Floats
    best: Flags
    sweeps: int
    settled: bool


@lru_cache(maxsize=64)
def plan_for(world: World, hasty: bool) -> Plan | None:
    """None if the values do not exist. A hasty plan gives up sooner, and may miss a tie."""
    if not world.layout.cells:
        return None
    mdp, gamma = grid_mdp(world.layout, world.slip, world.step_reward), world.gamma
    most = HASTY_SWEEPS if hasty else PATIENT_SWEEPS
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The plan says whether it settled.
            solution = value_iteration(mdp, gamma, theta=GRID_THETA, max_sweeps=most)
    except EndlessError:
        return None
    polishing = solution.converged and not hasty
    exact = polished(mdp, solution.values, gamma, most) if polishing else solution.values
    best = tied_for_best(mdp, exact, gamma)
    return Plan(solution.values, best, solution.steps, solution.converged)


def rooms_layout() -> Layout:
    """The largest world: rooms joined by doorways, each with a pit in the middle."""

    def symbol(row: int, column: int) -> str:
        r, c = row % 6, column % 6
        if (r == 5 and row < LONGEST_SIDE - 1) or (c == 5 and column < LONGEST_SIDE - 1):
            door = (row // 6 + 2 * (column // 6)) % 5
            return "." if (r, c) in ((5, door), (4 - door, 5)) else "#"
        return "P" if r == c == 2 else "."

    side = range(LONGEST_SIDE)
    ends = {(side[-1], 0): "S", (0, side[-1]): "G"}
    return Layout(tuple("".join(ends.get((r, c)) or symbol(r, c) for c in side) for r in side))


BRIDGE_LAYOUT = Layout((".....", ".PPP.", "S...G", ".PPP.", "....."))
CLIFF_LAYOUT = Layout(("......", "......", "......", "SPPPPG"))
EXAMPLE_LAYOUTS = {
    "Chapter": GRID_LAYOUT,
    "Bridge": BRIDGE_LAYOUT,
    "Cliff": CLIFF_LAYOUT,
    "Rooms": rooms_layout(),
}
