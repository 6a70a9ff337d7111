"""Facts about the backup lab's squares. Sweeps are in place unless a method says otherwise."""

from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np

from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.dp.explain import Backup, backups
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import value_iteration
from chapter_code.dp.policy import policy_weights, uniform_policy
from chapter_code.dp.stages import Stage, sweep_and_improve, sweep_until
from chapter_code.topics.exact import ExactAction, agree, as_fraction, exact_values
from chapter_code.worlds.rows import MOVES
from chapter_code.worlds.squares import LAB_DISCOUNT, LAB_THETA, MOVE_REWARD, lab_grid


class SquareFacts:
    reward = MOVE_REWARD
    gamma = LAB_DISCOUNT
    theta = LAB_THETA
    moves = tuple(MOVES)
    # The settings that the experiments try.
    halved, myopic = 0.5, 0.0
    thetas = (0.1, 0.01, LAB_THETA)
    wrong_guess = 100  # for the terminal state, in a question

    def __init__(self, size: int) -> None:
        self.size = size
        self.shape = size, size
        self.states = list(range(size * size))
        self.end = self.states[-1]
        self._runs: dict[tuple[str, float, bool], list[Stage]] = {}

    @cached_property
    def mdp(self) -> MDP:
        return lab_grid(self.size)

    @cached_property
    def uniform(self) -> Floats:
        return policy_weights(self.mdp, uniform_policy(self.mdp))

    @property
    def weight(self) -> float:
        return float(self.uniform[0, 0])

    def indicator(self, state: int) -> int:
        return int(self.mdp.terminal[state])

    def run(self, method: str, gamma: float = LAB_DISCOUNT, in_place: bool = True) -> list[Stage]:
        """Every stage of "evaluation", "policy" iteration or "value" iteration, as in the lab."""
        key = method, gamma, in_place
        if key not in self._runs:
            if method == "policy":
                stages = sweep_and_improve(self.theta, self.mdp, gamma, self.uniform, in_place)
            else:
                policy = {"evaluation": self.uniform, "value": None}[method]
                stages = sweep_until(self.theta, self.mdp, gamma, policy, in_place)
            self._runs[key] = list(stages)
        return self._runs[key]

    def changes(self, method: str, in_place: bool = True) -> list[float]:
        stages = self.run(method, in_place=in_place)
        return [stage.change for stage in stages if stage.change is not None]

    def sweeps(self, method: str, in_place: bool = True) -> int:
        return len(self.changes(method, in_place))

    def after(self, sweep: int, method: str = "evaluation", in_place: bool = True) -> Floats:
        if sweep == 0:
            return np.zeros(len(self.states))
        return self.run(method, in_place=in_place)[sweep - 1].values

    def stopped(self, method: str) -> Floats:
        return self.run(method)[-1].values

    def step(self, state: int, sweep: int = 1) -> Backup:
        """A state's backup in a sweep of evaluation."""
        before = self.after(sweep - 1)
        return list(backups(self.mdp, before, self.gamma, self.uniform, in_place=True))[state]

    def worked(self, state: int, move: str, sweep: int = 1) -> list[float]:
        """The successor, then the numbers of reward + gamma * next value = Q."""
        step, action = self.step(state, sweep), self.moves.index(move)
        [(outcome, next_value, _)] = step.terms[action]
        return [outcome.successor, outcome.reward, self.gamma, next_value, step.q[action]]

    def q(self, state: int, sweep: int = 1) -> list[float]:
        """Each move's Q, as that backup found it."""
        return list(self.step(state, sweep).q.values())

    def recomputed_q(self, state: int) -> Floats:
        return backup(self.mdp.in_state(state), self.stopped("evaluation"), self.gamma)

    def q_with_wrong_guess(self, state: int, move: str) -> float:
        values = np.where(self.mdp.terminal, float(self.wrong_guess), 0.0)
        return float(backup(self.mdp, values, self.gamma)[state, self.moves.index(move)])

    def best(self, q: Floats | list[float]) -> list[str]:
        flags = best_actions(np.asarray(q))
        return [move for move, tied in zip(self.moves, flags, strict=True) if tied]

    def arrows(self, values: Floats, gamma: float = LAB_DISCOUNT) -> list[list[str]]:
        """The best moves of each state but the last, looking ahead to `values`."""
        return [self.best(q) for q in backup(self.mdp, values, gamma)[:-1]]

    def choice(self, state: int) -> str:
        """The move with which policy iteration ends."""
        policy = self.run("policy")[-1].policy
        return self.moves[int(np.asarray(policy)[state].argmax())]

    def policies(self, method: str) -> int:
        """How many different policies a run meets."""
        return len({np.asarray(stage.policy).tobytes() for stage in self.run(method)})

    def random_values(self, gamma: float = LAB_DISCOUNT) -> Floats:
        return evaluate_policy(self.mdp, self.uniform, gamma).values

    def optimal_values(self, gamma: float = LAB_DISCOUNT) -> Floats:
        return value_iteration(self.mdp, gamma).values

    def stop_at(self, theta: float) -> list[float]:
        """Theta, the sweeps that evaluation takes, the first state's value, and the worst error."""
        sweeps = next(k for k, change in enumerate(self.changes("evaluation"), 1) if change < theta)
        values = self.after(sweeps)
        return [theta, sweeps, values[0], abs(values - np.array(self.exact(), float)).max()]

    def exact(self, gamma: float = LAB_DISCOUNT) -> list[Fraction]:
        """The uniform policy's values in fractions, from the rules alone."""
        last, rules = self.size - 1, dict[int, ExactAction]()
        for row, column in list(product(range(self.size), repeat=2))[:-1]:
            landings = [
                min(max(row + down, 0), last) * self.size + min(max(column + right, 0), last)
                for down, right in MOVES.values()
            ]
            chances = {s: Fraction(landings.count(s), len(MOVES)) for s in landings if s < self.end}
            rules[row * self.size + column] = as_fraction(self.reward), chances
        return [*exact_values(rules, as_fraction(gamma)).values(), Fraction(0)]

    def distance(self, state: int) -> int:
        return 2 * (self.size - 1) - sum(divmod(state, self.size))

    def is_confirmed(self, gamma: float = LAB_DISCOUNT) -> bool:
        """Whether the solver agrees with the fractions, and with the cost of a shortest walk."""
        walks = [sum(self.reward * gamma**k for k in range(self.distance(s))) for s in self.states]
        exact = agree(self.random_values(gamma), self.exact(gamma))
        return exact and agree(self.optimal_values(gamma), walks)


lab, big_lab = SquareFacts(2), SquareFacts(4)
