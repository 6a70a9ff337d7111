"""Policy iteration with its checks, for any size of model and any discount."""

import warnings
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.algorithms import improve
from chapter_code.dp.algorithms import policy_iteration as evaluate_and_improve
from chapter_code.dp.backup import backup
from chapter_code.dp.endless import (
    EndlessError,
    check_no_endless_gain,
    finishing_policy,
    resting_actions,
    ways_out,
)
from chapter_code.dp.evaluation import SMALL_MODEL_STATES, policy_values
from chapter_code.dp.model import MDP, ROUNDING, Floats, Indices, check_discount
from chapter_code.dp.optimal import Solution
from chapter_code.dp.policy import Policy, follow, policy_weights
from chapter_code.dp.sweeping import (
    TOLERANCE,
    check_positive,
    first_guess,
    has_settled,
    sweep,
)
from chapter_code.dp.ties import is_only_rounding, term_sizes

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


def rounds(mdp: MDP, gamma: float, policy: Policy) -> Iterator[Round]:
    """Evaluate, then improve, until a round changes nothing."""
    steps = evaluate_and_improve(mdp, gamma, policy_weights(mdp, policy), policy_values)
    seen = set()
    for number, (weights, values) in enumerate(steps, start=1):
        if (mark := hash(weights.tobytes())) in seen:
            return  # Only rounding can lead back to a policy that we have left.
        seen.add(mark)
        q = backup(mdp, values, gamma)
        yield Round(number, weights, values, q, improve(q, weights))


def thorough_rounds(mdp: MDP, gamma: float, policy: Policy, tolerance: float) -> Iterator[Round]:
    """`rounds`, taken up again for a lead that passes for a tie but adds up over a long future."""
    while True:
        for step in rounds(mdp, gamma, policy):
            yield step
        policy = improve(step.q, step.policy, ROUNDING)
        if (policy == step.improved).all():
            return
        try:
            gain = policy_values(mdp, policy, gamma) - step.values
        except EndlessError:  # It was a tie, between finishing and a loop.
            return
        if gain.max() <= tolerance or gain.sum() <= 0:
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
        # These rounds stop on the values, so any gain above rounding is worth taking.
        improved = improve(q, policy, tolerance=ROUNDING / 2)
        yield Round(number, policy, values, q, improved)
        policy = improved


def opening_policy(mdp: MDP, gamma: float, policy: Policy | None) -> Policy:
    """The policy for the first round: the one given, or else one that finishes if it can."""
    if gamma != 1:
        if policy is not None:
            return policy
        # From a policy that heads for the end, news of the end need not spread one state a round.
        way = ways_out(mdp, mdp.available, resting=np.zeros_like(mdp.available))
        return np.where(way >= 0, way, mdp.R.argmax(axis=1))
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
        steps = thorough_rounds(mdp, gamma, policy, tolerance)
    else:
        # With no discount, the rounds are only sure to converge if they climb from below.
        start = policy_values(mdp, policy, gamma) if gamma == 1 else 0.0
        steps = truncated_rounds(mdp, gamma, policy, depth, start)

    values = np.zeros(len(mdp.states))
    for number, step in enumerate(steps, start=1):
        if number > max_rounds:
            warnings.warn(f"the policy had not settled after {max_rounds} rounds", stacklevel=2)
            return Solution(mdp, gamma, values, False, max_rounds)
        values = step.q.max(axis=1)
        if depth and _is_close_enough(mdp, step.values, values, gamma, tolerance):
            break
    return Solution(mdp, gamma, values, True, number)


def _is_close_enough(mdp: MDP, old: Floats, new: Floats, gamma: float, tolerance: float) -> bool:
    change = float(abs(new - old).max())
    if has_settled(change, gamma, tolerance):
        return True
    is_tiny = change <= ROUNDING * abs(new).max()  # the quick test, before the one for each state
    return bool(is_tiny) and is_only_rounding(old, new, term_sizes(mdp, new, gamma)[0])
