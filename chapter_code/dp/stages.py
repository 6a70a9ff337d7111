"""The three methods as a reader would run them by hand: sweep until the change is below theta."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chapter_code.dp.algorithms import improve
from chapter_code.dp.backup import backup
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.policy import policy_weights
from chapter_code.dp.sweeping import sweeps


class Stage(NamedTuple):
    """The policy and values after a sweep or, if `change` is None, after an improvement."""

    policy: Floats | None
    values: Floats
    change: float | None


def sweep_until(
    theta: float,
    mdp: MDP,
    gamma: float,
    policy: Floats | None,
    in_place: bool,
    start: Floats | float = 0.0,
) -> Iterator[Stage]:
    """Policy evaluation or, with no policy, value iteration."""
    for step in sweeps(mdp, gamma, policy, start=start, in_place=in_place):
        yield Stage(policy, step.values, step.change)
        if step.change < theta:
            return


def sweep_and_improve(
    theta: float, mdp: MDP, gamma: float, policy: Floats, in_place: bool
) -> Iterator[Stage]:
    """Policy iteration. Each evaluation starts from the last one's values."""
    values = np.zeros(len(mdp.states))
    while True:
        for stage in sweep_until(theta, mdp, gamma, policy, in_place, values):
            yield stage
        values = stage.values
        q = backup(mdp, values, gamma)
        old, policy = policy, policy_weights(mdp, improve(q, policy))
        yield Stage(policy, values, change=None)
        if np.array_equal(policy, old):
            return
