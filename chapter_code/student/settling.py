"""Facts about how fast an error shrinks."""

from functools import cached_property
from math import floor, log
from typing import NamedTuple

import numpy as np

from chapter_code.dp.model import Floats
from chapter_code.student.facts import student


class ShrinkingError(NamedTuple):
    """An error that is multiplied by gamma in every sweep, until it is below the target."""

    first: float
    """The error before the first sweep."""
    gamma: float
    """The discount, by which each sweep multiplies the error."""
    target: float
    """The error to get below."""

    def after(self, sweeps: int) -> float:
        """The error left after a given number of sweeps, if each multiplies it by the discount."""
        return self.first * self.gamma**sweeps

    @property
    def crossing(self) -> float:
        """The number of sweeps, not rounded, at which the shrinking error equals the target."""
        return log(self.target / self.first) / log(self.gamma)

    @property
    def sweeps(self) -> int:
        """The fewest whole sweeps that bring the shrinking error below the target."""
        return floor(self.crossing) + 1


class SettlingFacts:
    """The student's policy evaluation, beside its bound."""

    target = 0.01
    """The error to get below."""

    @cached_property
    def exact(self) -> Floats:
        return np.array(student.exact(student.plan), dtype=float)

    @cached_property
    def bound(self) -> ShrinkingError:
        """The bound on the student's error: the first error, times the discount for each sweep."""
        return ShrinkingError(float(abs(self.exact).max()), student.gamma, self.target)

    @cached_property
    def errors(self) -> Floats:
        """The largest error in the student's values, at the start and after each sweep."""
        return np.asarray(abs(student.evaluation(self.bound.sweeps + 7) - self.exact).max(axis=1))

    @property
    def sweeps(self) -> int:
        """How many sweeps it really takes to bring the student's error below the target."""
        return int(np.argmax(self.errors < self.target))

    def always_shrinks(self) -> bool:
        """Whether each sweep leaves the largest error at most the discount times what it was."""
        return bool(np.all(self.errors[1:] <= student.gamma * self.errors[:-1] + 1e-12))

    def stays_under_bound(self) -> bool:
        """Whether the error stays at or below its bound after every sweep."""
        return all(error <= self.bound.after(k) for k, error in enumerate(self.errors))


settling = SettlingFacts()
halving = ShrinkingError(first=8, gamma=0.5, target=0.1)
