"""Sweeps: back up every state, again and again, until the values settle."""

import warnings
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chapter_code.dp.algorithms import policy_evaluation, value_iteration
from chapter_code.dp.backup import backup, state_value
from chapter_code.dp.model import MDP, BareModel, Floats, check_discount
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
    """New values for every state: those of `policy`, or with no policy those of the best action."""
    if in_place:
        return sweep_in_place(mdp, values, gamma, policy)
    return state_value(backup(mdp, values, gamma), policy)


def sweep_in_place(mdp: MDP, values: Floats, gamma: float, policy: Floats | None) -> Floats:
    """A sweep in which each backup reads the newest values."""
    values = values.astype(float)  # a copy, for us to write in
    for s in range(len(values)):
        q = backup(mdp.in_state(s), values, gamma)
        if policy is None:
            values[s] = q.max()
        else:
            values[s] = state_value(q, policy[s])  # the average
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
    guess, weights = begin(mdp, gamma, policy, start)
    if in_place:
        steps = _sweeps_in_place(mdp, guess, gamma, weights)
    elif weights is None:
        steps = value_iteration(mdp, gamma, theta=-inf, guess=guess)
    else:
        # An action that is not available has no weight, but 0 times minus infinity is not 0.
        finite = mdp if mdp.available.all() else BareModel(mdp.P, np.where(mdp.available, mdp.R, 0))
        steps = policy_evaluation(finite, weights, gamma, theta=-inf, guess=guess)
    for number, (values, change) in enumerate(steps, start=1):
        values.flags.writeable = False
        yield Sweep(number, values, float(change))


def _sweeps_in_place(
    mdp: MDP, values: Floats, gamma: float, policy: Floats | None
) -> Iterator[tuple[Floats, float]]:
    while True:
        old, values = values, sweep_in_place(mdp, values, gamma, policy)
        yield values, abs(values - old).max()


def begin(
    mdp: MDP, gamma: float, policy: Policy | None, start: ArrayLike
) -> tuple[Floats, Floats | None]:
    """The first guess and the policy's chances for a run of sweeps, or a ValueError."""
    check_discount(gamma)
    weights = None if policy is None else policy_weights(mdp, policy)
    return first_guess(mdp, start), weights


def first_guess(mdp: MDP, start: ArrayLike, name: str = "start") -> Floats:
    """`start` as one value for each state. Terminal states are always worth 0."""
    guess = np.asarray(start, dtype=float)
    if guess.shape not in {(), mdp.terminal.shape} or not np.isfinite(guess).all():
        raise ValueError(f"{name} must be one finite number, or {len(mdp.states)} of them")
    return np.where(mdp.terminal, 0.0, guess)


def error_bound(change: float, gamma: float) -> float:
    """The most that any value can be wrong by, after such a change."""
    if gamma == 1:  # nothing is promised, unless nothing has changed
        return inf if change > 0 else 0.0
    return gamma / (1 - gamma) * change


def has_settled(change: float, gamma: float, tolerance: float, theta: float | None = None) -> bool:
    """Whether the error is surely within `tolerance` or, given `theta`, the change is below it.

    A discount of 1 gives no bound on the error, so there `tolerance` applies to the change.
    """
    if theta is not None:
        return change < theta
    return (change if gamma == 1 else error_bound(change, gamma)) <= tolerance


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
