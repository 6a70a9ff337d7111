"""Runs an exercise's checks on an answer."""

from collections.abc import Iterator
from importlib import import_module
from traceback import extract_tb
from typing import Any

from site_build.cells.request import Request
from site_build.cells.tracebacks import path_of


class WrongAnswer(Exception):
    """A check failed. The message is for the reader."""


def is_check(name: str) -> bool:
    return name == "check" or name.startswith("check_")


def mark(request: Request, names: dict[str, Any], cases: list[str]) -> None:
    """Stops at the first failure, which belongs to the last of `cases`."""
    function = request.exercise.rpartition(".")[2]
    answer = names.get(function)
    if not callable(answer):
        raise WrongAnswer(f"The checks need a function called {function}.")
    module = import_module(request.exercise)
    for name, check in vars(module).items():
        is_own = getattr(check, "__module__", None) == module.__name__
        if not is_own or not is_check(name) or name == function:
            continue
        cases.append((check.__doc__ or name.replace("_", " ").capitalize()).partition("\n")[0])
        try:
            if isinstance(named := check(answer), Iterator):
                for number, case in enumerate(named):
                    if number == 0:
                        cases.pop()  # It names its own cases.
                    cases.append(str(case))
        except AssertionError as error:
            frames = extract_tb(error.__traceback__)
            if any(frame.filename == path_of(request) for frame in frames):
                raise  # The reader's own assertion.
            raise WrongAnswer(str(error).strip() or f"This failed: {frames[-1].line}") from None
