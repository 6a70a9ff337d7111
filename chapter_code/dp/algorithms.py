"""The algorithms: each is a loop round the backup.

The chapter lists these, the downloads carry them, and the rest of the solver wraps them in checks.
They trust their input. policy[s, a] is the chance of action a in state s.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.model import DenseModel, Floats, Indices, Model


def policy_evaluation(
    mdp: Model, policy: Floats, gamma: float, theta: float, guess: Floats | float = 0
) -> Iterator[tuple[Floats, float]]:
    """Sweep with the policy's actions until the values settle."""
    values, change = guess + np.zeros(len(mdp.R)), np.inf
    while change > theta:
        q = backup(mdp, values, gamma)
        old, values = values, (policy * q).sum(axis=1)
        change = abs(values - old).max()
        yield values, change


def exact_values(mdp: DenseModel, policy: Floats, gamma: float) -> Floats:
    """The policy's values with no sweeps: solve V = R + gamma * P V."""
    states = range(len(policy))
    R = np.array([policy[s] @ mdp.R[s] for s in states])
    P = np.array([policy[s] @ mdp.P[s] for s in states])
    return np.linalg.solve(np.eye(len(states)) - gamma * P, R)


def improve(q: Floats, policy: Floats, tolerance: float = 1e-12) -> Indices:
    """A best action for each state. On a tie, keep the policy's own."""
    scores = np.where(best_actions(q, tolerance), policy, -1)  # -1 loses
    return scores.argmax(axis=1)  # type: ignore[no-any-return]


def policy_iteration(
    mdp: Model,
    gamma: float,
    policy: Floats,
    evaluate: Callable[[Any, Floats, float], Floats] = exact_values,
) -> Iterator[tuple[Floats, Floats]]:
    """Evaluate the policy, then improve it, until it stops changing."""
    always = np.eye(policy.shape[1])  # always[a] is sure to pick a
    while True:
        values = evaluate(mdp, policy, gamma)
        yield policy, values
        q = backup(mdp, values, gamma)
        old, policy = policy, always[improve(q, policy)]
        if (policy == old).all():
            return


def value_iteration(
    mdp: Model, gamma: float, theta: float, guess: Floats | float = 0
) -> Iterator[tuple[Floats, float]]:
    """Sweep with the best actions until the values settle."""
    values, change = guess + np.zeros(len(mdp.R)), np.inf
    while change > theta:
        q = backup(mdp, values, gamma)
        old, values = values, q.max(axis=1)
        change = abs(values - old).max()
        yield values, change
