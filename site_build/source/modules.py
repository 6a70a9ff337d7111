"""A book's modules as source text, found and parsed without being run."""

import ast
import glob
import tokenize
from collections.abc import Iterator
from functools import cached_property
from importlib.util import resolve_name
from pathlib import Path

from site_build.errors import BookError, suggestion
from site_build.jobs.inputs import GENERATOR
from site_build.source.edits import Span, line_starts


class Module:
    def __init__(self, name: str, source: str, is_package: bool = False) -> None:
        self.name = name
        self.package = name if is_package else name.rpartition(".")[0]
        self.file = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        self.source = source
        self.lines = source.split("\n")
        self.starts = line_starts(source)

    def with_source(self, source: str) -> "Module":
        return Module(self.name, source, is_package=self.package == self.name)

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return ast.parse(self.source)
        except SyntaxError as error:
            raise BookError(f"SyntaxError: {error.msg} ({self.file}:{error.lineno})") from None

    def span(self, node: ast.stmt | ast.expr | ast.arg) -> Span:
        """Where a node lies in the source. The parser counts a line's bytes, not its characters."""

        def offset(line: int, byte: int) -> int:
            return self.starts[line - 1] + len(self.lines[line - 1].encode()[:byte].decode())

        end = offset(node.end_lineno or 0, node.end_col_offset or 0)
        return Span(offset(node.lineno, node.col_offset), end)

    def first_line(self, statement: ast.stmt) -> int:
        """Where a statement starts, with its decorators and the comments right above it."""
        line = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        while line > 1 and self.lines[line - 2].lstrip().startswith("#"):
            line -= 1
        return line

    def text_of(self, statement: ast.stmt) -> str:
        return "\n".join(self.lines[self.first_line(statement) - 1 : statement.end_lineno])

    def origin(self, statement: ast.ImportFrom) -> str:
        """The absolute name of the module that a `from` statement imports from."""
        return resolve_name("." * statement.level + (statement.module or ""), self.package)

    def imported_names(self) -> Iterator[str]:
        """Every dotted name that might be a module this one imports, in functions too."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield self.origin(node)
                yield from (f"{self.origin(node)}.{alias.name}" for alias in node.names)


def find_module(name: str) -> Module | None:
    """A module of the book, whose folder is the working directory, or of the generator."""
    base = GENERATOR.parent if name.partition(".")[0] == GENERATOR.name else Path()
    stem = base.joinpath(*name.split("."))
    for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        if path.is_file():
            with tokenize.open(path) as file:
                return Module(name, file.read(), path.name == "__init__.py")
    return None


def locate(package: str, folder: str, name: str) -> str:
    """The module that a directive names, in a book laid out by kind or by subject.

    With the folder `widgets`, `lake.race` is the first that exists of `widgets.lake.race`,
    `lake.widgets.race` and `lake.race`. If none does, it is the likeliest, for the message.
    """
    subject, dot, rest = name.partition(".")
    by_kind = f"{package}.{folder}.{name}"
    by_subject = [f"{package}.{subject}.{folder}{dot}{rest}", f"{package}.{name}"]
    if found := next(filter(find_module, [by_kind, *by_subject]), None):
        return found
    if not Path(*package.split("."), subject).is_dir():
        return by_kind
    return by_subject[bool(rest) and not Path(*package.split("."), subject, folder).is_dir()]


def nearest(package: str, folder: str, module: str) -> str:
    """For a module that is missing: its namesake elsewhere, or the nearest name beside it."""
    *place, stem = module.replace("/", ".").split(".")
    home = Path(*package.split("."))
    for path in sorted(home.rglob(f"{glob.escape(stem)}.py")):
        names = [part for part in path.relative_to(home).with_suffix("").parts if part != folder]
        if len(names) > 1:
            return f"; did you mean `{'.'.join(names)}`?"
    return suggestion(stem, (path.stem for path in Path(*place).glob("[!_]*.py")))


def import_closure(names: list[str]) -> list[str]:
    """The job that lists the book's files which some modules can import, however indirectly."""
    files, seen, waiting = [], set(), list(names)
    while waiting:
        name = waiting.pop()
        if name and name not in seen and name.partition(".")[0] != GENERATOR.name:
            seen.add(name)
            waiting.append(name.rpartition(".")[0])
            if module := find_module(name):
                files.append(module.file)
                waiting += module.imported_names()
    return sorted(files)
