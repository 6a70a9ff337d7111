"""Finding things in a book's code, and explaining what goes wrong there."""

import importlib
import pkgutil
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from site_build.errors import BookError, named_from, suggestion
from site_build.jobs.libraries import is_library


def find_in_book(dotted: str) -> Any:
    """The object `package.module.name`, or an error that suggests the nearest name."""
    module_name, _, name = dotted.rpartition(".")
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        missing = error.name or ""
        if not f"{module_name}.".startswith(f"{missing}."):
            raise
        folder, _, stem = missing.replace(".", "/").rpartition("/")
        others = [found.name for found in pkgutil.iter_modules([folder])] if folder else []
        file = f"{missing.replace('.', '/')}.py"
        raise BookError(f"there is no {file}{suggestion(stem, others)}") from None
    if not hasattr(module, name):
        own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module_name]
        raise BookError(f"{module_name} has no `{name}`{suggestion(name, own)}")
    return getattr(module, name)


def describe(error: BaseException, names: Iterable[str] = ()) -> str:
    """One line: the cause, and the deepest place in the book's own code."""
    if isinstance(error, BookError):
        return str(error)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    cause = str(error)
    if isinstance(error, SyntaxError):
        cause = error.msg
        places.append((error.filename or "<>", error.lineno))
    elif isinstance(error, NameError) and error.name:
        cause += suggestion(error.name, names)
    elif isinstance(error, AttributeError) and error.name:
        cause += suggestion(error.name, (n for n in dir(error.obj) if not n.startswith("_")))
    own = [(file, line) for file, line in places if Path(file).is_file() and not is_library(file)]
    where = f" ({named_from('.', own[-1][0])}:{own[-1][1]})" if own else ""
    return f"{type(error).__name__}: {cause}{where}"
