"""Runs inside Pyodide, as `_textbook_bridge`: answers calls and fetches modules on demand."""

import gc
import marshal
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module, util
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

BOOK = "/book"
CHECKED_BY_HASH = (0b11).to_bytes(4, "little")


def install(fetch: Callable[[str], str | None]) -> None:
    """Make the book importable. `fetch` makes a file readable, or says why it cannot."""

    class FetchingFinder:
        """Fetches before loading, so that a lost connection is a plain ImportError."""

        def find_spec(
            self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path, target)
            if spec and spec.origin and (problem := fetch(spec.origin)):
                raise ImportError(f"{name} is not loaded yet. {problem}", name=name)
            return spec

    sys.meta_path.insert(sys.meta_path.index(PathFinder), FetchingFinder())
    os.makedirs(BOOK, exist_ok=True)  # noqa: PTH103
    os.chdir(BOOK)
    sys.path[0] = BOOK
    import_module("sitecustomize").finish()


def call(
    target: str, argument: str, succeed: Callable[[str], None], fail: Callable[[str, str], None]
) -> None:
    """Give `succeed` the result of "module:function", or `fail` a traceback and a short cause."""
    try:
        module, _, function = target.partition(":")
        result = getattr(import_module(module), function)(argument)
        if not isinstance(result, str):
            raise TypeError(f"{target} returned {type(result).__name__}, not str")
    except BaseException as error:
        fail(*_describe(error))
    else:
        succeed(result)
    finally:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # The code that ran may have closed or replaced it.
                stream.flush()


def preload(module: str) -> str:
    gc.disable()
    try:
        return import_module(module).__name__
    finally:
        gc.freeze()
        gc.enable()


def bytecode_of(path: str) -> tuple[str, bytes] | None:
    """The path and content of a module's cached bytecode, or None if it does not compile.

    `py_compile` would do this, but readers would then download all that it imports.
    """
    source = SourceFileLoader("", path).get_data(path)
    try:
        code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    except SyntaxError:
        return None
    header = util.MAGIC_NUMBER + CHECKED_BY_HASH + util.source_hash(source)
    return util.cache_from_source(path), header + code


def _describe(error: BaseException) -> tuple[str, str]:
    import traceback

    frames = error.__traceback__ and error.__traceback__.tb_next
    cause = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(frames)):
        if frame.filename.startswith(BOOK):
            cause += f" ({frame.filename.removeprefix(BOOK + '/')}, line {frame.lineno})"
            break
    return "".join(traceback.format_exception(type(error), error, frames)), cause
