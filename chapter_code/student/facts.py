"""Facts about the student. A pair of values is always (Fresh, Tired)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product

from chapter_code.common.exact import as_fraction, exact_values
from chapter_code.common.history import sweep_history
from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.dp.improvement import Round, rounds
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.worlds.student import (
    ALWAYS_REST,
    STUDENT_DISCOUNT,
    STUDY_WHEN_FRESH,
    Student,
    student_mdp,
)


def named(actions: Iterable[int]) -> dict[str, str]:
    """A policy in words, from an action number for each state."""
    return {Student.states[s]: Student.actions[a] for s, a in enumerate(actions)}


class StudentFacts:
    gamma = STUDENT_DISCOUNT
    """The student's discount."""
    states, actions = Student.states, Student.actions
    plan = named(STUDY_WHEN_FRESH.argmax(axis=1))
    """The policy that the page evaluates: what she does when fresh and when tired."""
    impatient = 0.3
    """The smaller discount that the page suggests."""

    @cached_property
    def mdp(self) -> MDP:
        """The student's world: its states, actions, chances and rewards."""
        return student_mdp()

    def place(self, state: str, action: str) -> tuple[int, int]:
        return self.states.index(state), self.actions.index(action)

    def reward(self, state: str, action: str) -> float:
        """The reward for an action in a state."""
        return float(Student.R[self.place(state, action)])

    def chance(self, state: str, action: str, after: str) -> float:
        """The chance that an action in one state leads to a given state tomorrow."""
        return float(Student.P[self.place(state, action)][self.states.index(after)])

    def row(self, state: str, action: str) -> list[float]:
        """An action's reward, then its chances of a fresh and of a tired tomorrow."""
        return [self.reward(state, action), *(self.chance(state, action, s) for s in self.states)]

    def q(self, state: str, action: str, values: Floats) -> float:
        """An action's Q: its reward, plus the discounted average of tomorrow's values."""
        return float(backup(self.mdp, values, self.gamma)[self.place(state, action)])

    def worked(self, state: str, action: str, values: Floats) -> list[float]:
        """The numbers in a backup: reward, discount, each chance and value, and the result."""
        reward, *chances = self.row(state, action)
        terms = [x for pair in zip(chances, values, strict=True) for x in pair]
        return [reward, self.gamma, *terms, self.q(state, action, values)]

    def equation(self, state: str) -> list[float]:
        """The reward, the discount and the two chances in a state's Bellman equation."""
        reward, *chances = self.row(state, self.plan[state])
        return [reward, self.gamma, *chances]

    def evaluation(self, last: int) -> Floats:
        """The values of Fresh and Tired at the start and after each sweep of policy evaluation."""
        return sweep_history(self.mdp, self.gamma, last, self.plan)

    def evaluated(self, sweep: int) -> Floats:
        """The values of Fresh and Tired after a given number of sweeps of policy evaluation."""
        return self.evaluation(sweep)[-1, :]

    def iterated(self, sweep: int) -> Floats:
        """The values of Fresh and Tired after a given number of sweeps of value iteration."""
        return sweep_history(self.mdp, self.gamma, sweep)[-1, :]

    def contest(self, state: str, sweep: int) -> list[float]:
        """Each action's Q in a sweep of value iteration, then the state's new value."""
        scores = [self.q(state, action, self.iterated(sweep - 1)) for action in self.actions]
        return [*scores, self.iterated(sweep)[self.mdp.states.index(state)]]

    def choice(self, state: str, sweep: int) -> str:
        """The action with the largest Q in a state, in a given sweep of value iteration."""
        return max(self.actions, key=lambda a: self.q(state, a, self.iterated(sweep - 1)))

    def sweep_table(self, *sweeps: int) -> list[dict[str, float]]:
        headings = [rf"$V_k(\text{{{state}}})$" for state in self.states]
        return [
            {"Sweep $k$": k, **dict(zip(headings, self.evaluated(k), strict=True))} for k in sweeps
        ]

    @cached_property
    def limit(self) -> Floats:
        """The values of Fresh and Tired once policy evaluation has settled."""
        return evaluate_policy(self.mdp, self.plan, self.gamma).values

    @cached_property
    def improvement(self) -> list[Round]:
        """The rounds of policy iteration, starting from always resting."""
        return list(rounds(self.mdp, self.gamma, ALWAYS_REST))

    @property
    def resting(self) -> Floats:
        """The values of Fresh and Tired if she always rests."""
        return self.improvement[0].values

    def improved(self, number: int) -> dict[str, str]:
        """The policy after a given round of policy iteration."""
        return named(self.improvement[number - 1].improved)

    @cached_property
    def optimal(self) -> Solution:
        """The student's optimal values and actions, found by value iteration."""
        return value_iteration(self.mdp, self.gamma)

    def best_action(self, state: str, gamma: float) -> object:
        """The optimal action in a state, at a given discount."""
        policy = value_iteration(self.mdp, gamma).policy
        return self.mdp.actions[policy[self.mdp.states.index(state)]]

    def exact(self, policy: Mapping[str, str]) -> list[Fraction]:
        """A policy's values, solved in exact fractions with no sweeps."""
        actions = {}
        for state, action in policy.items():
            chances = {s: as_fraction(self.chance(state, action, s)) for s in self.states}
            actions[state] = as_fraction(self.reward(state, action)), chances
        return list(exact_values(actions, as_fraction(self.gamma)).values())

    @property
    def policies(self) -> list[dict[str, str]]:
        """All the policies that choose one action for each state."""
        return [named(c) for c in product(range(len(self.actions)), repeat=len(self.states))]

    def best_of_all(self) -> list[Fraction]:
        """The highest value that any policy gets in each state, found by trying them all."""
        return [max(column) for column in zip(*map(self.exact, self.policies), strict=True)]


student = StudentFacts()
