"""Gives a reader's code its own file and lines, even where it stands in a module of the book."""

import __future__

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from types import CodeType
from typing import Any

# Until a module is compiled, a reader's lines inside it are told apart by this offset.
SPLICED_LINES = 1_000_000


def compiled_parts(tree: ast.Module, books_path: str, readers_path: str) -> list[CodeType]:
    """A code object has one file name, so the book's statements and the reader's go apart."""
    parts, flags = [], 0
    for is_readers, statements in groupby(tree.body, lambda s: s.lineno > SPLICED_LINES):
        part = ast.Module(list(statements), [])
        if is_readers:
            code = compile(ast.increment_lineno(part, -SPLICED_LINES), readers_path, "exec", flags)
        else:
            code = _with_readers_methods(compile(part, books_path, "exec", flags), readers_path)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        parts.append(code)
    return parts


def _with_readers_methods(code: CodeType, path: str) -> CodeType:
    """A method must be compiled inside its class, and so gets its real place afterwards."""
    inner = (_with_readers_methods(c, path) if type(c) is CodeType else c for c in code.co_consts)
    code = code.replace(co_consts=tuple(inner))
    if code.co_firstlineno <= SPLICED_LINES:
        return code
    return code.replace(co_filename=path, co_firstlineno=code.co_firstlineno - SPLICED_LINES)


@contextmanager
def classes_found_in(path: str, tree: ast.Module, package: str) -> Iterator[None]:
    """`inspect` would look for a reader's class in the file of its module."""
    names = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    if not names:
        yield
        return
    import inspect  # It is large, and most cells have no class.

    def getfile(object: Any) -> str:
        is_named = isinstance(object, type) and object.__name__ in names
        if is_named and object.__module__.partition(".")[0] in (package, "__main__"):
            return path
        return usual(object)

    usual, inspect.getfile = inspect.getfile, getfile
    try:
        yield
    finally:
        inspect.getfile = usual
