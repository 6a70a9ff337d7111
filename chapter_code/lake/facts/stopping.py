"""Facts about the contraction, and about when to stop sweeping."""

from functools import cached_property
from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.common.history import sweep_history
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.improvement import policy_iteration
from chapter_code.dp.model import MDP, Flags, Floats
from chapter_code.dp.optimal import Solution
from chapter_code.dp.policy import uniform_policy
from chapter_code.dp.sweeping import error_bound, settle, sweep, sweeps
from chapter_code.lake.facts.exact_values import plain_sweeps
from chapter_code.lake.facts.values import lake_values
from chapter_code.student.facts import student
from chapter_code.worlds.lake_sweeps import (
    LAKE_THRESHOLD,
    Crossings,
    Progress,
    crossing_sweeps,
    optimal_from,
    progress_by_sweep,
)


def max_distance(first: ArrayLike, second: ArrayLike) -> float:
    return float(abs(np.subtract(first, second)).max())


class TwoGuesses(NamedTuple):
    """Two guesses at the student's values, before and after a sweep of value iteration."""

    first: tuple[float, float]
    """The first guess at the student's values."""
    second: tuple[float, float]
    """The second guess at the student's values."""

    @property
    def swept(self) -> list[Floats]:
        """The two guesses after one sweep of value iteration."""
        return [sweep(student.mdp, np.array(guess, float), student.gamma) for guess in self]

    @property
    def before(self) -> float:
        """The largest gap between the two guesses before the sweep."""
        return max_distance(*self)

    @property
    def after(self) -> float:
        """The largest gap between the two guesses after the sweep."""
        return max_distance(*self.swept)


class LastChange(NamedTuple):
    """A run that has just made this change."""

    gamma: float
    """The discount in this example."""
    change: float
    """The largest change in the last sweep."""

    @property
    def factor(self) -> float:
        """The discount divided by one minus the discount, which turns a change into a bound."""
        return error_bound(1, self.gamma)

    @property
    def certificate(self) -> float:
        """The most that the values can still be wrong by, given the last change."""
        return error_bound(self.change, self.gamma)

    def loop_error(self) -> float:
        """The true error after one sweep, in a world whose one state pays the same for ever."""
        loop = MDP.from_table([[[(1, 0, self.change)]]])
        first = next(sweeps(loop, self.gamma))
        return max_distance(first.values, solve_policy(loop, [0], self.gamma))


class StoppingFacts:
    """Value iteration on the lake."""

    theta = LAKE_THRESHOLD
    """The threshold that the change, the error and the certificate are compared with."""
    impatient = 0.5
    """The smaller discount that the page tries."""
    glimpse = 5
    """The early sweep that the figure shows."""

    @cached_property
    def history(self) -> list[Progress]:
        """The change, true error and certificate after each sweep on the lake."""
        return progress_by_sweep(lake_values.mdp, lake_values.gamma)

    @property
    def crossings(self) -> Crossings:
        """The first sweeps at which the change, error and certificate fall below the threshold."""
        return crossing_sweeps(self.history, self.theta)

    @property
    def policy_sweep(self) -> int | None:
        """The sweep from which the greedy policy on the lake is optimal."""
        return optimal_from(self.history)

    def at(self, number: int) -> Progress:
        """The change, true error and certificate after a given sweep on the lake."""
        return self.history[number - 1]

    def values(self, number: int) -> Floats:
        """The lake's values after a given number of sweeps of value iteration."""
        return sweep_history(lake_values.mdp, lake_values.gamma, number)[-1, :]

    def greedy(self, number: int) -> Flags:
        return best_actions(backup(lake_values.mdp, self.values(number), lake_values.gamma))

    def mistakes(self, number: int) -> list[int]:
        """The states in which a greedy move after a given sweep is not an optimal one."""
        wrong = self.greedy(number) & ~lake_values.optimal.best
        return [s for s in lake_values.firm if wrong[s].any()]

    def plain_crossings(self) -> Crossings:
        """The same crossings, found by sweeps that share no code with the solver."""
        gamma, exact = lake_values.gamma, lake_values.optimal.values
        history = []
        for k, (old, new) in enumerate(pairwise(plain_sweeps(gamma, len(self.history))), 1):
            change = max(abs(new[s] - old[s]) for s in new)
            error = max(abs(new[s] - exact[s]) for s in new)
            history.append(Progress(k, change, error, change * gamma / (1 - gamma), False))
        return crossing_sweeps(history, self.theta)

    def contracts(self, *, in_place: bool) -> bool:
        """Whether a sweep shrinks the gap between random guesses by the discount factor or more."""
        mdp, gamma = lake_values.mdp, lake_values.gamma
        for pair in np.random.default_rng(0).normal(size=(10, 2, len(mdp.states))):
            for policy in None, uniform_policy(mdp):
                swept = (sweep(mdp, guess, gamma, policy, in_place=in_place) for guess in pair)
                if max_distance(*swept) > gamma * max_distance(*pair):
                    return False
        return True

    def gap_widens(self) -> bool:
        """Whether the error is a larger multiple of the change at each higher discount tried."""
        lasts = (progress_by_sweep(lake_values.mdp, g, 60)[-1] for g in (0.9, 0.95, 0.99, 1))
        return all(a.error / a.change < b.error / b.change for a, b in pairwise(lasts))

    def beside_fixed_point(self) -> list[TwoGuesses]:
        """Guesses from all over the student's plane, each paired with the optimal values."""
        fresh, tired = student.optimal.values
        return [
            TwoGuesses((x, y), (fresh, tired)) for x, y in product(range(-10, 50, 10), repeat=2)
        ]

    def student_limit(self, guess: tuple[float, float]) -> Floats:
        """The student's values once value iteration from a given guess has settled."""
        return settle(sweeps(student.mdp, student.gamma, start=guess), student.gamma).values


