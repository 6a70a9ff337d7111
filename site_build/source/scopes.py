"""Which names a statement binds, and which of its names refer to the module's globals."""

import ast
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that some nodes bind in their own scope."""
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, (*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)):
            yield from filter(None, [node.name])
        if isinstance(node, COMPREHENSIONS):
            yield from (n.target.id for n in ast.walk(node) if isinstance(n, ast.NamedExpr))
        elif not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            yield from bound_names(ast.iter_child_nodes(node))


def defined_names(statement: ast.stmt) -> set[str]:
    """The names that a statement binds, unless it is an import."""
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    return set() if is_import else set(bound_names([statement]))


def statements_of(name: str, body: list[ast.stmt]) -> list[ast.stmt]:
    """A definition: a property comes with its setter, and a table with the lines that fill it."""
    return [
        statement
        for statement in body
        if name in defined_names(statement)
        or (
            isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr)
            and ast.unparse(statement).startswith((f"{name}.", f"{name}["))
        )
    ]


def global_names(
    node: ast.AST, enclosing: frozenset[str] = frozenset(), in_class: frozenset[str] = frozenset()
) -> Iterator[ast.Name]:
    """Every use of a global. A class's own names are not seen by the scopes inside it."""
    if isinstance(node, ast.Name):
        if node.id not in enclosing and node.id not in in_class:
            yield node
        return
    inner: list[ast.AST] = []
    if isinstance(node, FUNCTIONS):
        inner = list(node.body) if isinstance(node.body, list) else [node.body]
        declared = {n for g in ast.walk(node) if isinstance(g, ast.Global) for n in g.names}
        parameters = {arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
        local = (enclosing | parameters | set(bound_names(inner))) - declared
        for child in inner:
            yield from global_names(child, local)
    elif isinstance(node, COMPREHENSIONS):
        first = node.generators[0].iter
        local = enclosing | set(bound_names(loop.target for loop in node.generators))
        yield from global_names(first, enclosing, in_class)
        outside = set(ast.walk(first))
        for child in ast.iter_child_nodes(node):
            yield from (name for name in global_names(child, local) if name not in outside)
        return
    elif isinstance(node, ast.ClassDef):
        inner = list(node.body)
        own: frozenset[str] = frozenset()
        for child in inner:
            uses = global_names(child, enclosing, own)
            assigns = not isinstance(child, DEFINITIONS)
            yield from (n for n in uses if not assigns or isinstance(n.ctx, ast.Load))
            if not (isinstance(child, ast.AnnAssign) and child.value is None):
                own |= set(bound_names([child]))
    skipped = set(inner)
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from global_names(child, enclosing, in_class)
