"""A second route to the values: exact fractions, with none of the solver's code."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

# What an action does: its mean reward, and the chance of each state in which play goes on.
ExactAction = tuple[Fraction, Mapping[Any, Fraction]]


def as_fraction(number: float) -> Fraction:
    """The decimal as it was typed: 0.9 is exactly 9/10."""
    return Fraction(str(number))


def exact_values(policy: Mapping[Any, ExactAction], gamma: Fraction) -> dict[Hashable, Fraction]:
    """Solve V = r + gamma * P V by elimination, given the action taken in each state."""
    rows = [
        [(state == other) - gamma * chances.get(other, 0) for other in policy] + [reward]
        for state, (reward, chances) in policy.items()
    ]
    for i in range(len(rows)):
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return {state: row[-1] for state, row in zip(policy, rows, strict=True)}


def exact_q(action: ExactAction, values: Mapping[Any, Fraction], gamma: Fraction) -> Fraction:
    reward, chances = action
    return reward + gamma * sum(p * values[after] for after, p in chances.items())


def agree(first: Iterable[Any], second: Iterable[Any], within: float = 1e-8) -> bool:
    return all(abs(a - b) < within for a, b in zip(first, second, strict=True))


# The one value that they all have. With no docstring, Show describes the values instead.
def shared(values: Iterable[float]) -> float:
    first, *rest = values
    if not agree(rest, [first] * len(rest)):
        raise ValueError(f"the values differ: {[first, *rest]}")
    return first
