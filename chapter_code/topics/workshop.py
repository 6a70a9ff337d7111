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
    chapter = World(GRID_LAYOUT, GRID_STEP_REWARD, GRID_DISCOUNT, GRID_SLIP)
    calm = chapter._replace(slip=0.0)
    bridge = chapter._replace(layout=BRIDGE_LAYOUT)
    undiscounted = 1.0
    doorstep = (0, 2)  # The only safe way in to the goal.

    def start_value(self, world: World) -> float:
        layout = world.layout
        return float(settled_plan(world).values[layout.state[layout.find("S")[0]]])

    def moves(self, world: World, cell: Cell) -> list[str]:
        best = settled_plan(world).best[world.layout.state[cell]]
        return [move for move, is_best in zip(MOVES, best, strict=True) if is_best]

    def walled(self, world: World, cell: Cell) -> World:
        rows = [list(row) for row in world.layout.rows]
        rows[cell[0]][cell[1]] = "#"
        return world._replace(layout=Layout(tuple(map("".join, rows))))

    def with_each_wall(self, world: World) -> dict[Cell, float]:
        return {c: self.start_value(self.walled(world, c)) for c in world.layout.find(".")}

    @cached_property
    def best_wall(self) -> Cell:
        values = self.with_each_wall(self.chapter)
        return max(values, key=values.__getitem__)

    @property
    def shut_out(self) -> World:
        return self.walled(self.chapter, self.doorstep)

    @cached_property
    def turns(self) -> dict[float, list[Cell]]:
        return all_turns(self.chapter)

    def costing(self, cost: float) -> World:
        return self.calm._replace(step_reward=-cost)

    def despair(self, cell: Cell) -> float:
        """The least cost, in hundredths, at which the cell below a pit steps up into it."""
        costs = [n / 100 for n in range(201)]
        return costs[
            bisect_left(costs, True, key=lambda c: "up" in self.moves(self.costing(c), cell))
        ]

    def worked_walk(self, cost: float) -> list[float]:
        """The terms for three moves that cost and a fourth that wins, and then their total."""
        weights = [self.calm.gamma**t for t in range(4)]
        total = weights[3] * GOAL_REWARD - cost * sum(weights[:3])
        return [-cost, weights[1], cost, weights[2], cost, weights[3], GOAL_REWARD, total]

    @property
    def wage(self) -> float:
        """The pay for a move at which moving for ever is worth as much as the goal."""
        return GOAL_REWARD * (1 - self.chapter.gamma)

    def avoids_goal(self, pay: float) -> bool:
        return "right" not in self.moves(self.costing(-pay), self.doorstep)

    def has_values(self, world: World) -> bool:
        return plan_for(world, False) is not None

    @cached_property
    def bridge_turns(self) -> list[float]:
        """The slips at which the bridge's start turns."""
        start = BRIDGE_LAYOUT.start
        slips = [slip for slip, cells in all_turns(self.bridge).items() if start in cells]
        if len(slips) != 2:
            raise ValueError(f"the text needs the bridge's start to turn twice, not at {slips}")
        return slips

    def on_bridge(self, slip: float) -> list[str]:
        return self.moves(self.bridge._replace(slip=slip), BRIDGE_LAYOUT.find("S")[0])


workshop = WorkshopFacts()
