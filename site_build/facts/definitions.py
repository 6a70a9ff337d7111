"""What the author wrote about a name of the facts: its docstring and, for a function, its source.

Objects are inspected and never run. Only public names of the book's own package are described.
"""

import ast
import inspect
import re
import textwrap
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from site_build.errors import BookError
from site_build.source.hints import shows_hints, without_hints
from site_build.source.modules import Module, find_module

UNKNOWN = object()  # What only running the code would tell.
SENTENCE_END = re.compile(r"(?<!\b[A-Za-z]\.[a-z])(?<!\b[A-Z])(?<!\bvs)[.!?](?= [A-Z])|。")


class Definition(NamedTuple):
    name: str
    sentence: str = ""
    is_shared: bool = False  # The sentence is about several names, as after `a, b = 1, 2`.
    file: str = ""
    source: str = ""


class Definitions:
    def __init__(self, package: str) -> None:
        self._package = package
        self._module = cache(self._public_module)

    def of_name(self, module_name: str, name: str, value: object) -> Definition:
        """A global of a module, which may have imported it."""
        return self._function(name, value) or self._global(module_name, name) or Definition(name)

    def of_attribute(self, owner: object, name: str, value: object) -> Definition:
        if name.startswith("_"):
            return Definition(name)
        if inspect.ismodule(owner):
            return self.of_name(owner.__name__, name, value)
        classes = (owner if isinstance(owner, type) else type(owner)).__mro__
        fields = filter(None, (self._field(home, name) for home in classes))
        return self._function(name, value) or next(fields, Definition(name))

    def _public_module(self, name: str) -> Module | None:
        """The exercises hold solutions."""
        package, *parts = name.split(".")
        is_private = "exercises" in parts or any(part.startswith("_") for part in parts)
        return find_module(name) if package == self._package and not is_private else None

    def _function(self, name: str, value: object) -> Definition | None:
        function = _unwrapped(value)
        if not inspect.isfunction(function) or re.search(r"(^|\.)[_<]", function.__qualname__):
            return None
        if not (module := self._module(function.__module__ or "")):
            return None
        for node in _scope(module, function.__qualname__.split(".")[:-1]):
            if isinstance(node, ast.FunctionDef):
                first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
                if (first, node.name) == (function.__code__.co_firstlineno, function.__name__):
                    source = _as_listed("\n".join(module.lines[first - 1 : node.end_lineno]))
                    sentence = first_sentence(function.__doc__ or "")
                    return Definition(name, sentence, file=module.file, source=source)
        return None

    def _global(self, module_name: str, name: str, seen: tuple[str, ...] = ()) -> Definition | None:
        module = self._module(module_name)
        if not module or name.startswith("_") or module_name in seen:
            return None
        if found := _assigned(module.tree.body, name):
            return found
        imports = (node for node in module.tree.body if isinstance(node, ast.ImportFrom))
        origins = (
            self._global(
                module.origin(node), name if a.name == "*" else a.name, (*seen, module_name)
            )
            for node in imports
            for a in node.names
            if (a.asname or a.name) in (name, "*")
        )
        return next(filter(None, origins), None)

    def _field(self, home: type, name: str) -> Definition | None:
        if not (module := self._module(home.__module__)):
            return None
        body = _scope(module, home.__qualname__.split("."))
        methods = (node for node in body if isinstance(node, ast.FunctionDef))
        made = next((method.body for method in methods if method.name == "__init__"), [])
        return _assigned(body, name) or _assigned(made, f"self.{name}")


def first_sentence(docstring: str) -> str:
    paragraph = re.split(r"\n\s*\n|\n\s*(?::\w|Args:|Returns:)", docstring.strip())[0]
    text = re.sub(r"^Returns? (?=the |an? |whether |how )", "", " ".join(paragraph.split()))
    if end := SENTENCE_END.search(text):
        text = text[: end.end()]
    return re.sub(r"^(?:the|an?|whether|how)(?= )", lambda word: word[0].capitalize(), text)


def is_computed(value: object) -> bool:
    """Whether an attribute that was found without running it stands for another value."""
    return inspect.isdatadescriptor(value) or isinstance(value, cached_property)


def _unwrapped(value: object) -> object:
    if isinstance(value, property):
        value = value.fget
    elif isinstance(value, cached_property | partial):
        value = value.func
    elif isinstance(value, staticmethod | classmethod) or inspect.ismethod(value):
        value = value.__func__
    is_wrapper = callable(value) and inspect.getattr_static(value, "__wrapped__", None)
    return inspect.unwrap(value) if is_wrapper and callable(value) else value


def _scope(module: Module, classes: list[str]) -> list[ast.stmt]:
    body = module.tree.body
    for name in classes:
        body = next((n.body for n in body if isinstance(n, ast.ClassDef) and n.name == name), [])
    return body


def _assigned(body: list[ast.stmt], name: str) -> Definition | None:
    """A value's docstring is the string just below its assignment."""
    for statement, below in pairwise(body):
        match statement, below:
            case ast.Assign() | ast.AnnAssign(), ast.Expr(ast.Constant(str(docstring))):
                stored = [
                    ast.unparse(node)
                    for node in ast.walk(statement)
                    if isinstance(node, ast.Name | ast.Attribute) and type(node.ctx) is ast.Store
                ]
                if name in stored:
                    return Definition(name, first_sentence(docstring), len(stored) > 1)
    return None


def _as_listed(source: str) -> str:
    source = textwrap.dedent(source)
    with suppress(BookError):  # A string at the margin keeps a method indented.
        return source if shows_hints() else without_hints(Module("listed", source)).source
    return source
