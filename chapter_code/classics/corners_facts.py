"""Facts about the grid with two terminal corners: Sutton and Barto's example 4.1."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import count

import numpy as np

from chapter_code.common.exact import ExactAction, as_fraction, exact_values
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.dp.model import MDP, Flags, Floats
from chapter_code.dp.optimal import value_iteration
from chapter_code.dp.policy import uniform_policy
from chapter_code.dp.sweeping import sweeps
from chapter_code.worlds.rows import MOVES, Cell
from chapter_code.worlds.squares import MOVE_REWARD, TWO_CORNER_LAYOUT, two_corner_grid


class CornerFacts:
    layout = TWO_CORNER_LAYOUT
    """The map of the grid with two terminal corners."""
    reward = MOVE_REWARD
    """The reward for each move."""
    gamma = 1
    """The discount on this grid."""
    top_row = (1, 2, 3)
    """The states of the top row, without its terminal corner."""

    @cached_property
    def mdp(self) -> MDP:
        """The grid's rules: its states, moves and rewards."""
        return two_corner_grid()

    @cached_property
    def uniform(self) -> Floats:
        """The random walker's chance of choosing each move in each state."""
        return uniform_policy(self.mdp)

    def after(self, number: int, in_place: bool = False) -> Floats:
        """The random walker's values after a given number of sweeps."""
        steps = sweeps(self.mdp, self.gamma, self.uniform, in_place=in_place)
        return next(step.values for step in steps if step.number == number)

    @cached_property
    def limit(self) -> Floats:
        """The random walker's values once the sweeps have settled."""
        return evaluate_policy(self.mdp, self.uniform, self.gamma).values

    @cached_property
    def limit_in_place(self) -> Floats:
        """The random walker's values once sweeps in place have settled."""
        return evaluate_policy(self.mdp, self.uniform, self.gamma, in_place=True).values

    @property
    def ends(self) -> list[int]:
        """The terminal states."""
        return np.flatnonzero(self.mdp.terminal).tolist()

    def top(self, values: Floats) -> Floats:
        """The values along the top row, without its terminal corner."""
        return values[list(self.top_row)]

    def neighbours(self, values: Floats, state: int) -> list[float]:
        """The values of where left, up, right and down lead."""
        return [float(values[after]) for after in self.mdp.successor[0, :, state]]

    def worked(self, values: Floats, state: int) -> list[float]:
        """The numbers in a backup: the reward, a move's chance, four neighbours and the result."""
        weight, around = float(self.uniform[state, 0]), self.neighbours(values, state)
        return [self.reward, weight, *map(abs, around), self.reward + weight * sum(around)]

    def greedy(self, values: Floats) -> Flags:
        return best_actions(backup(self.mdp, values, self.gamma), tolerance=1e-9)

    @cached_property
    def optimal(self) -> Floats:
        """The optimal values, found by value iteration."""
        return value_iteration(self.mdp, self.gamma).values

    def only_best_moves(self, values: Floats) -> bool:
        """Whether every move that looks best by these values is an optimal move."""
        return bool(np.all(self.greedy(values) <= self.greedy(self.optimal)))

    @cached_property
    def first_optimal(self) -> int:
        """The first sweep after which every greedy move is optimal."""
        return next(k for k in count(1) if self.only_best_moves(self.after(k)))

    @property
    def distances(self) -> list[int]:
        """The fewest moves from each cell to a terminal corner."""
        return [self.layout.distances()[cell] for cell in self.layout.cells]

    @cached_property
    def exact(self) -> list[Fraction]:
        """The random walker's values, solved in exact fractions with no sweeps."""
        floor = self.layout.find(".")

        def wander(cell: Cell) -> ExactAction:
            ahead = [(cell[0] + down, cell[1] + right) for down, right in MOVES.values()]
            ends = Counter(there if there in self.layout.state else cell for there in ahead)
            chances = {end: Fraction(n, len(MOVES)) for end, n in ends.items() if end in floor}
            return as_fraction(self.reward), chances

        values = exact_values({cell: wander(cell) for cell in floor}, Fraction(self.gamma))
        return [values.get(cell, Fraction(0)) for cell in self.layout.cells]


corners = CornerFacts()
