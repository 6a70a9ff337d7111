"""The certified stop."""

from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

from chapter_code.dp import policy_iteration, value_iteration
from chapter_code.dp.model import Floats
from chapter_code.exercises.feedback import agree, apart, ask, compare_sweeps, in_sweeps, values_of
from chapter_code.exercises.mistakes import SWEEP_BEFORE, swept
from chapter_code.exercises.models import Model, Values, World, as_model, worlds
from chapter_code.exercises.q_value import q_value
from chapter_code.worlds.loop import LOOP_DISCOUNT, LOOP_TOLERANCE, loop_mdp

CLOSE = 1e-4
MOST_SWEEPS = 10_000  # A larger count is not worth repeating to see where it leads.

MISCOUNT = "Your values are right. Check how you count the sweeps, and when you stop."
PLAIN_CHANGE = "That is where the plain change falls below the tolerance. Use the certificate."
FALLING = "The values fell in that sweep. A fall is a change too, so use abs."
NO_CHANGE = (
    "Print your change and your certificate. The change is the largest abs(new - old) of any one "
    "state. It is zero if you measure it after replacing the old values, or if the new dictionary "
    "is made only once, outside the loop."
)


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


def wrong_plain_change(model: Model, gamma: float, tolerance: float) -> tuple[Values, int]:
    return solve(model, gamma, tolerance * gamma / (1 - gamma))


def wrong_fixed_tolerance(model: Model, gamma: float, tolerance: float) -> tuple[Values, int]:
    return solve(model, gamma, 0.01)


def wrong_count(model: Model, gamma: float, tolerance: float) -> tuple[Values, int]:
    values, sweeps = solve(model, gamma, tolerance)
    return values, sweeps - 1


def check(answer: Callable[..., Any]) -> Iterator[str]:
    loop = World("The loop", loop_mdp(), LOOP_DISCOUNT)
    toll = World("The toll road, a loop that costs", loop_mdp(reward=-1), LOOP_DISCOUNT)
    for world in [loop, toll, *worlds()]:
        yield world.name
        for tolerance in (LOOP_TOLERANCE, 1e-4):
            _compare(answer, world, tolerance)
    # Only a certificate that is just inside or outside shows a small error in its formula.
    yield "Close calls"
    for world in worlds():
        _, mdp, gamma = world
        for count in (1, 3):
            change = abs(swept(mdp, gamma, None, count) - swept(mdp, gamma, None, count - 1)).max()
            for margin in (1 + CLOSE, 1 - CLOSE) if change else ():
                _compare(answer, world, float(margin * gamma / (1 - gamma) * change))


def _compare(answer: Callable[..., Any], world: World, tolerance: float) -> None:
    _, mdp, gamma = world
    returned = ask(answer, model=as_model(mdp), gamma=gamma, tolerance=tolerance)
    assert isinstance(returned, tuple | list) and len(returned) == 2, (
        "Return two things: the values, and the number of sweeps."
    )
    assert not isinstance(returned[0], Real), "Return the values first, and then the sweeps."
    found, count = values_of(mdp, returned[0]), returned[1]
    assert isinstance(count, Real) and float(count).is_integer(), (
        f"The number of sweeps should be a whole number, but yours is {count!r:.80}."
    )
    made, right = int(float(count)), value_iteration(mdp, gamma, tolerance=tolerance)
    stop = (
        f"The certificate is first at most {tolerance:g} after {in_sweeps(right.steps)}, "
        f"but yours reports {made}."
    )
    if agree(found, right.values):
        assert made == right.steps, f"{stop}\n{MISCOUNT}"
        return
    # A fault in the sweeps also moves the stop, so it is looked for first.
    if 0 <= made <= MOST_SWEEPS:
        compare_sweeps(mdp, gamma, None, made, returned[0])
    advice = _stopping_advice(world, tolerance, found, made, right.steps)
    raise AssertionError("\n".join([stop, *advice]))


def _stopping_advice(
    world: World, tolerance: float, found: Floats, made: int, needed: int
) -> Iterator[str]:
    _, mdp, gamma = world
    errors = abs(found - policy_iteration(mdp, gamma).values)
    if errors.max() > tolerance:
        error, allowed = apart(errors.max(), tolerance)
        state = mdp.states[int(errors.argmax())]
        yield f"State {state} is still {error} from its true value, which is more than {allowed}."
    if made == value_iteration(mdp, gamma, theta=tolerance).steps:
        yield PLAIN_CHANGE
    elif made == needed - 1:
        yield SWEEP_BEFORE
    elif made == 1 and found.max() < 0:
        yield FALLING
    elif made in (1, 2) and made < needed:
        yield NO_CHANGE
