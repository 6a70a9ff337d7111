"""Value iteration."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.exercises.feedback import ask, compare_sweeps, sweep_cases
from chapter_code.exercises.models import Model, Values, as_model
from chapter_code.exercises.q_value import q_value


def iterate(model: Model, gamma: float, sweeps: int) -> Values:
    """The values after some synchronous sweeps of value iteration from zero."""
    values = dict.fromkeys(model, 0.0)
    for _ in range(sweeps):
        new = {}
        for state in model:
            new[state] = max(q_value(model, values, gamma, state, a) for a in model[state])
        values = new
    return values


def starter(model: Model, gamma: float, sweeps: int) -> Values:
    values = dict.fromkeys(model, 0.0)
    ...  # Sweep, with the best action in every backup.
    return values


def wrong_starts_at_minus_one(model: Model, gamma: float, sweeps: int) -> Values:
    values = dict.fromkeys(model, 0.0)
    for _ in range(sweeps):
        q = {s: [q_value(model, values, gamma, s, a) for a in model[s]] for s in model}
        values = {state: max(-1, *q[state]) for state in model}
    return values


def wrong_in_place(model: Model, gamma: float, sweeps: int) -> Values:
    values = dict.fromkeys(model, 0.0)
    for _ in range(sweeps):
        for state in model:
            values[state] = max(q_value(model, values, gamma, state, a) for a in model[state])
    return values


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for (name, mdp, gamma), counts in sweep_cases():
        yield name
        model = as_model(mdp)
        for count in counts:
            found = ask(answer, model=model, gamma=gamma, sweeps=count)
            compare_sweeps(mdp, gamma, None, count, found)
