"""Works out what common mistakes would give, so that a wrong answer's can be named."""

from collections.abc import Iterator
from math import inf

import numpy as np

from chapter_code.dp import MDP, policy_weights, sweep
from chapter_code.dp.model import Floats
from chapter_code.exercises.models import Policy

USUAL_DISCOUNT = 0.9

IGNORED_DONE = "That is the result if the done flag is ignored. Nothing is earned after it."
NO_DISCOUNT = "That is the result if the discount is ignored. Multiply the future by gamma."
FIXED_DISCOUNT = f"That is the result if the discount is fixed at {USUAL_DISCOUNT}. Use gamma."
DISCOUNTED_REWARD = "That is the result if the reward is discounted too. Only the future is."
IN_PLACE = "That is the result of a sweep in place. Each backup must read the sweep before."
ONE_DICTIONARY = (
    "That is the result if the new dictionary is made only once, outside the loop. After the first "
    "sweep it is the same dictionary as the old values. Make a new one for each sweep."
)
SWEEP_BEFORE = (
    "Those are the values from the sweep before. Return the newest ones, and check which lines are "
    "inside the loop."
)
SWEEP_AFTER = "That is the result of one sweep too many."
HIGH_START = (
    "That is the result if the search for the largest Q starts at {:g}. Every action may be worth "
    "less, so start from one of them, or from minus infinity. The old value is not one of them."
)


def wrong_backups(mdp: MDP, gamma: float) -> dict[str, tuple[MDP, float]]:
    """For each mistake in a backup, the model and discount for which it would be right."""

    def rebuilt(reward: Floats, *, ends: bool) -> MDP:
        return MDP(
            mdp.probability,
            mdp.successor,
            reward,
            mdp.done & ends,
            available=mdp.available,
            states=mdp.states,
            actions=mdp.actions,
        )

    return {
        IGNORED_DONE: (rebuilt(mdp.reward, ends=False), gamma),
        NO_DISCOUNT: (mdp, 1.0),
        FIXED_DISCOUNT: (mdp, USUAL_DISCOUNT),
        DISCOUNTED_REWARD: (rebuilt(gamma * mdp.reward, ends=True), gamma),
    }


def swept(
    mdp: MDP,
    gamma: float,
    policy: Policy | None,
    count: int,
    *,
    in_place_from: float = inf,
    floor: float = -inf,
) -> Floats:
    """The values after `count` sweeps from zero. The options make mistakes."""
    weights = None if policy is None else policy_weights(mdp, policy)
    values = np.zeros(len(mdp.states))
    for n in range(count):
        values = np.maximum(floor, sweep(mdp, values, gamma, weights, in_place=n >= in_place_from))
    return values


def wrong_sweeps(
    mdp: MDP, gamma: float, policy: Policy | None, count: int, lowest: float
) -> Iterator[tuple[str, Floats]]:
    """Each mistake, with the values that it gives. `lowest` is the answer's lowest value."""
    yield IN_PLACE, swept(mdp, gamma, policy, count, in_place_from=0)
    yield ONE_DICTIONARY, swept(mdp, gamma, policy, count, in_place_from=1)
    for advice, (model, discount) in wrong_backups(mdp, gamma).items():
        yield advice, swept(model, discount, policy, count)
    if count > 1:  # The zeros before the first sweep are what any unfinished answer gives.
        yield SWEEP_BEFORE, swept(mdp, gamma, policy, count - 1)
    yield SWEEP_AFTER, swept(mdp, gamma, policy, count + 1)
    if policy is None and lowest <= 0:
        yield HIGH_START.format(lowest), swept(mdp, gamma, None, count, floor=lowest)
