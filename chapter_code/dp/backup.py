"""The backup: look one step ahead."""

import numpy as np

from chapter_code.dp.model import Flags, Floats, Model


def backup(mdp: Model, values: Floats, gamma: float) -> Floats:
    """Q(s, a) = r(s, a) + gamma * sum over s' of p(s' | s, a) * V(s')."""
    return mdp.R + gamma * (mdp.P @ values)


def best_actions(q: Floats, tolerance: float = 1e-12) -> Flags:
    """best[s, a]: is action a best in state s, give or take rounding?"""
    top: Floats = q.max(axis=-1, keepdims=True)
    return q >= top - tolerance * abs(top)


def state_value(q: Floats, policy: Floats | None = None) -> Floats:
    """V(s) from Q(s, a): the policy's average or, with none, the maximum."""
    if policy is None:
        value: Floats = np.maximum.reduce(q, -1)
    else:
        # An action that is not available has a Q of minus infinity, and no weight.
        value = (policy * np.where(policy > 0, q, 0)).sum(-1)
    return value
