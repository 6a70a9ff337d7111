"""The jobs that evaluate a page's expressions among the book's facts."""

import importlib
import importlib.util
from typing import Any

from site_build.facts.expressions import expectations
from site_build.jobs.author_code import describe
from site_build.jobs.watchdog import begin_step


def fact_names(package: str) -> dict[str, Any]:
    """The public names of the book's `facts` module, if it has one."""
    if not (importlib.util.find_spec(package) and importlib.util.find_spec(f"{package}.facts")):
        return {}
    module = importlib.import_module(f"{package}.facts")
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


def evaluate_checks(package: str, checks: list[tuple[str, str]]) -> list[Any]:
    """For each comment, what it expects, or else a message that says why it failed."""
    names = fact_names(package)
    results: list[Any] = []
    for step, (kind, source) in enumerate(checks):
        begin_step(step)
        try:
            results.append(expectations(kind, source, names))
        except (Exception, SystemExit) as error:
            results.append(describe(error, names))
    return results
