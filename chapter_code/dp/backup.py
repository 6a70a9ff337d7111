"""The backup: look one step ahead. Every algorithm here is a few lines on top of it."""

from typing import NamedTuple

import numpy as np

from chapter_code.dp.model import MDP, Flags, Floats, Outcome

Where = int | slice  # one state, or many
ALL = slice(None)
# Two values tie when rounding could explain their difference, relative to their size.
TIE_TOLERANCE = 1e-12


def backup(mdp: MDP, values: Floats, gamma: float, s: Where = ALL) -> Floats:
    """Q(s, a) = r(s, a) + gamma * sum over s' of p(s' | s, a) * V(s')."""
    p = mdp.onward[..., s]  # the probability of each outcome k
    v = values.take(mdp.successor[..., s])  # the value of where it leads
    q: Floats = np.einsum("k...,k...", p, v).T  # multiply, and add over k
    q *= gamma
    q += mdp.expected_reward[s]
    return q


def state_value(q: Floats, policy: Floats | None = None) -> Floats:
    """V(s) from Q(s, a): the policy's average or, with none, the maximum."""
    if policy is None:
        value: Floats = np.maximum.reduce(q, -1)  # the best action's Q
    else:
        value = (policy * np.where(policy > 0, q, 0)).sum(-1)
    return value


def best_actions(q: Floats, tolerance: float = TIE_TOLERANCE) -> Flags:
    """best[s, a]: whether action a is best in state s, alone or tied with others."""
    top = q.max(axis=-1, keepdims=True)
    # A value near zero still carries the rounding of the larger values that it came from.
    size = abs(top) + abs(top).max() / 100
    return np.asarray(q >= top - tolerance * size)


class Term(NamedTuple):
    """One outcome's part in a backup: probability * (reward + gamma * next_value)."""

    outcome: Outcome
    next_value: float
    amount: float


class Backup(NamedTuple):
    """One state's backup, written out. `terms` and `q` are keyed by the available actions."""

    state: int
    terms: dict[int, list[Term]]
    q: dict[int, float]
    old: float
    new: float


def explain_backup(
    mdp: MDP, values: Floats, gamma: float, state: int, policy: Floats | None = None
) -> Backup:
    """The arithmetic that would give `state` its next value. It changes nothing."""

    def term(outcome: Outcome) -> Term:
        after = 0.0 if outcome.done else float(values[outcome.successor])
        return Term(outcome, after, outcome.probability * (outcome.reward + gamma * after))

    q = backup(mdp, values, gamma, state)
    actions = np.flatnonzero(mdp.available[state]).tolist()
    return Backup(
        state,
        terms={a: [term(outcome) for outcome in mdp.outcomes(state, a)] for a in actions},
        q={a: float(q[a]) for a in actions},
        old=float(values[state]),
        new=float(state_value(q, None if policy is None else policy[state])),
    )
