"""The job that finds the right values for a question's typed answer."""

from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import fact_names
from site_build.facts.expressions import flattened
from site_build.jobs.author_code import describe

MOST_VALUES = 20


def answer_key(package: str, expression: str) -> dict[str, Any]:
    names = fact_names(package)
    try:
        listed = eval(f"[{expression}\n]", names.copy())
        expected = flattened(listed)
    except Exception as error:
        raise BookError(describe(error, names)) from None
    if not 0 < len(expected) <= MOST_VALUES:
        raise BookError(f"`:equals:` must give from 1 to {MOST_VALUES} plain numbers")
    first, *others = listed
    ordered = bool(others) or not isinstance(first, set | frozenset)
    return {"values": [one.value for one in expected], "ordered": ordered}
