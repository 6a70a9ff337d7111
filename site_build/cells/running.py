"""Runs a cell's code on fresh copies of the book's modules, in the same way everywhere."""

import ast
import builtins
import linecache
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from site_build.cells.former import what_is_edited
from site_build.cells.lines import classes_found_in
from site_build.cells.marking import mark
from site_build.cells.request import Request
from site_build.cells.splicing import forget_package, import_with_edits
from site_build.cells.tracebacks import path_of, show_warning


def execute(request: Request, cases: list[str]) -> None:
    """Raises whatever the code raises. `cases` gets the name of each check as it starts."""
    # NumPy and `decimal` keep their settings in the context, so those end with the run.
    copy_context().run(_execute, request, cases)


def _execute(request: Request, cases: list[str]) -> None:
    path = path_of(request)
    linecache.cache[path] = (0, None, request.code.splitlines(keepends=True), path)
    tree = ast.parse(request.code, path)
    with _fresh_start(request) as main, classes_found_in(path, tree, request.package):
        if request.listed:
            listed, former_names = what_is_edited(request, tree)
            modules, rest = import_with_edits(listed, tree, path, former_names)
            _run_statements(rest, path, [vars(module) for module in modules])
        elif request.file.endswith(".py"):
            exec(compile(tree, path, "exec"), vars(main))
        else:
            _run_statements(tree.body, path, [vars(main)])
        if request.exercise:
            mark(request, vars(main), cases)


def _run_statements(body: list[ast.stmt], path: str, scopes: list[dict[str, Any]]) -> None:
    """Runs among the names of one or more modules, and shows the value of a last expression."""
    names = scopes[0]
    for scope in scopes[1:]:
        names |= scope | names
    shown = body[-1] if body and isinstance(body[-1], ast.Expr) else None
    statements = body[:-1] if shown else body
    # One at a time, a new name reaches the other modules before anything calls into them.
    for group in [[statement] for statement in statements] if scopes[1:] else [statements]:
        exec(compile(ast.Module(group, []), path, "exec"), names)
        for scope in scopes[1:]:
            scope |= names | scope
    value = shown and eval(compile(ast.Expression(shown.value), path, "eval"), names)
    if value is not None:
        print(repr(value))


@contextmanager
def _fresh_start(request: Request) -> Iterator[ModuleType]:
    """Gives a new `__main__`, and afterwards undoes the changes that programs commonly make."""
    main = ModuleType("__main__")
    # Its data lies there.
    main.__file__ = str(Path.cwd() / request.package / request.folder / request.file)
    built_in, folder, depth = dict(vars(builtins)), Path.cwd(), sys.getrecursionlimit()
    before = sys.modules["__main__"], sys.argv, list(sys.path)
    sys.modules["__main__"], sys.argv = main, [request.file, *request.arguments]
    vars(builtins)["input"] = _no_input
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda *warning, **_: show_warning(request, *warning[:4])
            yield main
    finally:
        vars(builtins).update(built_in)
        sys.modules["__main__"], sys.argv, sys.path[:] = before
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        forget_package(request.package)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has no keyboard here. Write the value into the code.")
