"""Facts about the slippery grid. Cells are (row, column)."""

from bisect import bisect_left
from functools import cache
from itertools import pairwise
from math import ceil

from chapter_code.common.exact import agree
from chapter_code.common.history import sweep_history
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.grid.exact import landing_cell, proven_values
from chapter_code.worlds.grid import (
    GOAL_REWARD,
    GRID_DISCOUNT,
    GRID_LAYOUT,
    GRID_SLIP,
    GRID_STEP_REWARD,
    GRID_THETA,
    PIT_REWARD,
    slippery_grid,
)
from chapter_code.worlds.rows import MOVES, Cell

# The slips among which turning points are sought. Past the last, some cells turn a second time.
FINE_SLIPS = [n / 1000 for n in range(1, 501)]


@cache
def solved_grid(slip: float, gamma: float) -> Solution:
    return value_iteration(slippery_grid(slip), gamma, theta=GRID_THETA)


class GridFacts:
    layout = GRID_LAYOUT
    """The map of the slippery grid."""
    gamma = GRID_DISCOUNT
    """The discount on the grid."""
    theta = GRID_THETA
    """The threshold: sweeps stop once the largest change is below it."""
    step_reward = GRID_STEP_REWARD
    """The reward for an ordinary move."""
    goal_reward = GOAL_REWARD
    """The reward for reaching the goal."""
    pit_reward = PIT_REWARD
    """The reward for falling into the pit."""
    calm = 0.0
    """The chance of a slip on a floor that is not slippery."""
    slip = GRID_SLIP
    """The chance that a move slips to one side or the other."""
    impatient = 0.1
    """The low discount that the page tries."""
    patient = 0.99
    """The high discount that the page tries."""
    fork = (2, 1)
    """The row and column of the cell where the short and the long route part."""
    below_pit = (2, 3)
    """The row and column of the cell below the pit."""
    beside_pit = (1, 2)
    """The row and column of the cell beside the pit."""

    @property
    def start(self) -> Cell:
        """The row and column of the start."""
        return self.layout.find("S")[0]

    @property
    def floor(self) -> list[Cell]:
        return self.layout.find(".S")

    def sweeps(self, slip: float) -> int:
        """How many sweeps value iteration takes at a given slip."""
        return solved_grid(slip, self.gamma).steps

    def value(self, slip: float, cell: Cell) -> float:
        """A cell's optimal value at a given slip, found by value iteration."""
        return float(solved_grid(slip, self.gamma).values[self.layout.state[cell]])

    def best(self, slip: float, cell: Cell, gamma: float = GRID_DISCOUNT) -> list[str]:
        """A cell's best moves at a given slip and discount. They come as left, up, right, down."""
        flags = solved_grid(slip, gamma).best[self.layout.state[cell]]
        return [move for move, is_best in zip(MOVES, flags, strict=True) if is_best]

    def changed(self, before: float, after: float) -> list[Cell]:
        """The cells whose best moves differ between two slips."""
        return [cell for cell in self.floor if self.best(before, cell) != self.best(after, cell)]

    def turn(self, cell: Cell) -> tuple[float, float]:
        """The two slips, a thousandth apart, between which a cell's best move changes."""
        bold = self.best(FINE_SLIPS[0], cell)
        n = bisect_left(FINE_SLIPS, True, key=lambda slip: self.best(slip, cell) != bold)
        if n == len(FINE_SLIPS):
            raise ValueError(f"{cell} does not turn at any slip up to {FINE_SLIPS[-1]}")
        return FINE_SLIPS[n - 1], FINE_SLIPS[n]

    def turn_moves(self, cell: Cell) -> list[str]:
        """A cell's best move just before the slip at which it turns, and just after."""
        return [move for slip in self.turn(cell) for move in self.best(slip, cell)]

    @property
    def tour(self) -> list[float]:
        """The slips on show: none, the usual one, and round numbers just past two of the turns."""
        turns = (self.turn(cell)[1] for cell in (self.below_pit, self.beside_pit))
        return [self.calm, self.slip, *(ceil(10 * slip) / 10 for slip in turns)]

    def route(self, slip: float, cell: Cell, gamma: float = GRID_DISCOUNT) -> list[Cell]:
        """The cells that the arrows lead through on the way to the goal, if no move slips."""
        route: list[Cell] = []
        while self.layout[cell] != "G":
            if cell in route:
                raise ValueError("the arrows do not lead to the goal")
            route.append(cell)
            cell = landing_cell(cell, MOVES[self.best(slip, cell, gamma)[0]])
        return route

    def moves(self, slip: float, cell: Cell, gamma: float = GRID_DISCOUNT) -> int:
        """How many moves the arrows take from a cell to the goal, if none of them slips."""
        return len(self.route(slip, cell, gamma))

    def passes_pit(self, slip: float, cell: Cell) -> bool:
        """Whether the arrows lead from a cell to the goal by way of a cell next to the pit."""
        return any(self.safe_moves(step) != list(MOVES) for step in self.route(slip, cell))

    def shortest(self, cell: Cell) -> int:
        """The fewest moves from a cell to the goal."""
        return self.layout.distances()[cell]

    def safe_moves(self, cell: Cell) -> list[str]:
        """The moves from a cell that cannot end in the pit, even with a slip."""
        mdp, pits = slippery_grid(), {self.layout.state[pit] for pit in self.layout.find("P")}
        return [
            move
            for a, move in enumerate(MOVES)
            if pits.isdisjoint(o.successor for o in mdp.outcomes(self.layout.state[cell], a))
        ]

    def backs_to_pit(self, slip: float, gamma: float = GRID_DISCOUNT) -> bool:
        """Whether both cells next to the pit choose a move that cannot end in it."""
        cells = self.beside_pit, self.below_pit
        return all(self.best(slip, cell, gamma) == self.safe_moves(cell) for cell in cells)

    def arrival(self, cell: Cell) -> int:
        """The first sweep after which a cell has its final value, when nothing slips."""
        history = sweep_history(slippery_grid(self.calm), self.gamma, self.sweeps(self.calm))
        values = history[:, self.layout.state[cell]]
        return int((values == values[-1]).argmax())

    def biggest_loser(self, slip: float) -> Cell:
        """The cell whose value falls most when the floor becomes slippery."""
        return max(self.floor, key=lambda c: self.value(self.calm, c) - self.value(slip, c))

    def values_fall(self, slips: list[float]) -> bool:
        """Whether every floor cell's value falls each time the slip grows."""
        return all(
            self.value(more, cell) < self.value(less, cell)
            for less, more in pairwise(slips)
            for cell in self.floor
        )

    def closed_form(self, cell: Cell) -> float:
        """A cell's value with no slip, as the sum of discounted rewards on its shortest route."""
        wait = self.shortest(cell) - 1
        costs = sum(self.gamma**t * self.step_reward for t in range(wait))
        return costs + self.gamma**wait * self.goal_reward

    def is_proven(self, slip: float) -> bool:
        """Whether exact fractions confirm the solver's arrows and values."""
        exact = proven_values({cell: self.best(slip, cell)[0] for cell in self.floor}, slip)
        return agree(exact, [self.value(slip, cell) for cell in self.floor])


grid = GridFacts()
