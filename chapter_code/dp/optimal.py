"""Value iteration with its checks, and the solution that both it and policy iteration return."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.endless import (
    NEGLIGIBLE,
    check_no_endless_gain,
    finishing_policy,
    may_overshoot,
    resting_actions,
    ways_out,
)
from chapter_code.dp.evaluation import policy_values
from chapter_code.dp.model import MDP, ROUNDING, Flags, Floats, Indices
from chapter_code.dp.sweeping import MAX_SWEEPS, TOLERANCE, settle, sweeps
from chapter_code.dp.ties import polished, term_sizes, tied_for_best

# Above this discount, a lead that passes for a tie is earned so often that it can matter.
LONG_SIGHTED = 0.999


@dataclass(frozen=True, eq=False)
class Solution:
    """The optimal values, if `converged`. `steps` counts sweeps, or policy iteration's rounds."""

    mdp: MDP = field(repr=False)
    gamma: float
    values: Floats
    converged: bool
    steps: int

    @cached_property
    def best(self) -> Flags:
        """best[s, a]: whether action a is best in state s, alone or tied with others."""
        return tied_for_best(self.mdp, self._polished, self.gamma)

    @cached_property
    def policy(self) -> Indices:
        """One best action for each state: the first, unless a long future tells them apart."""
        first: Indices = self.best.argmax(axis=1)
        if self.gamma <= LONG_SIGHTED:
            return first
        if self.gamma < 1:
            q = backup(self.mdp, self._polished, self.gamma)
            return np.asarray(best_actions(q, ROUNDING).argmax(axis=1))
        # With no discount, walking in circles ties with walking to the goal.
        size, _ = term_sizes(self.mdp, self.values, self.gamma)
        worthless = self.values <= NEGLIGIBLE * size
        way = ways_out(self.mdp, self.best, resting_actions(self.mdp) & worthless[:, None])
        return np.where(way >= 0, way, first)

    @cached_property
    def _polished(self) -> Floats:
        return polished(self.mdp, self.values, self.gamma) if self.converged else self.values


def value_iteration(
    mdp: MDP,
    gamma: float,
    *,
    tolerance: float = TOLERANCE,
    theta: float | None = None,
    in_place: bool = False,
    max_sweeps: int = MAX_SWEEPS,
) -> Solution:
    """The optimal values, to within `tolerance` or until a sweep's change is below `theta`."""
    start: ArrayLike = 0.0
    if gamma == 1:
        check_no_endless_gain(mdp)
        safe = finishing_policy(mdp)
        if may_overshoot(mdp, tolerance):
            start = policy_values(mdp, safe, gamma)
    steps = sweeps(mdp, gamma, start=start, in_place=in_place)
    estimate = settle(steps, gamma, tolerance, theta, max_sweeps)
    return Solution(mdp, gamma, estimate.values, estimate.converged, estimate.sweeps)
