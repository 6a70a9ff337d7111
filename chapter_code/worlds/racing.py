"""A race from a guess of zero to the optimal values, on a clock that counts backups."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from chapter_code.dp.algorithms import improve, policy_evaluation
from chapter_code.dp.backup import backup
from chapter_code.dp.improvement import policy_iteration
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.policy import uniform_policy
from chapter_code.dp.sweeping import has_settled, sweeps
from chapter_code.worlds.grid import GRID_DISCOUNT, slippery_grid
from chapter_code.worlds.lake import LAKE_DISCOUNT, frozen_lake

FINISH_ERROR = 1e-6
FULL_DEPTH = 1000  # so deep that every evaluation on these courses settles first
RACE_DEPTHS = (1, 2, 3, 5, 10, 20, 30, 50, 100, FULL_DEPTH)

Stride = tuple[Floats, bool]  # the values after a sweep, and whether it tried every action


class Split(NamedTuple):
    """The sweeps so far that tried every action, those that tried one, and the error left."""

    improving: int
    evaluating: int
    error: float


def policy_strides(mdp: MDP, gamma: float, depth: int) -> Iterator[Stride]:
    """The values after each sweep, and whether it began a round."""
    values, policy = np.zeros(len(mdp.R)), uniform_policy(mdp)
    always = np.eye(len(mdp.actions))
    while True:
        policy = always[improve(backup(mdp, values, gamma), policy)]
        run = policy_evaluation(mdp, policy, gamma, theta=0, guess=values)
        for number, (values, change) in enumerate(run, start=1):
            yield values, number == 1
            if number == depth or has_settled(change, gamma, FINISH_ERROR):
                break


class Course:
    """A world to race on. A run is a split for the start, and one for each sweep to the finish."""

    def __init__(self, mdp: MDP, gamma: float) -> None:
        self.mdp, self.gamma = mdp, gamma
        self.exact = policy_iteration(mdp, gamma).values
        self.states = int((~mdp.terminal).sum())
        self.choices = int(mdp.available[~mdp.terminal].sum())
        self.by_values = cache(self._by_values)
        self.by_policies = cache(self._by_policies)

    def backups(self, split: Split, *, of_actions: bool = True) -> int:
        """The work so far: one for each Q(s, a) that was needed, or else for each new V(s)."""
        improving_cost = self.choices if of_actions else self.states
        return split.improving * improving_cost + split.evaluating * self.states

    def _by_values(self, *, in_place: bool = False) -> list[Split]:
        steps = sweeps(self.mdp, self.gamma, in_place=in_place)
        return self._run((step.values, True) for step in steps)

    def _by_policies(self, depth: int) -> list[Split]:
        return self._run(policy_strides(self.mdp, self.gamma, depth))

    def _run(self, strides: Iterable[Stride]) -> list[Split]:
        run = [Split(0, 0, float(abs(self.exact).max()))]
        for values, improves in strides:
            improving, evaluating, _ = run[-1]
            error = float(abs(values - self.exact).max())
            run.append(Split(improving + improves, evaluating + (not improves), error))
            if error < FINISH_ERROR:
                break
        return run


@cache
def race_course(world: str) -> Course:
    """The course named "lake", "calm" (the lake with no slip) or "grid"."""
    if world == "grid":
        return Course(slippery_grid(), GRID_DISCOUNT)
    return Course(frozen_lake(slip=0) if world == "calm" else frozen_lake(), LAKE_DISCOUNT)
