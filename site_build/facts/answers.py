"""The job that finds the right values for a question's typed answer."""

from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import evaluate
from site_build.facts.expressions import flattened

MOST_VALUES = 20


def answer_key(package: str, expression: str) -> dict[str, Any]:
    listed = evaluate(package, f"[{expression}\n]")
    try:
        expected = flattened(listed)
    except (TypeError, ValueError) as error:
        raise BookError(f"`:equals:`: {error}") from None
    if not 0 < len(expected) <= MOST_VALUES:
        raise BookError(f"`:equals:` must give from 1 to {MOST_VALUES} plain numbers")
    first, *others = listed
    ordered = bool(others) or not isinstance(first, set | frozenset)
    return {"values": [one.value for one in expected], "ordered": ordered}
