"""Greedy improvement."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.dp import backup, best_actions, solve_policy, value_iteration
from chapter_code.dp.model import Floats
from chapter_code.exercises.feedback import IGNORED_DONE, ROUNDING, by_state, never_done
from chapter_code.exercises.models import (
    Model,
    Policy,
    Values,
    World,
    as_model,
    as_values,
    policies,
    worlds,
)
from chapter_code.exercises.q_value import q_value
from chapter_code.worlds.squares import two_corner_grid


def improve(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    """A best action for each state. On a tie, the policy keeps its own."""
    improved = {}
    for state in model:
        q = {a: q_value(model, values, gamma, state, a) for a in model[state]}
        best = policy[state]
        for action in q:
            if q[action] > q[best]:
                best = action
        improved[state] = best
    return improved


def starter(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    improved = {}
    for state in model:
        improved[state] = policy[state]  # Is another action of model[state] better?
    return improved


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for world in worlds():
        yield world.name
        for policy in policies(world.mdp):
            for values in solve_policy(world.mdp, policy, world.gamma), _optimal(world):
                _compare(answer, world, policy, values, keeps_ties=False)
    # Whole numbers tie exactly, in whatever order an answer adds them up.
    world = World("Ties, on the two-corner grid", two_corner_grid(), 1.0)
    yield world.name
    for policy in policies(world.mdp):
        _compare(answer, world, policy, _optimal(world).round(), keeps_ties=True)


def _optimal(world: World) -> Floats:
    return value_iteration(world.mdp, world.gamma, tolerance=1e-3).values


def _compare(
    answer: Callable[..., Any], world: World, policy: Policy, values: Floats, *, keeps_ties: bool
) -> None:
    _, mdp, gamma = world
    model, actions = as_model(mdp), list(mdp.actions)
    chosen = by_state(mdp, answer(as_model(mdp), dict(policy), as_values(mdp, values), gamma))
    q = backup(mdp, values, gamma)
    best = best_actions(q, ROUNDING)
    endless = best_actions(backup(never_done(mdp), values, gamma), ROUNDING)
    for s, (state, action) in enumerate(zip(mdp.states, chosen, strict=True)):
        assert action in list(model[state]), (
            f"In state {state} yours picks {action!r}. It must be one of {list(model[state])}."
        )
        a, top = actions.index(action), int(q[s].argmax())
        assert best[s, a], (
            f"In state {state} yours picks {action}, whose Q is {q[s, a]:.6g}. "
            f"But {actions[top]} is better, at {q[s, top]:.6g}."
            + (f"\n{IGNORED_DONE}" if endless[s, a] and (endless != best).any() else "")
        )
        old = policy[state]
        if keeps_ties and best[s, actions.index(old)] and not mdp.terminal[s]:
            assert action == old, (
                f"In state {state} yours switches from {old} to {action}, but they tie at "
                f"{q[s, a]:.6g}. Keep the old action unless another is strictly better."
            )
