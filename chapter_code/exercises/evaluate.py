"""Policy evaluation."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.exercises.feedback import ask, compare_sweeps, sweep_cases
from chapter_code.exercises.models import Model, Policy, Values, as_model, policies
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


def wrong_one_dictionary(model: Model, policy: Policy, gamma: float, sweeps: int) -> Values:
    values, new = dict.fromkeys(model, 0.0), {}
    for _ in range(sweeps):
        for state in model:
            new[state] = q_value(model, values, gamma, state, policy[state])
        values = new
    return values


def wrong_first_action(model: Model, policy: Policy, gamma: float, sweeps: int) -> Values:
    return evaluate(model, {state: next(iter(model[state])) for state in model}, gamma, sweeps)


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for (name, mdp, gamma), counts in sweep_cases():
        yield name
        model, tried = as_model(mdp), policies(mdp)
        for count in counts:
            for policy in tried:
                found = ask(answer, model=model, policy=policy, gamma=gamma, sweeps=count)
                compare_sweeps(mdp, gamma, policy, count, found)
