"""Stopping too early in the world with one state."""

from chapter_code.dp.optimal import value_iteration
from chapter_code.worlds.loop import LOOP_DISCOUNT, LOOP_REWARD, LOOP_TOLERANCE, loop_mdp


class LoopFacts:
    reward, gamma, tolerance = LOOP_REWARD, LOOP_DISCOUNT, LOOP_TOLERANCE
    """The reward, the discount and the tolerance in the world with one state."""

    def worth(self) -> float:
        """The state's true value: the reward divided by one minus the discount."""
        return self.reward / (1 - self.gamma)

    def plain_stop(self) -> float:
        """The value reached by stopping as soon as a sweep's change is below the tolerance."""
        return float(value_iteration(loop_mdp(), self.gamma, theta=self.tolerance).values[0])

    def certified_stop(self) -> float:
        """The value reached by sweeping until the error is sure to be within the tolerance."""
        return float(value_iteration(loop_mdp(), self.gamma, tolerance=self.tolerance).values[0])


one_loop = LoopFacts()
