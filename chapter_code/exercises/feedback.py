"""Compares a reader's answer with the solver's, and explains the first difference."""

import pickle
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from chapter_code.dp import MDP
from chapter_code.dp.model import Floats
from chapter_code.exercises.mistakes import swept, wrong_sweeps
from chapter_code.exercises.models import Policy, World, worlds

ROUNDING = 1e-9


def ask(answer: Callable[..., Any], **arguments: Any) -> Any:
    """What the answer returns for copies of the arguments, which it must leave as they are."""
    copies = pickle.loads(pickle.dumps(arguments))  # Much quicker than `deepcopy`.
    returned = answer(*copies.values())
    for name, original in arguments.items():
        assert copies[name] == original, (
            f"Yours overwrites the {name} that it was given, which the caller still needs. "
            "Write into a new dictionary."
        )
    return returned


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
    for key in answer:
        assert key in mdp.states, f"Your dictionary has an entry for {key!r}, which is not a state."
    return [answer[state] for state in mdp.states]


def values_of(mdp: MDP, answer: Any) -> Floats:
    pairs = zip(mdp.states, by_state(mdp, answer), strict=True)
    return np.array([number(value, f"The value of state {state}") for state, value in pairs])


def agree(found: Floats | float, expected: Floats | float) -> bool:
    """Whether only rounding separates them."""
    return bool(np.all(np.abs(found - expected) <= ROUNDING * (1 + np.abs(expected))))


def apart(first: float, second: float) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(6, 17) if f"{first:.{n}g}" != f"{second:.{n}g}"), 17)
    return f"{first:.{digits}g}", f"{second:.{digits}g}"


def contrast(expected: float, found: float) -> str:
    return "should be {}, but yours is {}.".format(*apart(expected, found))


def in_sweeps(count: int) -> str:
    return "one sweep" if count == 1 else f"{count} sweeps"


def sweep_cases() -> list[tuple[World, tuple[int, ...]]]:
    """Each world, with the numbers of sweeps to ask for."""
    cases: list[tuple[World, tuple[int, ...]]] = [(world, (1, 2, 3, 10)) for world in worlds()]
    last = cases[-1][0]
    no_sweeps = last._replace(name="With sweeps = 0, the values are still zero")
    return [*cases, (last._replace(name="Many sweeps"), (50,)), (no_sweeps, (0,))]


def compare_sweeps(mdp: MDP, gamma: float, policy: Policy | None, count: int, answer: Any) -> None:
    """Asserts that `answer` holds the values after `count` synchronous sweeps from zero."""
    found, expected = values_of(mdp, answer), swept(mdp, gamma, policy, count)
    if agree(found, expected):
        return
    s = next(s for s in range(len(found)) if not agree(found[s], expected[s]))
    mistakes = wrong_sweeps(mdp, gamma, policy, count, found.min())
    advice = [why for why, values in mistakes if agree(found, values)]
    action = f", where the policy says {policy[mdp.states[s]]}," if policy else ""
    place = f"After {in_sweeps(count)}, state {mdp.states[s]}{action}"
    raise AssertionError("\n".join([f"{place} {contrast(expected[s], found[s])}", *advice]))
