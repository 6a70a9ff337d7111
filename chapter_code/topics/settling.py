"""Facts about how fast an error shrinks."""

from functools import cached_property
from math import floor, log
from typing import NamedTuple

import numpy as np

from chapter_code.dp.model import Floats
from chapter_code.topics.student import student


class ShrinkingError(NamedTuple):
    """An error that is multiplied by gamma in every sweep, until it is below the target."""

    first: float
    gamma: float
    target: float

    def after(self, sweeps: int) -> float:
        return self.first * self.gamma**sweeps

    @property
    def crossing(self) -> float:
        return log(self.target / self.first) / log(self.gamma)

    @property
    def sweeps(self) -> int:
        return floor(self.crossing) + 1


class SettlingFacts:
    """The student's policy evaluation, beside its bound."""

    target = 0.01

    @cached_property
    def exact(self) -> Floats:
        return np.array(student.exact(student.plan), dtype=float)

    @cached_property
    def bound(self) -> ShrinkingError:
        return ShrinkingError(float(abs(self.exact).max()), student.gamma, self.target)

    @cached_property
    def errors(self) -> Floats:
        """The largest error after each sweep, to a little past the target."""
        return np.asarray(abs(student.evaluation(self.bound.sweeps + 7) - self.exact).max(axis=1))

    @property
    def sweeps(self) -> int:
        """The sweeps that the run really takes to reach the target."""
        return int(np.argmax(self.errors < self.target))

    def always_shrinks(self) -> bool:
        return bool(np.all(self.errors[1:] <= student.gamma * self.errors[:-1] + 1e-12))

    def stays_under_bound(self) -> bool:
        return all(error <= self.bound.after(k) for k, error in enumerate(self.errors))


settling = SettlingFacts()
halving = ShrinkingError(first=8, gamma=0.5, target=0.1)
