"""Value iteration."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.exercises.feedback import compare_sweeps
from chapter_code.exercises.models import Model, Values, as_model, worlds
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


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for name, mdp, gamma in worlds():
        yield name
        for count in (1, 2, 3, 10):
            compare_sweeps(mdp, gamma, None, count, answer(as_model(mdp), gamma, count))
