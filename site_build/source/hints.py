"""The book's code without its type annotations, for the setting `type_hints: false`."""

import ast
import io
import os
import re
import tokenize
from collections.abc import Iterator

from site_build.jobs.inputs import TYPE_HINTS
from site_build.source.edits import Edit, Span, hide, replace
from site_build.source.modules import Module

Function = ast.FunctionDef | ast.AsyncFunctionDef

LONGEST_LINE = 100
PRAGMA = re.compile(r"#\s*(fmt:\s*skip|noqa|type:\s*ignore)\b[^#]*")
# Any other decorator may read the annotations, as `singledispatch` does.
BLIND_DECORATORS = {
    *("property", "getter", "setter", "deleter", "staticmethod", "classmethod", "abstractmethod"),
    *("cache", "lru_cache", "cached_property", "wraps", "contextmanager", "asynccontextmanager"),
    *("final", "override"),
}


def shows_hints() -> bool:
    """The book's setting, as a job sees it."""
    return os.environ.get(TYPE_HINTS) != "False"


def without_hints(module: Module) -> Module:
    _ = module.tree  # The parser names the line of bad syntax, which the tokenizer may not.
    for step in (_drop_pragmas, _drop_annotations, _join_signatures):
        module = module.with_source(replace(module.source, step(module)))
    return module


def annotations(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield annotation


def _drop_pragmas(module: Module) -> Iterator[Edit]:
    for start, end in _comments(module):
        code = _before(module.source, start).rstrip()
        if code and PRAGMA.search(comment := module.source[start:end]):
            line = f"{code}  {PRAGMA.sub('', comment)}".rstrip()
            yield start - len(_before(module.source, start)), end, line


def _drop_annotations(module: Module) -> Iterator[Edit]:
    comments = _comments(module)
    code = hide(module.source, comments)
    for statement in _annotated(module.tree):
        first = module.span(statement).start
        before = _before(code, first)
        for start, end, text in _cuts(statement, module, code):
            yield start, end, text
            # A comment from inside an annotation goes above the statement.
            indent = before.removesuffix(before.lstrip())
            inside = (module.source[a:b] for a, b in comments if start <= a < end)
            above = "".join(f"{indent}{comment}\n" for comment in inside)
            yield first - len(before), first - len(before), above


def _annotated(node: ast.AST, in_class: bool = False) -> Iterator[Function | ast.AnnAssign]:
    """The statements whose annotations do no work. In a class, they may declare fields."""
    if isinstance(node, Function):
        names = (ast.unparse(d).partition("(")[0].rpartition(".")[2] for d in node.decorator_list)
        if BLIND_DECORATORS.issuperset(names):
            yield node
    elif isinstance(node, ast.AnnAssign) and not in_class:
        yield node
    if isinstance(node, Function | ast.ClassDef):
        in_class = isinstance(node, ast.ClassDef)
    for child in ast.iter_child_nodes(node):
        yield from _annotated(child, in_class)


def _cuts(statement: Function | ast.AnnAssign, module: Module, code: str) -> Iterator[Edit]:
    """`code` is the module's source with its comments blanked."""

    def span(annotation: ast.expr, mark: str) -> Span:
        start, end = module.span(annotation)
        opening = code.rindex(mark, 0, start)
        for _ in range(code.count("(", opening, start)):
            end = code.index(")", end) + 1
        return Span(len(code[:opening].rstrip(" \\\n")), end)

    if isinstance(statement, Function):
        for node in ast.walk(statement.args):
            if isinstance(node, ast.arg) and node.annotation:
                start, end = span(node.annotation, ":")
                equals = re.match(r"\s*= *", code[end:])
                yield (start, end + equals.end(), "=") if equals else (start, end, "")
        if statement.returns:
            yield *span(statement.returns, "->"), ""
    elif statement.value:
        yield *span(statement.annotation, ":"), ""
    else:
        # A bare declaration goes whole, unless its block might be left empty.
        start, end = module.span(statement)
        is_followed = re.match(rf"\s*\n{re.escape(_before(code, start))}\S", code[end:])
        following = len(module.source) - len(module.source[end:].lstrip())
        yield (start, following, "") if is_followed else (start, end, "pass")


def _join_signatures(module: Module) -> Iterator[Edit]:
    code = hide(module.source, _comments(module))
    for function in ast.walk(module.tree):
        if not isinstance(function, Function):
            continue
        parts = [n for n in ast.walk(function.args) if isinstance(n, ast.arg | ast.expr)]
        start = module.span(function).start
        end = code.index(":", max([start, *(module.span(part).end for part in parts)]))
        signature = module.source[start:end]
        has_comment = signature != code[start:end]
        if "\n" not in signature or has_comment or any(p.lineno != p.end_lineno for p in parts):
            continue
        joined = re.sub(r"(?<=\()\n\s*|,?\n\s*(?=\))", "", signature)
        joined = re.sub(r"\s*\\?\n\s*", " ", joined)
        rest = module.source[end:].partition("\n")[0]
        if function.col_offset + len(joined + rest) <= LONGEST_LINE:
            yield start, end, joined


def _comments(module: Module) -> list[Span]:
    return [
        Span(*(module.starts[line - 1] + column for line, column in (token.start, token.end)))
        for token in tokenize.generate_tokens(io.StringIO(module.source).readline)
        if token.type == tokenize.COMMENT
    ]


def _before(text: str, offset: int) -> str:
    """The part of a line that comes before an offset."""
    return text[text.rfind("\n", 0, offset) + 1 : offset]
