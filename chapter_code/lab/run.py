"""A run of the backup lab, cut into steps. A step is one state's backup, or one improvement."""

from bisect import bisect_left
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from chapter_code.dp.explain import Backup, backups
from chapter_code.dp.model import Floats
from chapter_code.dp.policy import policy_weights, uniform_policy
from chapter_code.dp.stages import Stage, nonterminal, sweep_and_improve, sweep_until
from chapter_code.worlds.grid import GRID_LAYOUT, slippery_grid
from chapter_code.worlds.squares import lab_grid, lab_layout

WORLDS = {"2x2": "2 × 2", "4x4": "4 × 4", "slippery": "Slippery"}
SQUARE_SIZES = {"2x2": 2, "4x4": 4}
# Over twice the longest run that the controls allow.
MOST_STEPS = 30_000


class Moment(NamedTuple):
    """All that the lab shows after some steps."""

    values: Floats
    reads: Floats  # what the next backup will read
    policy: Floats | None
    replaced: Floats | None  # the policy before, if the latest step was an improvement
    executed: tuple[Backup, ...]  # the latest sweep so far; empty after an improvement
    mid_sweep: bool
    stages: list[Stage]  # those that are complete

    @property
    def changes(self) -> list[float]:
        """The largest change of each complete sweep."""
        return [stage.change for stage in self.stages if stage.change is not None]

    @property
    def sweep(self) -> int:
        """The number of the latest sweep, complete or not."""
        return len(self.changes) + self.mid_sweep

    @property
    def improvements(self) -> int:
        return len(self.stages) - len(self.changes)

    @property
    def switched(self) -> list[int]:
        """The states whose action the latest step changed."""
        if self.replaced is None:
            return []
        return np.flatnonzero((self.replaced != self.policy).any(axis=1)).tolist()


class Run:
    """One method on one world. It is worked out only as far as the reader has gone."""

    def __init__(self, world: str, method: str, in_place: bool, gamma: float, theta: float) -> None:
        size = SQUARE_SIZES.get(world)
        self.layout = lab_layout(size) if size else GRID_LAYOUT
        self.mdp = mdp = lab_grid(size) if size else slippery_grid()
        self.method, self.in_place, self.gamma, self.theta = method, in_place, gamma, theta
        self.order = nonterminal(mdp)

        uniform = policy_weights(mdp, uniform_policy(mdp))
        policy = None if method == "value" else uniform
        if method == "policy":
            self._coming = sweep_and_improve(theta, mdp, gamma, uniform, in_place)
        else:
            self._coming = sweep_until(theta, mdp, gamma, policy, in_place)
        self._stages = [Stage(policy, np.zeros(len(mdp.states)), None)]
        self._ends = [0]  # the steps taken by the end of each stage
        self._backups = lru_cache(maxsize=4)(self._replay)

    def clamp(self, steps: int) -> int:
        """`steps`, or the whole run's if it is shorter."""
        while self._ends[-1] < steps and (stage := next(self._coming, None)):
            self._stages.append(stage)
            self._ends.append(self._ends[-1] + (1 if stage.change is None else len(self.order)))
        return min(steps, self._ends[-1])

    def is_over(self, steps: int) -> bool:
        return self.clamp(steps + 1) <= steps

    def end_of_stage(self, steps: int) -> int:
        """The steps taken once the sweep or improvement that comes next is complete."""
        return self._ends[self._stage_of(steps + 1)]

    def at(self, steps: int) -> Moment:
        index = self._stage_of(steps)
        policy, values, change = self._stages[index]
        before = self._stages[max(index - 1, 0)]
        mid_sweep = steps < self._ends[index]
        complete = self._stages[1 : index + 1 - mid_sweep]
        if change is None:
            replaced = before.policy if index else None
            return Moment(values, values, policy, replaced, (), False, complete)
        executed = self._backups(index)[: steps - self._ends[index - 1]]
        values = before.values.copy()
        values[self.order[: len(executed)]] = [step.new for step in executed]
        reads = before.values if mid_sweep and not self.in_place else values
        return Moment(values, reads, policy, None, executed, mid_sweep, complete)

    def last_backups(self, steps: int) -> dict[int, Backup]:
        """The most recent backup of each state that has had one."""
        newest_first = range(self._stage_of(steps), 0, -1)
        whole = (i for i in newest_first if self._ends[i] <= steps)
        swept = (i for i in whole if self._stages[i].change is not None)
        earlier = [step for i in islice(swept, 1) for step in self._backups(i)]
        return {step.state: step for step in (*earlier, *self.at(steps).executed)}

    def _stage_of(self, steps: int) -> int:
        return bisect_left(self._ends, self.clamp(steps))

    def _replay(self, index: int) -> tuple[Backup, ...]:
        policy, values, _ = self._stages[index - 1]
        return tuple(backups(self.mdp, values, self.gamma, policy, in_place=self.in_place))


cached_run = lru_cache(maxsize=8)(Run)
