"""The jobs that evaluate a page's expressions among the book's facts."""

import importlib
import importlib.util
import traceback
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from site_build.errors import BookError
from site_build.facts.expressions import MOST_VALUES, expectations
from site_build.jobs.author_code import describe
from site_build.jobs.randomness import Randomness
from site_build.jobs.watchdog import begin_step


def fact_names(package: str) -> dict[str, Any]:
    """The public names of the book's `facts` module, if it has one."""
    if not (Path(package).is_dir() and importlib.util.find_spec(f"{package}.facts")):
        return {}
    module = importlib.import_module(f"{package}.facts")
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


def evaluate(package: str, expression: str) -> Any:
    """One expression among the facts, or a message that says why it failed."""
    randomness = Randomness()
    names = fact_names(package)
    try:
        value = eval(expression, names.copy())
        value = list(islice(value, MOST_VALUES + 1)) if isinstance(value, Iterator) else value
    except Exception as error:
        raise BookError(describe(error, names)) from None
    randomness.require_seeds()
    return value


def evaluate_checks(package: str, checks: list[tuple[str, str]], _run: int = 1) -> list[Any]:
    """For each comment, what it expects, or else a message that says why it failed."""
    randomness = Randomness()
    names = fact_names(package)
    randomness.require_seeds()
    results: list[Any] = []
    for step, (kind, source) in enumerate(checks):
        begin_step(step)
        try:
            expected = expectations(kind, source, names)
            randomness.require_seeds()
            results.append(expected)
        except (Exception, SystemExit) as error:
            message = _failed_part(error, source) + describe(error, names)
            if isinstance(error, NameError) and not names:
                message += f"; {package}/facts.py is missing or empty"
            results.append(message)
    return results


def _failed_part(error: BaseException, source: str) -> str:
    """An error in the comment's own Python has no line of the book's code to point to."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    if frame.filename != "<check>" or isinstance(error, NameError) or not frame.lineno:
        return ""
    line = f" {source}".split("\n")[frame.lineno - 1].encode()  # A bracket was put before it.
    part = line[frame.colno : frame.end_colno if frame.end_lineno == frame.lineno else None]
    return f"in `{part.decode()}`: "
