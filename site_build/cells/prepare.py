"""The jobs that make a cell's text, and its first output."""

import ast
from collections.abc import Iterable
from typing import Any

from site_build.cells.marking import is_check
from site_build.cells.output import printed_by
from site_build.cells.request import Request
from site_build.cells.wrong_answers import require_refusal
from site_build.errors import BookError
from site_build.source.highlight import highlighted
from site_build.source.modules import Module, find_module, locate, nearest
from site_build.source.scopes import bound_names, global_names

STARTER = "starter"
WRONG = "wrong_"


def prepare_run(package: str, code: str) -> dict[str, Any]:
    request = Request(package, code)
    return {
        "request": request._asdict(),
        "html": highlighted(code),
        "output": printed_by(request),
        "imports": list(Module("cell", code).imported_names()),
    }


def prepare_exercise(package: str, name: str) -> dict[str, Any]:
    """Cuts the starter and the solution from their file, and marks both as a reader's would be."""
    module, name = _exercise_module(package, name), name.rpartition(".")[2]
    functions = {s.name: s for s in module.tree.body if isinstance(s, ast.FunctionDef)}
    if name not in functions:
        raise BookError(f"{module.file} needs the solution, as a function called `{name}`")
    if not any(map(is_check, functions.keys() - {name})):
        raise BookError(f"{module.file} needs a function `check({name})` that asserts something")
    solution, starter = functions[name], functions.get(STARTER)
    given = _support(module, [solution, starter or solution])
    # The starter shows all that the solution imports, but none of its helpers.
    needed = _support(module, [starter]) if starter else []
    given = [s for s in given if s in needed or not isinstance(s, ast.FunctionDef)]
    solved = _with_support(module, _support(module, [solution]), solution, module.text_of(solution))
    begun = _with_support(module, given, solution, _starter(module, solution, starter))
    request = Request(package, solved, exercise=module.name)
    try:
        printed_by(request)
    except BookError as error:
        raise BookError(f"the solution fails its checks: {error}") from None
    for wrong in _wrong_answers(module, name):
        try:
            require_refusal(package, module.name, wrong.name)
        except BookError as error:
            place = f"{module.file}:{wrong.lineno}"
            raise BookError(f"{place}: the wrong answer `{wrong.name}` {error}") from None
    try:
        printed_by(request._replace(code=begun))
    except BookError:
        return {
            "request": request._replace(code=begun)._asdict(),
            "html": highlighted(begun),
            "solution": solved,
            "solution_html": highlighted(solved),
            "imports": [module.name],
        }
    raise BookError("the starter passes every check, so there is nothing left to do")


def _exercise_module(package: str, name: str) -> Module:
    dotted = locate(package, "exercises", name) if "." in name else f"{package}.exercises.{name}"
    if module := find_module(dotted):
        return module
    hint = nearest(package, "exercises", dotted)
    raise BookError(f"there is no {dotted.replace('.', '/')}.py{hint}")


def _wrong_answers(module: Module, name: str) -> list[ast.FunctionDef]:
    """The `wrong_*` functions, but for any that the exercise itself uses as a helper."""
    functions = [s for s in module.tree.body if isinstance(s, ast.FunctionDef)]
    own = [f for f in functions if f.name in (name, STARTER) or is_check(f.name)]
    used = [*own, *_support(module, own)]
    return [f for f in functions if f.name.startswith(WRONG) and f not in used]


def _starter(module: Module, solution: ast.FunctionDef, starter: ast.FunctionDef | None) -> str:
    """The solution's signature and docstring, over the starter's body."""
    end = _heading_end(module, solution)
    heading = module.lines[module.first_line(solution) - 1 : end]
    indent = module.lines[solution.body[0].lineno - 1][: solution.body[0].col_offset]
    if starter is None:
        return "\n".join([*heading, f"{indent}..."])
    return "\n".join([*heading, *module.lines[_heading_end(module, starter) : starter.end_lineno]])


def _heading_end(module: Module, function: ast.FunctionDef) -> int:
    first = function.body[0]
    if module.lines[first.lineno - 1][: first.col_offset].strip():
        raise BookError(f"{module.file}:{first.lineno}: start the function's body on a new line")
    documented = ast.get_docstring(function) is not None
    return first.end_lineno or 0 if documented else module.first_line(first) - 1


def _support(module: Module, functions: list[ast.FunctionDef]) -> list[ast.stmt]:
    """The imports, constants and helpers that some functions use, however indirectly."""
    found: list[ast.stmt] = list(functions)
    for statement in found:
        used = _used_by([statement])
        found += [
            other
            for other in module.tree.body
            if other not in found and used.intersection(bound_names([other]))
        ]
    return [s for s in module.tree.body if s in found and s not in functions]


def _with_support(
    module: Module, support: list[ast.stmt], solution: ast.FunctionDef, function: str
) -> str:
    """A script that stands alone. Each import keeps only the names that are needed."""
    functions = [s for s in module.tree.body if isinstance(s, ast.FunctionDef)]
    used = _used_by([*support, solution, *(f for f in functions if f.name == STARTER)])
    imports, others = [], []
    for statement in support:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            aliases = [a for a in statement.names if used.intersection(bound_names([a]))]
            if isinstance(statement, ast.Import):
                imports.append(ast.unparse(ast.Import(aliases)))
            else:
                imports.append(ast.unparse(ast.ImportFrom(module.origin(statement), aliases, 0)))
        else:
            others.append(module.text_of(statement))
    return "\n\n\n".join(filter(None, ["\n".join(imports), *others, function]))


def _used_by(statements: Iterable[ast.stmt]) -> set[str]:
    return {name.id for statement in statements for name in global_names(statement)}
