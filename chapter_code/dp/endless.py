"""What a discount of 1 needs: with nothing to shrink the future, a total may not exist.

It exists when the episode ends, or comes to rest in a loop that pays nothing.
"""

from math import log2

import numpy as np

from chapter_code.dp.backup import backup
from chapter_code.dp.model import MDP, Flags, Floats, Indices
from chapter_code.dp.sweeping import MAX_SWEEPS

MAX_STATES_NAMED = 20
# A gain this small, beside the numbers that it came from, is taken for rounding.
NEGLIGIBLE = 1e-12


class EndlessError(ValueError):
    """At discount 1 some states, listed by name in `states`, have no finite value."""

    def __init__(self, mdp: MDP, where: Flags, problem: str) -> None:
        self.states = [mdp.states[s] for s in np.flatnonzero(where).tolist()]
        names = ", ".join(map(str, self.states[:MAX_STATES_NAMED]))
        if len(self.states) > MAX_STATES_NAMED:
            names += f" and {len(self.states) - MAX_STATES_NAMED} more"
        super().__init__(
            f"at discount 1 the values are unbounded or undefined: states {names} {problem}. "
            "Use a discount below 1."
        )


def chance_to_end(mdp: MDP) -> Floats:
    """chance[s, a] that the episode ends with this step."""
    return np.asarray((mdp.probability * mdp.done).sum(axis=0).T)


def lasting_actions(mdp: MDP, allowed: Flags) -> Flags:
    """Those of the `allowed` actions that can be kept up for ever, using no others."""
    lasting = allowed & mdp.available & (chance_to_end(mdp) == 0)
    while (leaves := lasting & (mdp.P @ ~lasting.any(axis=1) > 0)).any():
        lasting = lasting & ~leaves
    return np.asarray(lasting)


def resting_actions(mdp: MDP) -> Flags:
    """The actions that can be kept up for ever at no gain and no cost."""
    return lasting_actions(mdp, mdp.R == 0)


def ways_out(mdp: MDP, allowed: Flags, resting: Flags) -> Indices:
    """For each state an allowed action that leads towards the end or a rest; -1 if none does."""
    way = np.where(resting.any(axis=1), resting.argmax(axis=1), -1)
    ending = chance_to_end(mdp)
    if not (ending.any() or resting.any()):
        return way
    # Search outwards from the exits. sources[first[s] : first[s + 1]] are the states before s.
    order = np.argsort(mdp.successor, axis=None)
    first = np.searchsorted(mdp.successor.take(order), np.arange(len(way) + 1))
    sources = order % len(way)
    near = np.flatnonzero(way < 0)
    while near.size:
        onward = mdp.onward[..., near] * (way[mdp.successor[..., near]] >= 0)
        progress = (ending[near] + onward.sum(axis=0).T) * allowed[near]
        found = progress.max(axis=1) > 0
        way[near[found]] = progress[found].argmax(axis=1)
        before = {t for s in near[found] for t in sources[first[s] : first[s + 1]].tolist()}
        near = np.array([t for t in before if way[t] < 0], dtype=np.intp)
    return way


def finishing_policy(mdp: MDP) -> Indices:
    """A policy whose total reward is finite from every state."""
    way = ways_out(mdp, mdp.available, resting_actions(mdp))
    if (way < 0).any():
        raise EndlessError(mdp, way < 0, "never finish")
    return way


def check_no_endless_gain(mdp: MDP) -> None:
    """Refuse a model in which some loop earns more, on average, than it costs."""
    lasting = lasting_actions(mdp, mdp.available)
    values = np.zeros(len(mdp.states))
    for number in range(1, MAX_SWEEPS):
        # Whatever the values, a loop's average gain over them equals its average reward.
        gain = np.where(lasting, backup(mdp, values, 1) - values[:, None], 0)
        gaining = gain > NEGLIGIBLE * np.maximum(values[:, None], mdp.P @ values)
        if not gaining.any():
            return
        if log2(number).is_integer() and (endless := lasting_actions(mdp, gaining)).any():
            raise EndlessError(mdp, np.asarray(endless.any(axis=1)), "can earn reward for ever")
        # Half steps spread a loop's reward evenly round it, where whole steps would circle.
        values += gain.max(axis=1).clip(min=0) / 2


def may_overshoot(mdp: MDP, tolerance: float) -> bool:
    """Whether sweeps from zero could settle too high at discount 1.

    They can count a reward and, by waiting in a free loop, put off for ever the cost that follows.
    Or they can stop in a loop whose cost for each step is too small to count as a change.
    """
    rewards = mdp.R[mdp.available]
    lasting = mdp.R[lasting_actions(mdp, mdp.available)]
    can_put_off = rewards.min() < 0 < rewards.max() and (lasting >= 0).any()
    return bool(can_put_off or ((lasting < 0) & (lasting >= -tolerance)).any())
