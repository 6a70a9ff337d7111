"""Facts about the backup lab's squares. Sweeps are in place unless a method says otherwise."""

from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np

from chapter_code.common.exact import ExactAction, agree, as_fraction, exact_values
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.dp.explain import Backup, backups
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import value_iteration
from chapter_code.dp.policy import policy_weights, uniform_policy
from chapter_code.dp.stages import Stage, sweep_and_improve, sweep_until
from chapter_code.worlds.rows import MOVES
from chapter_code.worlds.squares import LAB_DISCOUNT, LAB_THETA, MOVE_REWARD, lab_grid


class SquareFacts:
    reward = MOVE_REWARD
    """The reward for each move."""
    gamma = LAB_DISCOUNT
    """The discount in the lab."""
    theta = LAB_THETA
    """The threshold: sweeps stop once the largest change is below it."""
    moves = tuple(MOVES)
    """The four moves, in the order in which they are tried."""
    halved, myopic = 0.5, 0.0
    """The two smaller discounts that the experiment tries."""
    thetas = (0.1, 0.01, LAB_THETA)
    """The thresholds that the experiment tries."""
    wrong_guess = 100
    """The wrong value that the question gives to the terminal state."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.shape = size, size
        """The numbers of rows and columns."""
        self.states = list(range(size * size))
        """The numbers of the states, row by row."""
        self.end = self.states[-1]
        """The number of the terminal state."""
        self._runs: dict[tuple[str, float, bool], list[Stage]] = {}

    @cached_property
    def mdp(self) -> MDP:
        return lab_grid(self.size)

    @cached_property
    def uniform(self) -> Floats:
        return policy_weights(self.mdp, uniform_policy(self.mdp))

    @property
    def weight(self) -> float:
        """The chance that the random policy gives to each move."""
        return float(self.uniform[0, 0])

    def indicator(self, state: int) -> int:
        """One if a state is terminal, and zero if it is not."""
        return int(self.mdp.terminal[state])

    def run(self, method: str, gamma: float = LAB_DISCOUNT, in_place: bool = True) -> list[Stage]:
        """The values and policy at each stage of a run in the lab.

        `method` is "evaluation", "policy" for policy iteration or "value" for value iteration.
        """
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
        """The largest change in each sweep of a run."""
        stages = self.run(method, in_place=in_place)
        return [stage.change for stage in stages if stage.change is not None]

    def sweeps(self, method: str, in_place: bool = True) -> int:
        """How many sweeps a run takes before it stops."""
        return len(self.changes(method, in_place))

    def after(self, sweep: int, method: str = "evaluation", in_place: bool = True) -> Floats:
        """The states' values after a given number of sweeps."""
        if sweep == 0:
            return np.zeros(len(self.states))
        return self.run(method, in_place=in_place)[sweep - 1].values

    def stopped(self, method: str) -> Floats:
        """The states' values when a run stops."""
        return self.run(method)[-1].values

    def step(self, state: int, sweep: int = 1) -> Backup:
        """One state's backup in a sweep of policy evaluation."""
        before = self.after(sweep - 1)
        return list(backups(self.mdp, before, self.gamma, self.uniform, in_place=True))[state]

    def worked(self, state: int, move: str, sweep: int = 1) -> list[float]:
        """The next state, then the numbers in reward + discount × next value = Q."""
        step, action = self.step(state, sweep), self.moves.index(move)
        [(outcome, next_value, _)] = step.terms[action]
        return [outcome.successor, outcome.reward, self.gamma, next_value, step.q[action]]

    def q(self, state: int, sweep: int = 1) -> list[float]:
        """Each move's Q, as a state's backup found it during a sweep."""
        return list(self.step(state, sweep).q.values())

    def recomputed_q(self, state: int) -> Floats:
        """Each move's Q in a state, worked out afresh from the values at which evaluation stops."""
        return backup(self.mdp.in_state(state), self.stopped("evaluation"), self.gamma)

    def q_with_wrong_guess(self, state: int, move: str) -> float:
        """A move's Q when the terminal state has been given a wrong value."""
        values = np.where(self.mdp.terminal, float(self.wrong_guess), 0.0)
        return float(backup(self.mdp, values, self.gamma)[state, self.moves.index(move)])

    def best(self, q: Floats | list[float]) -> list[str]:
        """The moves that have the largest Q."""
        flags = best_actions(np.asarray(q))
        return [move for move, tied in zip(self.moves, flags, strict=True) if tied]

    def arrows(self, values: Floats, gamma: float = LAB_DISCOUNT) -> list[list[str]]:
        """The best moves in each state but the terminal one, looking one step ahead."""
        return [self.best(q) for q in backup(self.mdp, values, gamma)[:-1]]

    def choice(self, state: int) -> str:
        """The move that policy iteration ends up choosing in a state."""
        policy = self.run("policy")[-1].policy
        return self.moves[int(np.asarray(policy)[state].argmax())]

    def policies(self, method: str) -> int:
        """How many different policies a run goes through."""
        return len({np.asarray(stage.policy).tobytes() for stage in self.run(method)})

    def random_values(self, gamma: float = LAB_DISCOUNT) -> Floats:
        """The random policy's values, once the sweeps have settled."""
        return evaluate_policy(self.mdp, self.uniform, gamma).values

    def optimal_values(self, gamma: float = LAB_DISCOUNT) -> Floats:
        """The optimal values, found by value iteration."""
        return value_iteration(self.mdp, gamma).values

    def stop_at(self, theta: float) -> list[float]:
        """A threshold, the sweeps that it takes, the first state's value and the largest error."""
        sweeps = next(k for k, change in enumerate(self.changes("evaluation"), 1) if change < theta)
        values = self.after(sweeps)
        return [theta, sweeps, values[0], abs(values - np.array(self.exact(), float)).max()]

    def exact(self, gamma: float = LAB_DISCOUNT) -> list[Fraction]:
        """The random policy's values, solved in exact fractions with no sweeps."""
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
        """The fewest moves from a state to the terminal state."""
        return 2 * (self.size - 1) - sum(divmod(state, self.size))

    def is_confirmed(self, gamma: float = LAB_DISCOUNT) -> bool:
        """Whether the solver's values match exact fractions, and the costs of shortest walks."""
        walks = [sum(self.reward * gamma**k for k in range(self.distance(s))) for s in self.states]
        exact = agree(self.random_values(gamma), self.exact(gamma))
        return exact and agree(self.optimal_values(gamma), walks)


lab, big_lab = SquareFacts(2), SquareFacts(4)
