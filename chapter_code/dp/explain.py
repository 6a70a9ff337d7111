"""Backups written out term by term, for the pages and widgets that show the working."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chapter_code.dp.backup import backup, state_value
from chapter_code.dp.model import MDP, Floats, Outcome
from chapter_code.dp.stages import nonterminal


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

    q = backup(mdp.in_state(state), values, gamma)
    actions = np.flatnonzero(mdp.available[state]).tolist()
    return Backup(
        state,
        terms={a: [term(outcome) for outcome in mdp.outcomes(state, a)] for a in actions},
        q={a: float(q[a]) for a in actions},
        old=float(values[state]),
        new=float(state_value(q, None if policy is None else policy[state])),
    )


def backups(
    mdp: MDP, values: Floats, gamma: float, policy: Floats | None = None, *, in_place: bool = False
) -> Iterator[Backup]:
    """One sweep in slow motion: the backup of each state that is not terminal, in order."""
    values = values.astype(float)
    for state in nonterminal(mdp):
        step = explain_backup(mdp, values, gamma, state, policy)
        if in_place:
            values[state] = step.new
        yield step
