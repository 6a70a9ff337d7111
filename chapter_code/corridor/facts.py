"""Facts about the corridor."""

from chapter_code.common.exact import agree
from chapter_code.common.history import sweep_history
from chapter_code.dp.model import Floats
from chapter_code.dp.optimal import value_iteration
from chapter_code.worlds.corridor import (
    CORRIDOR_CELLS,
    CORRIDOR_DISCOUNT,
    CORRIDOR_REWARD,
    corridor_mdp,
)


class CorridorFacts:
    cells = CORRIDOR_CELLS
    """The corridor's cells."""
    reward = CORRIDOR_REWARD
    """The reward for stepping into the goal."""
    gamma = CORRIDOR_DISCOUNT
    """The discount in the corridor."""
    impatient = 0.5
    """The smaller discount that the question tries."""

    def after(self, sweep: int) -> Floats:
        """The cells' values after a given number of sweeps."""
        return sweep_history(corridor_mdp(), self.gamma, sweep)[-1, :-1]

    def values(self, gamma: float = CORRIDOR_DISCOUNT) -> Floats:
        """The cells' values once value iteration has settled."""
        return value_iteration(corridor_mdp(), gamma).values[:-1]

    def worked(self, cell: str, sweep: int) -> list[float]:
        """The numbers in one backup: reward + discount × next value = new value."""
        s = self.cells.index(cell)
        next_value = [*self.after(sweep - 1), 0][s + 1]
        return [corridor_mdp().R[s, 0], self.gamma, next_value, self.after(sweep)[s]]

    def changed(self, sweep: int) -> list[str]:
        """The cells whose values change in a given sweep."""
        moves = self.after(sweep) - self.after(sweep - 1)
        return [cell for cell, move in zip(self.cells, moves, strict=True) if move]

    def matches_closed_form(self) -> bool:
        """Whether each cell's value is the reward, discounted once for each step of waiting."""
        waits = reversed(range(len(self.cells)))
        return agree(self.values(), [self.gamma**wait * self.reward for wait in waits])


corridor = CorridorFacts()
