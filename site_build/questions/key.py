"""The job that finds the right values for a question's typed answer, and their names."""

from collections.abc import Mapping
from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import evaluate
from site_build.facts.expressions import flattened
from site_build.questions.tokens import words_in

MOST_VALUES = 20


def answer_key(package: str, expression: str, names: str | None) -> dict[str, Any]:
    """`names` is the option `:names:`. The keys of a mapping serve in its place."""
    listed = evaluate(package, f"[{expression}\n]")
    only = listed[0] if len(listed) == 1 else None
    parts = [] if names is None else names.split(",")
    if isinstance(only, Mapping):
        listed, parts = list(only.values()), parts or list(map(str, only))
    try:
        expected = flattened(listed)
    except (TypeError, ValueError) as error:
        raise BookError(f"`:equals:`: {error}") from None
    if not 0 < len(expected) <= MOST_VALUES:
        raise BookError(f"`:equals:` must give from 1 to {MOST_VALUES} plain numbers")
    ordered = not isinstance(only, set | frozenset)
    if len(parts) > 1 and not ordered:
        raise BookError("a set has no order, so it takes one name for all its values")
    if len(parts) > 1 and len(parts) != len(expected):
        raise BookError(f"there are {len(parts)} names, but `:equals:` gives {len(expected)}")
    return {"values": [one.value for one in expected], "ordered": ordered, "names": _names(parts)}


def _names(parts: list[str]) -> list[list[str]]:
    names = [[" ".join(name.split()) for name in part.split("|")] for part in parts]
    seen: set[tuple[str, ...]] = set()
    for part in names:
        words = {tuple(words_in(name)) for name in part}
        if () in words or words & seen:
            raise BookError(f"each value needs names of its own, not `{' | '.join(part)}`")
        seen |= words
    return names
