"""The certified stop."""

from collections.abc import Callable, Iterator
from typing import Any

from chapter_code.dp import policy_iteration, value_iteration
from chapter_code.exercises.feedback import compare_sweeps, first_difference, values_of
from chapter_code.exercises.models import Model, Values, World, as_model, worlds
from chapter_code.exercises.q_value import q_value
from chapter_code.worlds.loop import LOOP_DISCOUNT, LOOP_TOLERANCE, loop_mdp

PLAIN_CHANGE = "That is where the plain change falls below the tolerance. The error is larger."


def solve(model: Model, gamma: float, tolerance: float) -> tuple[Values, int]:
    """The optimal values to within `tolerance`, and the number of sweeps taken."""
    values = dict.fromkeys(model, 0.0)
    sweeps = 0
    while True:
        new = {}
        for state in model:
            new[state] = max(q_value(model, values, gamma, state, a) for a in model[state])
        change = max(abs(new[state] - values[state]) for state in model)
        values = new
        sweeps += 1
        if gamma / (1 - gamma) * change <= tolerance:
            return values, sweeps


def starter(model: Model, gamma: float, tolerance: float) -> tuple[Values, int]:
    values = dict.fromkeys(model, 0.0)
    sweeps = 0
    ...  # Sweep until the certificate is at most the tolerance.
    return values, sweeps


def check(answer: Callable[..., Any]) -> Iterator[str]:
    loop = World("The loop", loop_mdp(), LOOP_DISCOUNT)
    toll = World("The toll road, a loop that costs", loop_mdp(reward=-1), LOOP_DISCOUNT)
    for name, mdp, gamma in [loop, toll, *worlds()]:
        yield name
        optimal = policy_iteration(mdp, gamma).values
        for tolerance in (LOOP_TOLERANCE, 1e-4):
            returned = answer(as_model(mdp), gamma, tolerance)
            assert isinstance(returned, tuple | list) and len(returned) == 2, (
                "Return two things: the values, and the number of sweeps."
            )
            found, count = values_of(mdp, returned[0]), returned[1]
            plain = value_iteration(mdp, gamma, theta=tolerance).steps
            needed = value_iteration(mdp, gamma, tolerance=tolerance).steps
            advice = f"\n{PLAIN_CHANGE}" if count == plain != needed else ""
            if (s := first_difference(found, optimal, tolerance)) is not None:
                raise AssertionError(
                    f"State {mdp.states[s]} should be within {tolerance} of {optimal[s]:.6g}, "
                    f"but yours is {found[s]:.6g}.{advice}"
                )
            assert count == needed, (
                f"The certificate is first at most {tolerance} after {needed} sweeps, "
                f"but yours reports {count!r}.{advice}"
            )
            compare_sweeps(mdp, gamma, None, needed, returned[0])
