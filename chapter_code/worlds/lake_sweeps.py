"""Value iteration from zero, watched: three measures of how far each sweep still has to go."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.improvement import policy_iteration
from chapter_code.dp.model import MDP
from chapter_code.dp.sweeping import error_bound, sweeps

LAKE_THRESHOLD = 1e-6
LAKE_SWEEPS = 200  # enough to take all three measures below the threshold


class Progress(NamedTuple):
    """Where one sweep leaves us. `optimal` is whether every greedy action is a best one."""

    number: int
    change: float
    error: float
    certificate: float
    optimal: bool


class Crossings(NamedTuple):
    """The first sweep on which each measure is below a threshold, or None if there is none."""

    change: int | None
    error: int | None
    certificate: int | None


def progress_by_sweep(mdp: MDP, gamma: float, count: int = LAKE_SWEEPS) -> list[Progress]:
    """The first `count` synchronous sweeps, held against the exact answer of policy iteration."""
    exact = policy_iteration(mdp, gamma)
    steps = list(islice(sweeps(mdp, gamma), count))
    errors = abs(np.array([step.values for step in steps]) - exact.values).max(axis=1)
    greedy = best_actions(np.array([backup(mdp, step.values, gamma) for step in steps]))
    right = np.asarray((exact.best | ~greedy).all(axis=(1, 2)))
    return [
        Progress(step.number, step.change, error, error_bound(step.change, gamma), optimal)
        for step, error, optimal in zip(steps, errors.tolist(), right.tolist())
    ]


def crossing_sweeps(history: list[Progress], threshold: float = LAKE_THRESHOLD) -> Crossings:
    def first_below(sizes: Iterable[float]) -> int | None:
        return next((k for k, size in enumerate(sizes, start=1) if size < threshold), None)

    return Crossings(
        change=first_below(step.change for step in history),
        error=first_below(step.error for step in history),
        certificate=first_below(step.certificate for step in history),
    )


def optimal_from(history: list[Progress]) -> int | None:
    """The sweep from which the greedy policy stays optimal, or None if it ends up wrong."""
    last_wrong = max((step.number for step in history if not step.optimal), default=0)
    return last_wrong + 1 if history[-1].optimal else None
