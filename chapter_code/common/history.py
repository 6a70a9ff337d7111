"""The values along a run of sweeps."""

import numpy as np

from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.policy import Policy
from chapter_code.dp.sweeping import sweeps


def sweep_history(mdp: MDP, gamma: float, last: int, policy: Policy | None = None) -> Floats:
    """values[k, s] for k from 0, the first guess of zero, to `last`."""
    steps = sweeps(mdp, gamma, policy)
    return np.array([np.zeros(len(mdp.states)), *(next(steps).values for _ in range(last))])
