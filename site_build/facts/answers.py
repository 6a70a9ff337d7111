"""The job that finds the right values for a question's typed answer."""

from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import fact_names
from site_build.facts.expressions import expectations
from site_build.jobs.author_code import describe

MOST_VALUES = 20


def answer_key(package: str, expression: str) -> dict[str, Any]:
    names = fact_names(package)
    try:
        expected = expectations("numbers", expression, names)
    except Exception as error:
        raise BookError(describe(error, names)) from None
    if not 0 < len(expected) <= MOST_VALUES or any(one.rule != "equal" for one in expected):
        raise BookError(f"`:equals:` must give from 1 to {MOST_VALUES} plain numbers")
    first, *others = eval(f"[{expression}\n]", names.copy())
    ordered = bool(others) or not isinstance(first, set | frozenset)
    return {"values": [one.value for one in expected], "ordered": ordered}
