"""The job that finds, for each expression of a page, the book's words for it and the code."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from site_build.facts.definitions import UNKNOWN, Definition, Definitions, is_computed
from site_build.facts.evaluate import fact_names
from site_build.facts.explanation import Explanation, Relation
from site_build.facts.expressions import COMPARISONS
from site_build.source.highlight import highlighted

NO = "no"
Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
Scope = dict[str, object]  # The expression's own variables.


def explain_checks(package: str, checks: list[tuple[str, str]]) -> dict[str, Explanation]:
    """By the `source` of what each comment expects."""
    explainer = _Explainer(package)
    return {
        key: explainer.explain(node, shown)
        for kind, source in checks
        for key, node, shown in _expressions(kind, source)
    }


def _expressions(kind: str, source: str) -> Iterator[tuple[str, ast.expr, str]]:
    try:
        tree = ast.parse(f"({source}\n)" if kind == "claim" else f"[{source}\n]", mode="eval").body
    except SyntaxError:  # The check reports it.
        return
    if kind == "claim":
        first, _, rest = source.partition("\n")
        shown = f"{first}\n{textwrap.indent(textwrap.dedent(rest), '    ')}".rstrip()
        yield " ".join(source.split()), tree, shown
        return
    for element in tree.elts if isinstance(tree, ast.List) else [tree]:
        node = element.value if isinstance(element, ast.Starred) else element
        yield ast.unparse(node), node, ast.unparse(node)


class _Use(NamedTuple):
    node: ast.expr
    definition: Definition


class _Explainer:
    def __init__(self, package: str) -> None:
        self._facts, self._names = f"{package}.facts", fact_names(package)
        self._definitions = Definitions(package)

    def explain(self, node: ast.expr, shown: str) -> Explanation:
        uses: list[_Use] = []
        self._follow(node, {}, uses)
        described = {use.node: use.definition for use in uses if use.definition.sentence}
        subject, outcome = _subject(node)
        sentences = list(dict.fromkeys(_outermost(subject, described)))
        if outcome == NO and not "".join(sentences).startswith("Whether"):
            subject, outcome = node, ""  # It may have been a zero, or an empty list.
        relation = _relation(subject, described)
        owners = {use.node.value for use in uses if isinstance(use.node, ast.Attribute)}
        names = (ast.unparse(use.node) for use in uses if use.node not in owners)
        # In the order of reading, which puts a function before its arguments.
        uses.sort(key=lambda use: (use.node.lineno, use.node.col_offset))
        functions = {(found.file, found.source): None for _, found in uses if found.source}
        return Explanation(
            "uses" if outcome and relation != "same" else relation,
            sentences,
            list(dict.fromkeys(names)),
            outcome if relation == "same" else "",
            _listed(shown),
            [(file, _listed(source)) for file, source in functions],
        )

    def _follow(self, node: ast.AST, scope: Scope, uses: list[_Use]) -> object:
        """Adds what a node surely uses, and gives its value if that needs nothing to be run."""
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Name(name) if name in self._names and name not in COMPARISONS:
                value = self._names[name]
                uses.append(_Use(node, self._definitions.of_name(self._facts, name, value)))
                return value
            case ast.Attribute(before, name):
                if (owner := self._follow(before, scope, uses)) is UNKNOWN:
                    return UNKNOWN
                value = inspect.getattr_static(owner, name, UNKNOWN)
                uses.append(_Use(node, self._definitions.of_attribute(owner, name, value)))
                return UNKNOWN if is_computed(value) else value
            case ast.Call(function, arguments, keywords):
                called = self._follow(function, scope, uses)
                for argument in [*arguments, *keywords]:
                    self._follow(argument, scope, uses)
                # A class has the same methods as the object that it makes.
                return called if isinstance(called, type) else UNKNOWN
            case ast.IfExp(test) | ast.BoolOp(ast.Or(), [test, *_]):
                children = [test]  # The rest may never run.
            case ast.Lambda(parameters, body):
                own = (part.arg for part in ast.walk(parameters) if isinstance(part, ast.arg))
                scope, children = scope | dict.fromkeys(own, UNKNOWN), [body]
            case _ if isinstance(node, Comprehension):
                scope = self._loop_variables(node, scope)
        for child in children:
            self._follow(child, scope, uses)
        return UNKNOWN

    def _loop_variables(self, node: Comprehension, scope: Scope) -> Scope:
        """In `for x in (a, b)`, the first item stands for the others if they are of its type."""
        scope = dict(scope)
        for loop in node.generators:
            items = [self._follow(item, scope, []) for item in getattr(loop.iter, "elts", [])]
            is_known = isinstance(loop.target, ast.Name) and len(set(map(type, items))) == 1
            value = items[0] if is_known and not callable(items[0]) else UNKNOWN
            scope |= {n.id: value for n in ast.walk(loop.target) if isinstance(n, ast.Name)}
        return scope


@cache
def _listed(source: str) -> str:
    """Each line knows its indent, so that it can wrap on a phone and still show its nesting."""
    lines = zip(source.split("\n"), highlighted(source).split("\n"), strict=False)
    return "".join(
        f'<span style="--indent:{len(line) - len(line.lstrip())}">{html}\n</span>'
        for line, html in lines
    )


def _subject(node: ast.expr) -> tuple[ast.expr, str]:
    """What an expression is about, and what a claim says that this equals."""
    match node:
        case ast.Call(ast.Name(name), [value, *_]) if name in (*COMPARISONS, "signed", "list"):
            return _subject(value)
        case ast.Compare(left, [ast.Eq()], [right]) if outcome := _in_words(right):
            return left, outcome
        case ast.UnaryOp(ast.Not(), denied):
            return denied, NO
    return node, ""


def _in_words(node: ast.expr) -> str:
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    values: list[Any] = [item.value for item in items if isinstance(item, ast.Constant)]
    return ", ".join(map(str, values)) if len(values) == len(items) else ""


def _outermost(node: ast.AST, described: dict[ast.expr, Definition]) -> list[str]:
    """A described function speaks for its arguments, and a described result for its loop."""
    head = node.func if isinstance(node, ast.Call) else node
    if isinstance(head, ast.expr) and head in described:
        return [described[head].sentence]
    found = [(child, _outermost(child, described)) for child in ast.iter_child_nodes(node)]
    aside = getattr(node, "generators", [getattr(node, "slice", None)])
    main = [text for child, texts in found if child not in aside for text in texts]
    return main or [text for _, texts in found for text in texts]


def _relation(node: ast.expr, described: dict[ast.expr, Definition]) -> Relation:
    head = node.func if isinstance(node, ast.Call) else node
    if head in described:
        return "part" if described[head].is_shared else "same"
    match node:
        case ast.Call(ast.Name("len"), [counted]) if _relation(counted, described) == "same":
            return "count"
        case ast.Subscript(whole) | ast.Attribute(whole):
            return "part" if _relation(whole, described) in ("same", "part") else "uses"
    return "uses"
