"""Follows a script's names through the book's modules to the statements that it needs."""

import ast
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from site_build.errors import BookError
from site_build.source.hints import annotations, without_hints
from site_build.source.modules import Module, find_module
from site_build.source.scopes import bound_names, global_names


class Symbol(NamedTuple):
    """A global of a book module, an import from a library, or (with no name) a book module."""

    module: str
    name: str
    library: bool = False


@dataclass
class Kept:
    """A statement that the script needs, with each expression in it that names a symbol."""

    module: Module
    statement: ast.stmt
    references: list[tuple[ast.expr, Symbol]] = field(default_factory=list)


class Linker:
    def __init__(self, script: Module, type_hints: bool) -> None:
        self._type_hints = type_hints
        self.script = script if type_hints else without_hints(script)
        self.kept: dict[ast.stmt, Kept] = {}
        self.spellings: dict[Symbol, str] = {}  # In order of first use.
        self.builtins: set[str] = set()
        self.submodules: set[str] = set()  # From `import library.submodule`.
        self._modules: dict[str, Module | None] = {script.name: self.script}
        optional = set() if type_hints else _named_by_hints(script)
        self._waiting = [
            (self.script, statement)
            for statement in reversed(_code(self.script))
            if not (_is_definition(statement) and optional.intersection(bound_names([statement])))
        ]
        self._entered = {script.name}
        while self._waiting:
            self._keep(*self._waiting.pop())

    def in_import_order(self) -> list[Module]:
        """The modules in the order that Python would finish importing them."""
        ordered: list[Module] = []
        seen = {self.script.name}

        def visit(module: Module) -> None:
            for name in module.imported_names():
                if name not in seen and (imported := self._module(name)):
                    seen.add(name)
                    visit(imported)
            ordered.append(module)

        visit(self.script)
        return ordered

    def _module(self, name: str) -> Module | None:
        if name not in self._modules:
            module = find_module(name)
            if module and not self._type_hints:
                module = without_hints(module)
            self._modules[name] = module
        return self._modules[name]

    def _keep(self, module: Module, statement: ast.stmt) -> None:
        if statement in self.kept:
            return
        kept = self.kept[statement] = Kept(module, statement)
        if module.name not in self._entered:
            # What a module does on import, such as filling a table, must still be done.
            self._entered.add(module.name)
            effects = (s for s in _code(module) if not _is_definition(s))
            self._waiting += [(module, s) for s in effects if not _is_guard(s, "__name__")]
        self._refuse_inner_imports(module, statement)
        parents = {n.value: n for n in ast.walk(statement) if isinstance(n, ast.Attribute)}
        for name in global_names(statement):
            node: ast.expr = name
            symbol = self._resolve(module, name.id)
            # From a module of the book, `module.name` leads on to the name.
            while symbol and not symbol.name and not symbol.library:
                if node not in parents:
                    raise BookError(
                        f"{module.file}:{name.lineno}: a script cannot pass the module "
                        f"`{symbol.module}` around as a value; import names from it"
                    )
                node = attribute = parents[node]
                symbol = self._member(symbol.module, attribute.attr)
            if symbol is None:
                self.builtins.add(name.id)
                continue
            kept.references.append((node, symbol))
            if symbol.library and node is name:
                self.spellings.setdefault(symbol, name.id)  # `np` stays `np`.
            else:
                self.spellings.setdefault(symbol, symbol.name or symbol.module)
            if not symbol.library and (home := self._module(symbol.module)):
                statements = _bindings(home)[symbol.name]
                self._waiting += [(home, s) for s in statements if not _is_import(s)]

    def _resolve(self, module: Module, name: str) -> Symbol | None:
        """What a global stands for, or None for a builtin."""
        statements = _bindings(module).get(name)
        if not statements:
            return self._resolve_starred(module, name)
        last = statements[-1]
        if not isinstance(last, ast.Import | ast.ImportFrom):
            return Symbol(module.name, name)
        alias = next(alias for alias in last.names if name in bound_names([alias]))
        if isinstance(last, ast.ImportFrom):
            origin = module.origin(last)
            if origin == module.name:  # A package imports one of its own modules.
                return Symbol(f"{origin}.{alias.name}", "")
            return self._member(origin, alias.name)
        target = alias.name if alias.asname else name
        if self._is_books(target):
            return Symbol(target, "")
        aliases = (a for s in statements if isinstance(s, ast.Import) for a in s.names)
        self.submodules |= {
            a.name for a in aliases if a.name.startswith(f"{name}.") and not a.asname
        }
        return Symbol(target, "", library=True)

    def _resolve_starred(self, module: Module, name: str) -> Symbol | None:
        for star in reversed(_bindings(module).get("*", [])):
            assert isinstance(star, ast.ImportFrom)
            source = self._module(module.origin(star))
            if source is None:
                raise BookError(f"{module.file}:{star.lineno}: list the names in place of `*`")
            if symbol := self._resolve(source, name):
                return symbol
        return None

    def _member(self, module_name: str, name: str) -> Symbol:
        module = self._module(module_name)
        if module and (symbol := self._resolve(module, name)):
            return symbol
        if self._module(f"{module_name}.{name}"):
            return Symbol(f"{module_name}.{name}", "")
        if module:
            raise BookError(f"{module.file} has no `{name}`")
        return Symbol(module_name, name, library=True)

    def _is_books(self, name: str) -> bool:
        # The book's package needs no __init__.py.
        return name == self.script.name.partition(".")[0] or self._module(name) is not None

    def _refuse_inner_imports(self, module: Module, statement: ast.stmt) -> None:
        for node in ast.walk(statement):
            if isinstance(node, ast.ImportFrom):
                name = module.origin(node)
            elif isinstance(node, ast.Import):
                name = node.names[0].name
            else:
                continue
            if self._is_books(name):
                raise BookError(
                    f"{module.file}:{node.lineno}: to go into a script, `{name}` must be "
                    "imported at the top of the file"
                )


@cache
def _bindings(module: Module) -> dict[str, list[ast.stmt]]:
    """The statements that bind each global when the module is imported."""
    bindings: dict[str, list[ast.stmt]] = {}
    for statement in module.tree.body:
        if not (_is_guard(statement, "__name__") or _is_guard(statement, "TYPE_CHECKING")):
            for name in bound_names([statement]):
                bindings.setdefault(name, []).append(statement)
    return bindings


def _code(module: Module) -> list[ast.stmt]:
    """A module's statements, without its docstring and imports."""
    body = module.tree.body[1:] if ast.get_docstring(module.tree) else module.tree.body
    return [s for s in body if not _is_import(s) and not _is_guard(s, "TYPE_CHECKING")]


def _named_by_hints(script: Module) -> set[str]:
    """What a script's annotations named, however indirectly. It is kept only if code uses it."""
    names = {name.id for hint in annotations(script.tree) for name in global_names(hint)}
    for statement in reversed(script.tree.body):
        if _is_definition(statement) and names.intersection(bound_names([statement])):
            names |= {name.id for name in global_names(statement)}
    return names


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _is_guard(statement: ast.stmt, word: str) -> bool:
    return isinstance(statement, ast.If) and word in ast.unparse(statement.test)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return any(bound_names(statement.targets))
    return isinstance(
        statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.AnnAssign
    )