class UndiscountedFacts:
    """The lake with no discount."""

    gamma = 1
    """The discount that takes nothing away."""
    hopeful = 1
    """A first guess that is too high."""

    @cached_property
    def optimal(self) -> Solution:
        """The lake's optimal values and moves with no discount, found by policy iteration."""
        return policy_iteration(lake_values.mdp, self.gamma)

    @cached_property
    def stop(self) -> Progress:
        """The number and error of the first undiscounted sweep with a small enough change."""
        history = progress_by_sweep(lake_values.mdp, self.gamma, 500)
        return next(step for step in history if step.change < LAKE_THRESHOLD)

    def settles_at(self, guess: float) -> float:
        """The start's value once undiscounted sweeps from a given guess have stopped changing."""
        steps = sweeps(lake_values.mdp, self.gamma, start=guess)
        return float(settle(steps, self.gamma).values[lake_values.start])

    @property
    def top_row(self) -> range:
        return range(lake_values.layout.width)

    def up_stays(self) -> bool:
        """Whether moving up from the top row always ends in the top row."""
        up = lake_values.moves.index("up")
        return set(lake_values.mdp.successor[:, up, self.top_row].flat) <= set(self.top_row)

    def up_is_best(self) -> bool:
        """Whether up is a best move in every cell of the top row, with no discount."""
        return bool(self.optimal.best[self.top_row, lake_values.moves.index("up")].all())

    def always_up(self) -> float:
        """What the start is worth to someone who only ever moves up."""
        policy = [lake_values.moves.index("up")] * len(lake_values.mdp.states)
        return float(solve_policy(lake_values.mdp, policy, self.gamma)[lake_values.start])

    def student_grows(self) -> bool:
        """Whether the student's undiscounted values are still rising steadily after many sweeps."""
        steps = list(islice(sweeps(student.mdp, self.gamma), 200))
        return steps[-1].change > steps[0].change / 2


two_guesses = TwoGuesses((0, 0), (5, 35))
"""The two guesses at the student's values that the example starts from."""
level_guesses = TwoGuesses((0, 0), (10, 10))
"""Two guesses at the student's values that differ by the same amount in both states."""
lake_change = LastChange(lake_values.gamma, LAKE_THRESHOLD)
patient_change = LastChange(0.99, 0.001)
"""The discount and the last change in the question."""
even_change = LastChange(0.5, 1)
stopping = StoppingFacts()
undiscounted = UndiscountedFacts()
