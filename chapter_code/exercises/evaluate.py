"""Policy evaluation."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.exercises.feedback import compare_sweeps
from chapter_code.exercises.models import Model, Policy, Values, as_model, policies, worlds
from chapter_code.exercises.q_value import q_value


def evaluate(model: Model, policy: Policy, gamma: float, sweeps: int) -> Values:
    """The policy's values after some synchronous sweeps from zero."""
    values = dict.fromkeys(model, 0.0)
    for _ in range(sweeps):
        new = {}
        for state in model:
            new[state] = q_value(model, values, gamma, state, policy[state])
        values = new
    return values


def starter(model: Model, policy: Policy, gamma: float, sweeps: int) -> Values:
    values = dict.fromkeys(model, 0.0)
    for _ in range(sweeps):
        ...  # Back up every state, with the action policy[state].
    return values


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for name, mdp, gamma in worlds():
        yield name
        for count in (1, 2, 3, 10):
            for policy in policies(mdp):
                found = answer(as_model(mdp), dict(policy), gamma, count)
                compare_sweeps(mdp, gamma, policy, count, found)
