"""Policies. Inside the solver each is an array: policy[s, a] is the chance of a in state s."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.model import MDP, SUM_TOLERANCE, Floats

# {state name: action name}, an action number for each state, or chances indexed [state, action].
Policy = Mapping[Any, Any] | ArrayLike


def uniform_policy(mdp: MDP) -> Floats:
    """The policy that picks among the available actions at random."""
    return np.asarray(mdp.available / mdp.available.sum(axis=1, keepdims=True))


def policy_weights(mdp: MDP, policy: Policy) -> Floats:
    """Any form of policy as checked chances, indexed [state, action]."""
    if isinstance(policy, Mapping):
        number = {name: a for a, name in enumerate(mdp.actions)}
        policy = [number.get(policy.get(state), -1) for state in mdp.states]
    weights = np.array(policy, dtype=float)
    if weights.shape == (len(mdp.states),):
        weights = (weights[:, None] == np.arange(len(mdp.actions))).astype(float)
    if weights.shape != mdp.available.shape:
        raise ValueError(
            f"a policy needs an action for each of {len(mdp.states)} states, or chances of "
            f"shape {mdp.available.shape}; this one has shape {weights.shape}"
        )
    # Nothing is chosen in a terminal state, so whatever the policy says there is ignored.
    weights[mdp.terminal] = np.eye(len(mdp.actions))[mdp.available[mdp.terminal].argmax(axis=1)]
    total = weights.sum(axis=1)
    allowed = (weights == 0) | ((weights > 0) & mdp.available)
    if not (valid := allowed.all(axis=1) & (abs(total - 1) <= SUM_TOLERANCE)).all():
        raise ValueError(
            f"state {mdp.states[int(valid.argmin())]}: the policy must choose among the "
            "available actions, with chances that add up to 1"
        )
    return np.asarray(weights / total[:, None])


def follow(mdp: MDP, policy: Floats) -> MDP:
    """The model that is left once the policy makes every choice: one action in each state."""
    states = np.arange(len(mdp.states))
    most_used = (policy > 0).sum(axis=1).max()
    used = np.argsort(-policy, axis=1)[:, :most_used].T
    arrays = [x[:, used, states] for x in (mdp.probability, mdp.successor, mdp.reward, mdp.done)]
    arrays[0] = arrays[0] * policy[states, used]
    return MDP(*(x.reshape(-1, 1, len(states)) for x in arrays), states=mdp.states)
