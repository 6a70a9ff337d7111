"""Reads the usual dense arrays, and says what is wrong when their axes are in another order."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The axes of the state, the action and the next state, in each other order.
OTHER_ORDERS = {
    "[action, state, next state]": (1, 0, 2),
    "[state, next state, action]": (0, 2, 1),
    "[action, next state, state]": (2, 0, 1),
    "[next state, state, action]": (1, 2, 0),
    "[next state, action, state]": (2, 1, 0),
}


def dense_outcomes(P: ArrayLike, R: ArrayLike) -> tuple[NDArray[Any], ...]:
    """Each possible outcome's probability, successor and reward: [outcome, action, state]."""
    chances, rewards = _numbers("P", P), _numbers("R", R)
    _check_chances_shape(chances)
    _check_rewards_shape(rewards, chances.shape)
    if rewards.ndim == 2:
        rewards = rewards[:, :, None]
    possible = chances != 0
    most = max(possible.sum(axis=2).max(), 1)
    successor = np.argsort(~possible, axis=2, kind="stable")[:, :, :most]
    probability = np.take_along_axis(chances, successor, axis=2)
    reward = np.take_along_axis(np.broadcast_to(rewards, chances.shape), successor, axis=2)
    barred = np.isneginf(rewards).all(axis=2, keepdims=True)
    reward[(probability == 0) & ~barred] = 0  # what cannot happen is often left as NaN
    return probability.T, successor.T, reward.T


def _numbers(name: str, array: ArrayLike) -> NDArray[np.float64]:
    try:
        return np.asarray(array, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers: {error}") from None


def _check_chances_shape(P: NDArray[np.float64]) -> None:
    wanted = f"P must be indexed [state, action, next state], but it has shape {P.shape}"
    if P.ndim != 3 or P.size == 0:
        raise ValueError(wanted)
    adds_up = [axis for axis in (2, 1, 0) if np.allclose(P.sum(axis=axis), 1)]
    if P.shape[0] == P.shape[2] and (2 in adds_up or not adds_up):
        return
    cures = [
        f"if it is indexed {order}, pass P.transpose({state}, {action}, {after})"
        for order, (state, action, after) in OTHER_ORDERS.items()
        if P.shape[state] == P.shape[after] and (after in adds_up or not adds_up)
    ]
    if P.shape[0] == P.shape[2]:  # The order may be right, and a chance mistyped.
        totals = P.sum(axis=2)
        s, a = np.argwhere(~np.isclose(totals, 1))[0]
        wanted += f" and P[{s}, {a}] adds up to {totals[s, a]:.9g}, not 1"
    raise ValueError("; ".join([wanted, *cures]))


def _check_rewards_shape(R: NDArray[np.float64], shape: tuple[int, ...]) -> None:
    if R.shape in (shape, shape[:2]):
        return
    states, actions, _ = shape
    cures = {
        (actions, states): ". If it is indexed [action, state], pass R.T",
        (actions, states, states): ". If its first axis is the action, pass R.transpose(1, 0, 2)",
        (states, states, actions): ". If its last axis is the action, pass R.transpose(0, 2, 1)",
    }
    raise ValueError(
        f"R must have shape {shape[:2]}, for [state, action], or {shape}, for "
        f"[state, action, next state], but it has shape {R.shape}{cures.get(R.shape, '')}"
    )
