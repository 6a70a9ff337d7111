"""Facts about the frozen lake's values, and about improving a policy on it."""

from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from chapter_code.common.exact import agree, as_fraction
from chapter_code.common.history import sweep_history
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.improvement import Round, policy_iteration, rounds
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.dp.policy import uniform_policy
from chapter_code.dp.sweeping import sweeps
from chapter_code.lake.facts.exact_values import (
    EVERY_MOVE,
    FIRM_STATES,
    GOAL_STATE,
    exact_lake_values,
    solves_optimality,
)
from chapter_code.worlds.lake import LAKE_DISCOUNT, LAKE_LAYOUT, LAKE_MOVES, frozen_lake
from chapter_code.worlds.lake_odds import LAKE_START


class LakeValueFacts:
    gamma = LAKE_DISCOUNT
    """The discount on the lake."""
    layout = LAKE_LAYOUT
    """The map of the lake."""
    moves = LAKE_MOVES
    """The four moves."""
    firm = FIRM_STATES
    """The states of firm ice."""
    start = LAKE_START
    """The number of the start state."""
    goal = GOAL_STATE
    """The number of the goal state."""
    doorstep = GOAL_STATE - 1
    """The number of the state beside the goal."""

    @cached_property
    def mdp(self) -> MDP:
        """The lake's rules: its states, moves, chances and rewards."""
        return frozen_lake()

    @property
    def prize(self) -> float:
        """The reward for reaching the goal."""
        return float(self.mdp.reward.max())

    @property
    def slide(self) -> Fraction:
        """The chance of each way that a move can go."""
        (chance,) = set(self.mdp.probability.round(12).flat)
        return Fraction(chance).limit_denominator()

    @cached_property
    def optimal(self) -> Solution:
        """The lake's optimal values and moves, found by value iteration."""
        return value_iteration(self.mdp, self.gamma)

    @cached_property
    def calm(self) -> Floats:
        """The lake's optimal values when nothing slides."""
        return policy_iteration(frozen_lake(slip=0), self.gamma).values

    @property
    def calm_moves(self) -> int:
        """The number of moves on the shortest route.

        It is how long value takes to reach the start.
        """
        history = sweep_history(frozen_lake(slip=0), self.gamma, len(self.firm))
        return int(np.argmax(history[:, self.start] > 0))

    @cached_property
    def rounds(self) -> list[Round]:
        """The rounds of policy iteration on the lake, starting from the random policy."""
        return list(rounds(self.mdp, self.gamma, uniform_policy(self.mdp)))

    @property
    def uniform(self) -> Round:
        """The random policy's values on the lake, and the moves that improve on it."""
        return self.rounds[0]

    def advantages(self, step: Round) -> Floats:
        """Each move's advantage: its Q minus the value of its state."""
        return np.asarray(step.q - step.values[:, None])

    def mean_advantages(self, step: Round) -> Floats:
        """Each state's advantages, averaged by the policy's own chances of choosing them."""
        return np.asarray((step.policy * self.advantages(step)).sum(axis=1))

    def scores(self) -> list[tuple[float, float]]:
        """Each move's Q and advantage beside the goal, under the random policy."""
        columns = self.uniform.q[self.doorstep], self.advantages(self.uniform)[self.doorstep]
        return list(zip(*columns, strict=True))

    def landings(self, move: str) -> list[int]:
        """The states in which a move from beside the goal can end."""
        outcomes = self.mdp.outcomes(self.doorstep, self.moves.index(move))
        return sorted(outcome.successor for outcome in outcomes)

    def best_moves(self, values: Floats) -> list[str]:
        """The best moves from beside the goal, looking one step ahead."""
        best = best_actions(backup(self.mdp, values, self.gamma))[self.doorstep]
        return [move for move, chosen in zip(self.moves, best, strict=True) if chosen]

    def worked(self, move: str) -> list[float | Fraction]:
        """The numbers in a move's backup beside the goal, using the optimal values."""
        values = self.optimal.values
        terms = [
            (self.slide, self.prize) if s == self.goal else (self.slide, self.gamma, values[s])
            for s in self.landings(move)
        ]
        q = backup(self.mdp, values, self.gamma)[self.doorstep, self.moves.index(move)]
        return [*(number for term in terms for number in term), q]

    def is_proven(self) -> bool:
        """Whether exact fractions confirm the random policy's values and the optimal ones."""
        gamma = as_fraction(self.gamma)
        best = exact_lake_values(lambda s: [int(self.optimal.policy[s])], gamma)
        return (
            agree(exact_lake_values(lambda s: EVERY_MOVE, gamma), self.uniform.values)
            and agree(best, self.optimal.values)
            and solves_optimality(best, gamma)
        )

    def climbs(self) -> bool:
        """Whether sweeps of the improved policy only ever rise, from the old values to its own."""
        old, new = self.rounds
        steps = islice(sweeps(self.mdp, self.gamma, new.policy, start=old.values), 250)
        path = np.array([old.values, *(step.values for step in steps)])
        return bool(np.diff(path, axis=0).min() > -1e-12) and agree(path[-1], new.values)


lake_values = LakeValueFacts()
