"""Sweeps: back up every state, again and again, until the values settle."""

import warnings
from collections.abc import Iterator
from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.backup import Backup, backup, explain_backup, state_value
from chapter_code.dp.model import MDP, Floats, check_discount
from chapter_code.dp.policy import Policy, policy_weights

TOLERANCE = 1e-10
MAX_SWEEPS = 100_000


class Sweep(NamedTuple):
    """The values after sweep `number`, and the largest change that it made."""

    number: int
    values: Floats
    change: float


class Estimate(NamedTuple):
    """Where the sweeps stopped. No value is further than `error` from its limit."""

    values: Floats
    converged: bool
    sweeps: int
    error: float


def sweep(
    mdp: MDP, values: Floats, gamma: float, policy: Floats | None = None, *, in_place: bool = False
) -> Floats:
    """New values for every state: those of `policy`, or with no policy those of the best action.

    A synchronous sweep reads only the old values. One in place uses each new value at once.
    """
    if not in_place:
        return state_value(backup(mdp, values, gamma), policy)
    values = values.astype(float)
    for s in range(len(values)):
        values[s] = state_value(
            backup(mdp, values, gamma, s), None if policy is None else policy[s]
        )
    return values


def sweeps(
    mdp: MDP,
    gamma: float,
    policy: Policy | None = None,
    *,
    start: ArrayLike = 0.0,
    in_place: bool = False,
) -> Iterator[Sweep]:
    """Sweep after sweep, without end: policy evaluation, or with no policy value iteration."""
    check_discount(gamma)
    weights = None if policy is None else policy_weights(mdp, policy)
    values = first_guess(mdp, start)
    for number in count(1):
        old, values = values, sweep(mdp, values, gamma, weights, in_place=in_place)
        values.flags.writeable = False
        yield Sweep(number, values, change=float(abs(values - old).max()))


def backups(
    mdp: MDP, values: Floats, gamma: float, policy: Floats | None = None, *, in_place: bool = False
) -> Iterator[Backup]:
    """One sweep in slow motion: the backup of each state that is not terminal, in order."""
    values = values.astype(float)
    for state in np.flatnonzero(~mdp.terminal).tolist():
        step = explain_backup(mdp, values, gamma, state, policy)
        if in_place:
            values[state] = step.new
        yield step


def first_guess(mdp: MDP, start: ArrayLike) -> Floats:
    """`start` as one value for each state. Terminal states are always worth 0."""
    guess = np.asarray(start, dtype=float)
    if guess.shape not in {(), mdp.terminal.shape} or not np.isfinite(guess).all():
        raise ValueError(f"start must be one finite number, or {len(mdp.states)} of them")
    return np.where(mdp.terminal, 0.0, guess)


def error_bound(change: float, gamma: float) -> float:
    """The furthest that values can be from their limit, given the last sweep's largest change."""
    if gamma == 1:
        return inf if change else 0.0
    return gamma / (1 - gamma) * change


def has_settled(change: float, gamma: float, tolerance: float, theta: float | None = None) -> bool:
    """Whether the error is surely within `tolerance` or, given `theta`, the change is below it.

    A discount of 1 gives no bound on the error, so there `tolerance` applies to the change.
    """
    if theta is not None:
        return change < theta
    return (change if gamma == 1 else error_bound(change, gamma)) <= tolerance


def is_only_rounding(change: float, values: Floats) -> bool:
    """Whether a change is down in the last digits, where more sweeps cannot help."""
    return bool(change <= 1e-15 * abs(values).max())


def check_positive(**parameters: float | None) -> None:
    for name, value in parameters.items():
        if value is not None and not value > 0:
            raise ValueError(f"{name} must be above 0, not {value}")


def settle(
    steps: Iterator[Sweep],
    gamma: float,
    tolerance: float = TOLERANCE,
    theta: float | None = None,
    max_sweeps: int = MAX_SWEEPS,
) -> Estimate:
    """Take sweeps until they have settled. Running out of sweeps is not convergence, and warns."""
    check_positive(tolerance=tolerance, theta=theta, max_sweeps=max_sweeps)
    for step in steps:
        converged = has_settled(step.change, gamma, tolerance, theta)
        if converged or step.number >= max_sweeps:
            break
    if not converged:
        warnings.warn(f"the values had not settled after {step.number} sweeps", stacklevel=3)
    return Estimate(step.values, converged, step.number, error_bound(step.change, gamma))
