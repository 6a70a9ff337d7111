"""The three methods as a reader would run them by hand: a state at a time, until below theta.

The backup lab shows the two loops beside its grid, so their lines are short.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chapter_code.dp.algorithms import improve
from chapter_code.dp.backup import backup, state_value
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.policy import policy_weights
from chapter_code.dp.sweeping import begin


class Stage(NamedTuple):
    """The policy and values after a sweep or, if `change` is None, after an improvement."""

    policy: Floats | None
    values: Floats
    change: float | None


def nonterminal(mdp: MDP) -> list[int]:
    """The states that a sweep backs up, in order."""
    return [s for s, is_terminal in enumerate(mdp.terminal) if not is_terminal]


def sweep_until(
    theta: float,
    mdp: MDP,
    gamma: float,
    policy: Floats | None,
    in_place: bool,
    start: Floats | float = 0.0,
) -> Iterator[Stage]:
    """Policy evaluation or, with no policy, value iteration."""
    V, policy = begin(mdp, gamma, policy, start)
    while True:
        old, V = V, V.copy()
        read = V if in_place else old
        for s in nonterminal(mdp):
            q = backup(mdp.in_state(s), read, gamma)
            if policy is None:
                V[s] = q.max()
            else:
                V[s] = state_value(q, policy[s])
        change = float(abs(V - old).max())
        yield Stage(policy, V, change)
        if change < theta:
            return


def sweep_and_improve(
    theta: float, mdp: MDP, gamma: float, policy: Floats, in_place: bool
) -> Iterator[Stage]:
    """Policy iteration. Each evaluation starts from the last one's values."""
    V = np.zeros(len(mdp.states))
    while True:
        for stage in sweep_until(theta, mdp, gamma, policy, in_place, V):
            yield stage
        V, old = stage.values, policy
        q = backup(mdp, V, gamma)
        policy = policy_weights(mdp, improve(q, old))
        yield Stage(policy, V, change=None)
        if np.array_equal(policy, old):
            return
