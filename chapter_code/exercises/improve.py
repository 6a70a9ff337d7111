"""Greedy improvement."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from chapter_code.dp import MDP, backup, best_actions, solve_policy, value_iteration
from chapter_code.dp.model import Floats
from chapter_code.exercises.feedback import ROUNDING, apart, ask, by_state
from chapter_code.exercises.mistakes import wrong_backups
from chapter_code.exercises.models import (
    Model,
    Policy,
    Values,
    as_model,
    as_values,
    policies,
    worlds,
)
from chapter_code.exercises.q_value import q_value
from chapter_code.worlds.squares import two_corner_grid

PRIZES = (1.0, -1.2345, 5000.0, -5000.0)
OFFER_DISCOUNTS = (0.5, 0.2, 0.97, 1.0, 0.0)
NARROW_LEAD = 1e-4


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


def wrong_no_discount(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    return improve(model, policy, values, 1.0)


def wrong_fixed_discount(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    return improve(model, policy, values, 0.9)


def wrong_overwrites(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    policy.update(improve(model, policy, values, gamma))
    return policy


def wrong_forgets_ties(model: Model, policy: Policy, values: Values, gamma: float) -> Policy:
    return improve(model, {state: next(iter(model[state])) for state in model}, values, gamma)


class Trial(NamedTuple):
    policy: Policy
    values: Floats
    gamma: float


def check(answer: Callable[..., Any]) -> Iterator[str]:
    for name, mdp, gamma in worlds():
        yield name
        optimal, tried = value_iteration(mdp, gamma, tolerance=1e-3).values, policies(mdp)
        guesses = [*(solve_policy(mdp, policy, gamma) for policy in tried), optimal]
        _compare(answer, mdp, [Trial(p, values, gamma) for p in tried for values in guesses])
    # Whole numbers tie exactly, in whatever order an answer adds them up.
    yield "Ties, on the two-corner grid"
    mdp = two_corner_grid()
    optimal = value_iteration(mdp, 1.0, tolerance=1e-3).values.round()
    _compare(answer, mdp, [Trial(p, optimal, 1.0) for p in policies(mdp)], keeps_ties=True)
    for prize in PRIZES:
        yield f"Take an offer now, or wait for {prize:g}"
        _compare(answer, *_offers(prize))


def _offers(prize: float) -> tuple[MDP, list[Trial]]:
    """A choice hides most errors in Q, so here every choice is close.

    For each discount, one offer is just better than waiting for the prize, and one just worse.
    """
    shares = [gamma + lead for gamma in OFFER_DISCOUNTS for lead in (-NARROW_LEAD, NARROW_LEAD)]
    wait = [(0.25, "Prize", 0.0), (0.75, "Same prize", 0.0)]
    table: dict[str, dict[str, list[tuple[Any, ...]]]] = {
        f"Offer {share * prize:g}": {"take": [(1.0, "Over", share * prize, True)], "wait": wait}
        for share in shares
    }
    prizes = {after: {"take": [(1.0, "Over", prize, True)]} for _, after, _ in wait}
    mdp = MDP.from_named(table | prizes | {"Over": {}})
    values = np.array([prize if state in prizes else 0.0 for state in mdp.states])
    return mdp, [Trial(p, values, gamma) for gamma in OFFER_DISCOUNTS for p in policies(mdp)]


def _compare(
    answer: Callable[..., Any], mdp: MDP, trials: list[Trial], *, keeps_ties: bool = False
) -> None:
    model, actions = as_model(mdp), list(mdp.actions)
    for trial in trials:
        policy, values, gamma = trial
        chosen = _choices(answer, mdp, model, trial)
        q = backup(mdp, values, gamma)
        best = best_actions(q, ROUNDING)
        for s, (state, a) in enumerate(zip(mdp.states, chosen, strict=True)):
            if not best[s, a]:
                top = int(q[s].argmax())
                lower, higher = apart(q[s, a], q[s, top])
                difference = (
                    f"In state {state} yours picks {actions[a]}, whose Q is {lower} when gamma is "
                    f"{gamma:g}. But {actions[top]} is better, at {higher}."
                )
                raise AssertionError("\n".join([difference, *_advice(answer, mdp, trials)]))
            old = policy[state]
            if keeps_ties and best[s, actions.index(old)] and not mdp.terminal[s]:
                assert actions[a] == old, (
                    f"In state {state} yours switches from {old} to {actions[a]}, but they tie at "
                    f"{q[s, a]:.6g}. Keep the old action unless another is strictly better."
                )


def _choices(answer: Callable[..., Any], mdp: MDP, model: Model, trial: Trial) -> list[int]:
    """The number of the action that the answer picks in each state."""
    values = as_values(mdp, trial.values)
    returned = ask(answer, model=model, policy=trial.policy, values=values, gamma=trial.gamma)
    chosen = by_state(mdp, returned)
    for state, action in zip(mdp.states, chosen, strict=True):
        assert action in list(model[state]), (
            f"In state {state} yours picks {action!r}. It must be one of {list(model[state])}."
        )
    return [list(mdp.actions).index(action) for action in chosen]


def _advice(answer: Callable[..., Any], failed: MDP, failed_trials: list[Trial]) -> list[str]:
    """The first mistake that explains the offers too. Many would explain a single choice."""
    explains: dict[str, bool] = {}
    for mdp, trials in (failed, failed_trials), _offers(PRIZES[0]):
        for trial in trials:
            chosen = _choices(answer, mdp, as_model(mdp), trial)
            for why, (other, discount) in wrong_backups(mdp, trial.gamma).items():
                best = best_actions(backup(other, trial.values, discount), ROUNDING)
                explains[why] = explains.get(why, True) and all(best[range(len(chosen)), chosen])
    return [why for why in explains if explains[why]][:1]
