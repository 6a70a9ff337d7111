"""One backup."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from chapter_code.dp import backup
from chapter_code.dp.model import Floats
from chapter_code.exercises.feedback import agree, ask, contrast, number
from chapter_code.exercises.mistakes import wrong_backups
from chapter_code.exercises.models import (
    Action,
    Model,
    State,
    Values,
    World,
    as_model,
    as_values,
    worlds,
)


def q_value(model: Model, values: Values, gamma: float, s: State, a: Action) -> float:
    """What action a is worth in state s, looking one step ahead."""
    total = 0.0
    for probability, next_state, reward, done in model[s][a]:
        future = 0.0 if done else values[next_state]
        total += probability * (reward + gamma * future)
    return total


def starter(model: Model, values: Values, gamma: float, s: State, a: Action) -> float:
    total = 0.0
    for probability, next_state, reward, done in model[s][a]:
        total += probability * reward  # What about the future?
    return total


def wrong_ignores_done(model: Model, values: Values, gamma: float, s: State, a: Action) -> float:
    return sum(p * (reward + gamma * values[after]) for p, after, reward, _ in model[s][a])


def wrong_fixed_discount(model: Model, values: Values, gamma: float, s: State, a: Action) -> float:
    return q_value(model, values, 0.9, s, a)


def wrong_keeps_result(model: Model, values: Values, gamma: float, s: State, a: Action) -> float:
    values[s] = q_value(model, values, gamma, s, a)
    return values[s]


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for world in worlds():
        yield world.name
        counting = 1.0 + np.arange(len(world.mdp.states))
        for guess in (counting, (-1) ** counting * (5000.0625 + counting)):
            _compare(answer, world, np.where(world.mdp.terminal, 0.0, guess))


def _compare(answer: Callable[..., Any], world: World, guess: Floats) -> None:
    _, mdp, gamma = world
    model, values, q = as_model(mdp), as_values(mdp, guess), backup(mdp, guess, gamma)
    for s, a in np.argwhere(mdp.available).tolist():
        state, action = mdp.states[s], mdp.actions[a]
        place = f"Q({state}, {action})"
        returned = ask(answer, model=model, values=values, gamma=gamma, s=state, a=action)
        found = number(returned, place)
        if agree(found, q[s, a]):
            continue
        advice = [
            why
            for why, (other, discount) in wrong_backups(mdp, gamma).items()
            if agree(found, backup(other, guess, discount)[s, a])
        ]
        if len(advice) > 1:
            advice.append("Each of those mistakes gives this number, so you may have only one.")
        outcomes = model[state][action]
        ahead = {after: values[after] for _, after, _, _ in outcomes}
        given = f"The outcomes are {outcomes}, the values there are {ahead}, and gamma is {gamma}."
        raise AssertionError("\n".join([f"{place} {contrast(q[s, a], found)}", *advice, given]))
