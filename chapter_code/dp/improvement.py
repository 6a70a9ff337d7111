"""Policy iteration: evaluate the policy, improve it, and repeat."""

import warnings
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.backup import TIE_TOLERANCE, backup, best_actions
from chapter_code.dp.endless import (
    check_no_endless_gain,
    finishing_policy,
    resting_actions,
    ways_out,
)
from chapter_code.dp.evaluation import SMALL_MODEL_STATES, policy_values
from chapter_code.dp.model import MDP, Floats, Indices, check_discount
from chapter_code.dp.optimal import Solution
from chapter_code.dp.policy import Policy, follow, policy_weights
from chapter_code.dp.sweeping import (
    TOLERANCE,
    check_positive,
    first_guess,
    has_settled,
    is_only_rounding,
    sweep,
)

MAX_ROUNDS = 10_000
# Sweeps in each evaluation when the model is too large to solve directly.
LARGE_MODEL_DEPTH = 30


class Round(NamedTuple):
    """A policy, its values, the Q that they give, and the improved action for each state."""

    number: int
    policy: Floats
    values: Floats
    q: Floats
    improved: Indices


def improve(q: Floats, policy: Floats, tolerance: float = TIE_TOLERANCE) -> Indices:
    """A best action for each state. On a tie, the policy keeps the action that it has."""
    return np.asarray(np.where(best_actions(q, tolerance), policy, -1).argmax(axis=1))


def rounds(mdp: MDP, gamma: float, policy: Policy) -> Iterator[Round]:
    """Evaluate, then improve, until a round changes nothing."""
    policy = policy_weights(mdp, policy)
    for number in count(1):
        values = policy_values(mdp, policy, gamma)
        q = backup(mdp, values, gamma)
        improved = improve(q, policy)
        yield Round(number, policy, values, q, improved)
        old, policy = policy, policy_weights(mdp, improved)
        if np.array_equal(policy, old):
            return


def truncated_rounds(
    mdp: MDP, gamma: float, policy: Policy, depth: int, start: ArrayLike = 0.0
) -> Iterator[Round]:
    """Rounds without end, each evaluating by only `depth` sweeps. Depth 1 is value iteration."""
    check_discount(gamma)
    check_positive(depth=depth)
    values = first_guess(mdp, start)
    for number in count(1):
        policy = policy_weights(mdp, policy)
        chain = follow(mdp, policy)
        for _ in range(depth):
            values = sweep(chain, values, gamma)
        q = backup(mdp, values, gamma)
        # These rounds stop on the values, so even the smallest gain is worth taking.
        improved = improve(q, policy, tolerance=0)
        yield Round(number, policy, values, q, improved)
        policy = improved


def opening_policy(mdp: MDP, gamma: float, policy: Policy | None) -> Policy:
    """The policy for the first round: the one given, or else one that finishes if it can."""
    if gamma != 1:
        if policy is not None:
            return policy
        # From a policy that heads for the end, news of the end need not spread one state a round.
        way = ways_out(mdp, mdp.available, resting=np.zeros_like(mdp.available))
        return np.where(way >= 0, way, mdp.expected_reward.argmax(axis=1))
    check_no_endless_gain(mdp)
    if policy is None:
        return finishing_policy(mdp)
    # Looking one step ahead never shows that resting for ever beats a loss, so start at rest.
    weights, resting = policy_weights(mdp, policy), resting_actions(mdp)
    losing = resting.any(axis=1) & (policy_values(mdp, weights, gamma) < 0)
    weights[losing] = np.eye(len(mdp.actions))[resting[losing].argmax(axis=1)]
    return weights


def policy_iteration(
    mdp: MDP,
    gamma: float,
    policy: Policy | None = None,
    *,
    depth: int | None = None,
    tolerance: float = TOLERANCE,
    max_rounds: int = MAX_ROUNDS,
) -> Solution:
    """The optimal values, by improving `policy` until it is stable.

    Given a `depth`, or a model too large to solve directly, each evaluation is cut short after
    some sweeps, and the rounds go on until the values are within `tolerance`.
    """
    check_positive(tolerance=tolerance, max_rounds=max_rounds)
    policy = opening_policy(mdp, gamma, policy)
    if depth is None and len(mdp.states) > SMALL_MODEL_STATES:
        depth = LARGE_MODEL_DEPTH
    if depth is None:
        steps = rounds(mdp, gamma, policy)
    else:
        # With no discount, the rounds are only sure to converge if they climb from below.
        start = policy_values(mdp, policy, gamma) if gamma == 1 else 0.0
        steps = truncated_rounds(mdp, gamma, policy, depth, start)

    values = np.zeros(len(mdp.states))
    for step in steps:
        if step.number > max_rounds:
            warnings.warn(f"the policy had not settled after {max_rounds} rounds", stacklevel=2)
            return Solution(mdp, gamma, values, False, max_rounds)
        values = step.q.max(axis=1)
        change = float(abs(values - step.values).max())
        if depth and (has_settled(change, gamma, tolerance) or is_only_rounding(change, values)):
            break
    return Solution(mdp, gamma, values, True, step.number)
