"""Proves that an exercise's checks refuse the wrong answers which its file lists."""

from functools import wraps
from importlib import import_module
from typing import Any

from site_build.cells.marking import WrongAnswer, mark
from site_build.cells.output import printed_by
from site_build.cells.request import Request
from site_build.cells.tracebacks import one_line
from site_build.errors import BookError


def require_refusal(package: str, exercise: str, function: str) -> None:
    """Runs as a cell, so that what one answer does to the book's modules cannot reach the next."""
    call = f"{attempt.__name__}({package!r}, {exercise!r}, {function!r})"
    printed_by(Request(package, f"from {__name__} import {attempt.__name__}\n{call}"))


def attempt(package: str, exercise: str, function: str) -> None:
    """Raises unless a check fails on something that the function returned."""
    request = Request(package, "", exercise=exercise)
    wrong = getattr(import_module(exercise), function)
    # A check may catch an error and fail in its own words, which would hide a broken answer.
    last_error: BaseException | None = None

    @wraps(wrong)
    def watched(*arguments: Any, **keywords: Any) -> Any:
        nonlocal last_error
        last_error = None
        try:
            return wrong(*arguments, **keywords)
        except BaseException as error:
            last_error = error
            raise

    try:
        mark(request, {exercise.rpartition(".")[2]: watched}, [])
    except WrongAnswer:
        if last_error is None:
            return
    except (Exception, SystemExit) as error:
        last_error = error
    else:
        raise BookError("passes every check; add a case that it gets wrong")
    raise BookError(f"must fail a check, but stops on an error: {one_line(last_error, request)}")
