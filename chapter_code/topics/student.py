"""Facts about the student. A pair of values is always (Fresh, Tired)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product

from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.dp.improvement import Round, rounds
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.topics.exact import as_fraction, exact_values
from chapter_code.topics.history import sweep_history
from chapter_code.worlds.student import (
    ALWAYS_REST,
    STUDENT_DAYS,
    STUDENT_DISCOUNT,
    STUDY_WHEN_FRESH,
    student_mdp,
)


class StudentFacts:
    gamma = STUDENT_DISCOUNT
    plan = STUDY_WHEN_FRESH
    impatient = 0.3  # the discount that the widget's prompt suggests

    @cached_property
    def mdp(self) -> MDP:
        return student_mdp()

    def reward(self, state: str, action: str) -> float:
        return STUDENT_DAYS[state][action][0]

    def chance(self, state: str, action: str, after: str) -> float:
        return STUDENT_DAYS[state][action][1].get(after, 0)

    def row(self, state: str, action: str) -> list[float]:
        """The reward, then the chance of each next state."""
        return [self.reward(state, action), *(self.chance(state, action, s) for s in STUDENT_DAYS)]

    def q(self, state: str, action: str, values: Floats) -> float:
        place = self.mdp.states.index(state), self.mdp.actions.index(action)
        return float(backup(self.mdp, values, self.gamma)[place])

    def worked(self, state: str, action: str, values: Floats) -> list[float]:
        """The numbers of r + gamma * (p * V + p * V) = Q, in reading order."""
        reward, *chances = self.row(state, action)
        terms = [x for pair in zip(chances, values, strict=True) for x in pair]
        return [reward, self.gamma, *terms, self.q(state, action, values)]

    def equation(self, state: str) -> list[float]:
        """The numbers in the plan's equation for the state."""
        reward, *chances = self.row(state, self.plan[state])
        return [reward, self.gamma, *chances]

    def evaluation(self, last: int) -> Floats:
        """values[k] after k sweeps of evaluating the plan."""
        return sweep_history(self.mdp, self.gamma, last, self.plan)

    def evaluated(self, sweep: int) -> Floats:
        return self.evaluation(sweep)[-1, :]

    def iterated(self, sweep: int) -> Floats:
        """The values after some sweeps of value iteration."""
        return sweep_history(self.mdp, self.gamma, sweep)[-1, :]

    def contest(self, state: str, sweep: int) -> list[float]:
        """Each action's Q in a sweep of value iteration, then the state's new value."""
        scores = [self.q(state, action, self.iterated(sweep - 1)) for action in STUDENT_DAYS[state]]
        return [*scores, self.iterated(sweep)[self.mdp.states.index(state)]]

    def choice(self, state: str, sweep: int) -> str:
        """The action that wins that contest."""
        return max(STUDENT_DAYS[state], key=lambda a: self.q(state, a, self.iterated(sweep - 1)))

    def sweep_table(self, *sweeps: int) -> list[dict[str, float]]:
        headings = [rf"$V_k(\text{{{state}}})$" for state in STUDENT_DAYS]
        return [
            {"Sweep $k$": k, **dict(zip(headings, self.evaluated(k), strict=True))} for k in sweeps
        ]

    @cached_property
    def limit(self) -> Floats:
        """Where the sweeps of the plan settle."""
        return evaluate_policy(self.mdp, self.plan, self.gamma).values

    @cached_property
    def improvement(self) -> list[Round]:
        return list(rounds(self.mdp, self.gamma, ALWAYS_REST))

    @property
    def resting(self) -> Floats:
        """The values of always resting."""
        return self.improvement[0].values

    def improved(self, number: int) -> dict[object, object]:
        """The policy after a round of policy iteration."""
        actions = (self.mdp.actions[a] for a in self.improvement[number - 1].improved.tolist())
        return dict(zip(self.mdp.states, actions, strict=True))

    @cached_property
    def optimal(self) -> Solution:
        return value_iteration(self.mdp, self.gamma)

    def best_action(self, state: str, gamma: float) -> object:
        policy = value_iteration(self.mdp, gamma).policy
        return self.mdp.actions[policy[self.mdp.states.index(state)]]

    def exact(self, policy: Mapping[str, str]) -> list[Fraction]:
        """A policy's values in fractions, straight from the table of days."""
        actions = {}
        for state, action in policy.items():
            reward, chances = STUDENT_DAYS[state][action]
            actions[state] = as_fraction(reward), {s: as_fraction(p) for s, p in chances.items()}
        return list(exact_values(actions, as_fraction(self.gamma)).values())

    @property
    def policies(self) -> list[dict[str, str]]:
        choices = product(*STUDENT_DAYS.values())
        return [dict(zip(STUDENT_DAYS, choice, strict=True)) for choice in choices]

    def best_of_all(self) -> list[Fraction]:
        """The most that any policy gets in each state, by trying them all."""
        return [max(column) for column in zip(*map(self.exact, self.policies), strict=True)]


student = StudentFacts()
