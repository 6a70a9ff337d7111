"""Compares a reader's answer with the solver's, and explains the first difference."""

from collections.abc import Mapping
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from chapter_code.dp import MDP, sweeps
from chapter_code.dp.model import Floats
from chapter_code.exercises.models import Policy

ROUNDING = 1e-9
IGNORED_DONE = "That is the result if the done flag is ignored. Nothing is earned after it."
IN_PLACE = "That is the result of a sweep in place. Each backup must read the sweep before."


def never_done(mdp: MDP) -> MDP:
    """The model as it looks to code that ignores `done`."""
    return MDP(
        mdp.probability,
        mdp.successor,
        mdp.reward,
        available=mdp.available,
        states=mdp.states,
        actions=mdp.actions,
    )


def number(answer: Any, place: str) -> float:
    assert isinstance(answer, Real), f"{place} should be a number, but yours is {answer!r}."
    return float(answer)


def by_state(mdp: MDP, answer: Any) -> list[Any]:
    """The entries of a dictionary, in the order of the states."""
    assert isinstance(answer, Mapping), (
        f"Return a dictionary with an entry for each state. Yours returns {answer!r:.80}."
    )
    for state in mdp.states:
        assert state in answer, f"Your dictionary has no entry for state {state}."
    return [answer[state] for state in mdp.states]


def values_of(mdp: MDP, answer: Any) -> Floats:
    pairs = zip(mdp.states, by_state(mdp, answer), strict=True)
    return np.array([number(value, f"The value of state {state}") for state, value in pairs])


def first_difference(found: Floats, expected: Floats, within: float = ROUNDING) -> int | None:
    wrong = np.flatnonzero(~(abs(found - expected) <= within))
    return int(wrong[0]) if len(wrong) else None


def contrast(expected: float, found: float) -> str:
    """Both numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(6, 17) if f"{expected:.{n}g}" != f"{found:.{n}g}"), 17)
    return f"should be {expected:.{digits}g}, but yours is {found:.{digits}g}."


def compare_sweeps(mdp: MDP, gamma: float, policy: Policy | None, count: int, answer: Any) -> None:
    """Asserts that `answer` holds the values after `count` synchronous sweeps from zero."""

    def swept(model: MDP, in_place: bool = False) -> Floats:
        steps = sweeps(model, gamma, policy, in_place=in_place)
        return next(islice(steps, count - 1, None)).values

    found, expected = values_of(mdp, answer), swept(mdp)
    if (s := first_difference(found, expected)) is None:
        return
    mistakes = {IN_PLACE: swept(mdp, in_place=True), IGNORED_DONE: swept(never_done(mdp))}
    advice = [why for why, values in mistakes.items() if first_difference(found, values) is None]
    action = f", where the policy says {policy[mdp.states[s]]}," if policy else ""
    when = "one sweep" if count == 1 else f"{count} sweeps"
    difference = f"After {when}, state {mdp.states[s]}{action} {contrast(expected[s], found[s])}"
    raise AssertionError("\n".join([difference, *advice]))
