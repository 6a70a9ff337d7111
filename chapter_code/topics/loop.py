"""Stopping too early in the world with one state."""

from chapter_code.dp.optimal import value_iteration
from chapter_code.worlds.loop import LOOP_DISCOUNT, LOOP_REWARD, LOOP_TOLERANCE, loop_mdp


class LoopFacts:
    reward, gamma, tolerance = LOOP_REWARD, LOOP_DISCOUNT, LOOP_TOLERANCE

    def worth(self) -> float:
        """The sum of the geometric series."""
        return self.reward / (1 - self.gamma)

    def plain_stop(self) -> float:
        return float(value_iteration(loop_mdp(), self.gamma, theta=self.tolerance).values[0])

    def certified_stop(self) -> float:
        return float(value_iteration(loop_mdp(), self.gamma, tolerance=self.tolerance).values[0])


one_loop = LoopFacts()
