"""Facts about the worlds that the reader is challenged to build."""

from bisect import bisect_left
from functools import cached_property

from chapter_code.worlds.grid import (
    GOAL_REWARD,
    GRID_DISCOUNT,
    GRID_LAYOUT,
    GRID_SLIP,
    GRID_STEP_REWARD,
)
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES, Cell
from chapter_code.worlds.turns import LAST_THOUSANDTH, PER_SLIP, hop_from, turned_cells
from chapter_code.worlds.workshop import BRIDGE_LAYOUT, LONGEST_SIDE, Plan, World, plan_for


def settled_plan(world: World) -> Plan:
    plan = plan_for(world, False)
    if plan is None or not plan.settled:
        raise ValueError(f"{world} does not settle")
    return plan


def all_turns(world: World) -> dict[float, list[Cell]]:
    """The cells that turn at each slip that the editor's strip marks."""
    turns, reached = {}, 0
    while reached < LAST_THOUSANDTH:
        reached, is_turn, _ = hop_from(world, reached)
        if is_turn:
            turns[reached / PER_SLIP] = turned_cells(world, reached - 1, reached)
    return turns


class WorkshopFacts:
    side = LONGEST_SIDE
    """The most cells that a side of your world can have."""
    chapter = World(GRID_LAYOUT, GRID_STEP_REWARD, GRID_DISCOUNT, GRID_SLIP)
    """The chapter's own slippery grid."""
    calm = chapter._replace(slip=0.0)
    """The chapter's grid with no slip."""
    bridge = chapter._replace(layout=BRIDGE_LAYOUT)
    undiscounted = 1.0
    """The discount that takes nothing away."""
    doorstep = (0, 2)
    """The row and column of the only safe way in to the goal."""

    def start_value(self, world: World) -> float:
        """The optimal value of the start in a given world."""
        layout = world.layout
        return float(settled_plan(world).values[layout.state[layout.find("S")[0]]])

    def moves(self, world: World, cell: Cell) -> list[str]:
        """A cell's best moves in a given world."""
        best = settled_plan(world).best[world.layout.state[cell]]
        return [move for move, is_best in zip(MOVES, best, strict=True) if is_best]

    def walled(self, world: World, cell: Cell) -> World:
        rows = [list(row) for row in world.layout.rows]
        rows[cell[0]][cell[1]] = "#"
        return world._replace(layout=Layout(tuple(map("".join, rows))))

    def with_each_wall(self, world: World) -> dict[Cell, float]:
        """The start's optimal value with one more wall, for each place where the wall could go."""
        return {c: self.start_value(self.walled(world, c)) for c in world.layout.find(".")}

    @cached_property
    def best_wall(self) -> Cell:
        """The row and column at which one more wall raises the start's value most."""
        values = self.with_each_wall(self.chapter)
        return max(values, key=values.__getitem__)

    @property
    def shut_out(self) -> World:
        """The chapter's grid with a wall across the only safe way in to the goal."""
        return self.walled(self.chapter, self.doorstep)

    @cached_property
    def turns(self) -> dict[float, list[Cell]]:
        """The slips at which some arrow turns on the chapter's grid, with the cells that turn."""
        return all_turns(self.chapter)

    def costing(self, cost: float) -> World:
        """The grid with no slip, and a given cost for each move."""
        return self.calm._replace(step_reward=-cost)

    def despair(self, cell: Cell) -> float:
        """The least cost of a move, to a hundredth, at which stepping up into the pit is best."""
        costs = [n / 100 for n in range(201)]
        return costs[
            bisect_left(costs, True, key=lambda c: "up" in self.moves(self.costing(c), cell))
        ]

    def worked_walk(self, cost: float) -> list[float]:
        """The numbers in the return of three moves that cost and a fourth that wins."""
        weights = [self.calm.gamma**t for t in range(4)]
        total = weights[3] * GOAL_REWARD - cost * sum(weights[:3])
        return [-cost, weights[1], cost, weights[2], cost, weights[3], GOAL_REWARD, total]

    @property
    def wage(self) -> float:
        """The pay for a move at which moving for ever is worth as much as the goal."""
        return GOAL_REWARD * (1 - self.chapter.gamma)

    def avoids_goal(self, pay: float) -> bool:
        """Whether the robot beside the goal declines to step in, when each move pays a wage."""
        return "right" not in self.moves(self.costing(-pay), self.doorstep)

    def has_values(self, world: World) -> bool:
        """Whether a world has finite values."""
        return plan_for(world, False) is not None

    @cached_property
    def bridge_turns(self) -> list[float]:
        """The slips at which the best move from the bridge's start changes."""
        start = BRIDGE_LAYOUT.start
        slips = [slip for slip, cells in all_turns(self.bridge).items() if start in cells]
        if len(slips) != 2:
            raise ValueError(f"the text needs the bridge's start to turn twice, not at {slips}")
        return slips

    def on_bridge(self, slip: float) -> list[str]:
        """The best moves from the bridge's start at a given slip."""
        return self.moves(self.bridge._replace(slip=slip), BRIDGE_LAYOUT.find("S")[0])


workshop = WorkshopFacts()
