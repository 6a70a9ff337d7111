"""Tells a tie from a narrow win, in models whose values differ greatly in size."""

import numpy as np

from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.model import MDP, ROUNDING, Flags, Floats
from chapter_code.dp.sweeping import MAX_SWEEPS, sweeps


def term_sizes(mdp: MDP, values: Floats, gamma: float) -> tuple[Floats, Floats]:
    """The size of the numbers that each V(s), and each Q(s, a), is added up from.

    That sets their rounding: a value near zero may be what is left of large gains and losses,
    many steps ahead.
    """
    best = np.arange(len(values)), backup(mdp, values, gamma).argmax(axis=1)
    # A value on its way to zero has arrived once it is nothing beside the smallest reward.
    paying = mdp.reward_size[mdp.reward_size > 0]
    rewards = np.maximum(mdp.reward_size, paying.min() if paying.size else 0)
    of_values = np.maximum(abs(values), rewards[best])
    while True:
        of_q = np.maximum(rewards, gamma * (mdp.P @ of_values))
        if not (of_q[best] > 2 * of_values).any():
            return of_values, of_q
        of_values = np.maximum(of_values, of_q[best])


def polished(mdp: MDP, values: Floats, gamma: float, max_sweeps: int = MAX_SWEEPS) -> Floats:
    """Values as exact as rounding allows, in every state."""
    size, _ = term_sizes(mdp, values, gamma)
    for step in sweeps(mdp, gamma, start=values):
        old, values = values, step.values
        if is_only_rounding(old, values, size) or step.number == max_sweeps:
            break
    return values


def is_only_rounding(old: Floats, new: Floats, size: Floats) -> bool:
    """Whether every change is down in the last digits, where more sweeps cannot help."""
    return bool((abs(new - old) <= ROUNDING * np.maximum(size, abs(new))).all())


def tied_for_best(mdp: MDP, values: Floats, gamma: float) -> Flags:
    """`best_actions`, along with any that only the rounding of much larger terms has put behind."""
    q = backup(mdp, values, gamma)
    top = q.max(axis=1, keepdims=True)
    of_values, of_q = term_sizes(mdp, values, gamma)
    size = np.maximum(of_values[:, None], of_q)
    cancelled = (size > 100 * abs(top)) & (q >= top - 10 * ROUNDING * size)
    return np.asarray(best_actions(q) | cancelled)
