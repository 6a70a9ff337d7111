"""Policy evaluation: what is each state worth if we follow this policy?"""

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.algorithms import exact_values
from chapter_code.dp.endless import finishing_policy, resting_actions
from chapter_code.dp.model import MDP, BareModel, Floats, check_discount
from chapter_code.dp.policy import Policy, follow, policy_weights
from chapter_code.dp.sweeping import MAX_SWEEPS, TOLERANCE, Estimate, first_guess, settle, sweeps

# A direct solve holds a states x states matrix and takes time in proportion to states cubed.
MAX_DIRECT_STATES = 2_000
# Past this size, sweeps are usually the quicker way.
SMALL_MODEL_STATES = 500


def evaluate_policy(
    mdp: MDP,
    policy: Policy,
    gamma: float,
    *,
    tolerance: float = TOLERANCE,
    theta: float | None = None,
    in_place: bool = False,
    start: ArrayLike = 0.0,
    max_sweeps: int = MAX_SWEEPS,
) -> Estimate:
    """The policy's values, by sweeps, to within `tolerance` or to a change below `theta`."""
    chain = follow(mdp, policy_weights(mdp, policy))
    if gamma == 1:
        finishing_policy(chain)  # raises if the policy never finishes
        start = np.where(resting_actions(chain)[:, 0], 0, first_guess(mdp, start))
    steps = sweeps(chain, gamma, np.ones_like(chain.R), start=start, in_place=in_place)
    return settle(steps, gamma, tolerance, theta, max_sweeps)


def solve_policy(mdp: MDP, policy: Policy, gamma: float) -> Floats:
    """The policy's values with no sweeps: the solution of the equations V = r + gamma * P V."""
    check_discount(gamma)
    size = len(mdp.states)
    if size > MAX_DIRECT_STATES:
        raise ValueError(
            f"a direct solve takes at most {MAX_DIRECT_STATES} states, not {size}: "
            "use evaluate_policy"
        )
    chain = follow(mdp, policy_weights(mdp, policy))
    p = np.zeros((size, size))
    np.add.at(p, (np.arange(size), chain.successor), chain.onward)
    if gamma == 1:
        finishing_policy(chain)  # raises if the policy never finishes
        p[resting_actions(chain)[:, 0]] = 0  # to rest for ever is worth the same as to stop
    values = exact_values(BareModel(p[:, None, :], chain.R), np.ones_like(chain.R), gamma)
    return np.where(mdp.terminal, 0.0, values)


def policy_values(mdp: MDP, policy: Policy, gamma: float) -> Floats:
    """The policy's values by whichever method suits the size of the model."""
    if len(mdp.states) <= SMALL_MODEL_STATES:
        return solve_policy(mdp, policy, gamma)
    return evaluate_policy(mdp, policy, gamma).values
