"""Imports the book's modules with a reader's definitions in place of the listed ones.

So whatever the book builds on a definition, even as it is imported, is built on the reader's.
"""

import ast
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import zip_longest
from pathlib import Path
from types import CodeType, ModuleType

from site_build.cells.lines import SPLICED_LINES, compiled_parts
from site_build.source.scopes import bound_names, defined_names, global_names, statements_of


def import_with_edits(
    listed: Sequence[Sequence[str]], edited: ast.Module, edited_path: str, given: dict[str, object]
) -> tuple[list[ModuleType], list[ast.stmt]]:
    """The listed modules, and the reader's statements that did not go into them.

    The modules have the `given` names too, in place of any of their own.
    """
    rest = list(edited.body)
    trees: dict[str, ast.Module] = {}
    for module, *names in listed:
        if module not in trees:
            trees[module] = parse_module(module)
        if names:
            _splice(trees[module], names, rest)
        else:
            _replace_whole(trees[module], rest)

    parts: dict[str, list[CodeType]] = {}

    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            vars(module).update(given)  # for a default or an annotation
            for part in parts[self.name]:
                exec(part, vars(module))
            vars(module).update(given)

    class Finder:
        def find_spec(
            self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path) if name in trees else None
            if spec and spec.origin:
                if name not in parts:
                    parts[name] = compiled_parts(trees[name], spec.origin, edited_path)
                spec.loader = Loader(name, spec.origin)
            return spec

    sys.meta_path.insert(0, finder := Finder())
    try:
        return [import_module(module) for module in trees], rest
    finally:
        sys.meta_path.remove(finder)


def forget_package(package: str) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]


def parse_module(module: str) -> ast.Module:
    stem = Path(*module.split("."))
    package = stem / "__init__.py"
    return ast.parse((package if package.exists() else stem.with_suffix(".py")).read_bytes())


def _splice(tree: ast.Module, names: Sequence[str], rest: list[ast.stmt]) -> None:
    *outer, name = names
    if not any(name in defined_names(statement) for statement in rest):
        print(f"Your code has no {name}, so the book's own is used.", file=sys.stderr)
        return
    body = tree.body
    for container in outer:
        body = getattr(statements_of(container, body)[0], "body", [])
    originals = statements_of(name, body)
    edits = statements_of(name, rest)[: len(originals)]
    helpers = _take(_needed_first(edits[0], rest[: rest.index(edits[0])]), rest)
    top = tree.body.index(statements_of(names[0], tree.body)[0])
    for original, edit in zip_longest(originals, _take(edits, rest)):
        body[body.index(original)] = edit or ast.copy_location(ast.Pass(), original)
    tree.body[top:top] = helpers


def _replace_whole(tree: ast.Module, rest: list[ast.stmt]) -> None:
    """The module's text runs up to the last statement that the book's own also has or defines."""
    own = [s for s in tree.body if not isinstance(s, ast.Import | ast.ImportFrom)]
    waiting = {mark for statement in own for mark in _marks(statement)}
    end = 0
    for count, statement in enumerate(rest, 1):
        if waiting & _marks(statement):
            waiting -= _marks(statement)
            end = count
    tree.body = _take(rest[:end], rest)


def _marks(statement: ast.stmt) -> set[str]:
    return defined_names(statement) or {ast.dump(statement)}


def _needed_first(definition: ast.stmt, earlier: list[ast.stmt]) -> list[ast.stmt]:
    """What a definition uses as it is made, such as a new decorator or a default's constant."""
    functions = (node for node in ast.walk(definition) if isinstance(node, ast.FunctionDef))
    later = {node for function in functions for line in function.body for node in ast.walk(line)}
    wanted = {name.id for name in global_names(definition) if name not in later}
    needed: list[ast.stmt] = []
    for statement in reversed(earlier):
        if wanted.intersection(bound_names([statement])):
            needed.insert(0, statement)
            wanted |= {name.id for name in global_names(statement)}
    return needed


def _take(statements: list[ast.stmt], rest: list[ast.stmt]) -> list[ast.stmt]:
    for statement in statements:
        rest.remove(statement)
        ast.increment_lineno(statement, SPLICED_LINES)
    return statements
