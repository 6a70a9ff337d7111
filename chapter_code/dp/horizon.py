"""Backward induction: the best plan when only so many steps are left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.backup import backup
from chapter_code.dp.model import MDP, Flags, Floats, Indices, check_discount
from chapter_code.dp.sweeping import MAX_SWEEPS, first_guess
from chapter_code.dp.ties import tied_for_best

# The most steps x states x actions. The result then takes under 2 GB.
MAX_CHOICES = 100_000_000


class Schedule(NamedTuple):
    """Each array's first index is the steps left. With none, no action is best: `policy` is -1."""

    values: Floats
    best: Flags
    policy: Indices


def backward_induction(mdp: MDP, gamma: float, horizon: int, *, final: ArrayLike = 0.0) -> Schedule:
    """The best values and actions with 0 to `horizon` steps left. `final` is paid at the end."""
    check_discount(gamma)
    longest = min(MAX_SWEEPS, MAX_CHOICES // mdp.R.size)
    if not (isinstance(horizon, (int, np.integer)) and 0 <= horizon <= longest):
        raise ValueError(
            f"the horizon must be a whole number of steps, from 0 to {longest:,} for a model "
            f"of this size, not {horizon!r}"
        )
    values = np.empty((horizon + 1, len(mdp.states)))
    best = np.zeros((horizon + 1, *mdp.R.shape), dtype=bool)
    values[0] = first_guess(mdp, final, "final")
    if np.ndim(final) and (unpaid := values[0] != final).any():
        raise ValueError(
            f"state {mdp.states[int(unpaid.argmax())]} is terminal, so time never runs out there "
            "and its final must be 0: pay that reward on the way in"
        )
    for left in range(1, horizon + 1):
        values[left] = backup(mdp, values[left - 1], gamma).max(axis=1)
        best[left] = tied_for_best(mdp, values[left - 1], gamma)
    return Schedule(values, best, np.where(best.any(axis=2), best.argmax(axis=2), -1))
