"""One backup."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from chapter_code.dp import backup
from chapter_code.exercises.feedback import IGNORED_DONE, ROUNDING, contrast, never_done, number
from chapter_code.exercises.models import Action, Model, State, Values, as_model, as_values, worlds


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


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for name, mdp, gamma in worlds():
        yield name
        guess = np.where(mdp.terminal, 0.0, 1.0 + np.arange(len(mdp.states)))
        q, endless = backup(mdp, guess, gamma), backup(never_done(mdp), guess, gamma)
        for s, a in np.argwhere(mdp.available).tolist():
            state, action = mdp.states[s], mdp.actions[a]
            model, values = as_model(mdp), as_values(mdp, guess)
            place = f"Q({state}, {action})"
            found = number(answer(model, values, gamma, state, action), place)
            outcomes = model[state][action]
            ahead = {after: values[after] for _, after, _, _ in outcomes}
            advice = f"\n{IGNORED_DONE}" if abs(found - endless[s, a]) <= ROUNDING else ""
            assert abs(found - q[s, a]) <= ROUNDING, (
                f"{place} {contrast(q[s, a], found)}{advice}\n"
                f"The outcomes are {outcomes}, the values there are {ahead}, and gamma is {gamma}."
            )
