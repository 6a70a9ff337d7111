"""Evaluates a claim, and refuses one that is true for an empty reason."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

TESTS = ("all", "any", "allclose", "array_equal", "array_equiv")
EMPTY = "has nothing to test, so the claim is true for no reason"


class _TrueOfNothing(int):
    """What `all()` of nothing gives while a claim is evaluated, so that it can be traced."""

    def __repr__(self) -> str:
        return "True"


def claim_holds(claim: ast.expr, scope: dict[str, Any]) -> bool:
    if _is_tautology(claim):
        raise ValueError(f"`{ast.unparse(claim)}` is always true, so it checks nothing")
    watch = _Watch()
    code = compile(ast.fix_missing_locations(ast.Expression(watch.visit(claim))), "<check>", "eval")
    with _strict_all():
        holds = eval(code, {**scope, "_watched": watch.watched})
    if isinstance(holds, _TrueOfNothing):
        raise ValueError(f"an `all()` {EMPTY}")
    if type(holds).__name__ not in ("bool", "bool_"):
        raise TypeError(f"a claim must be True or False, not {type(holds).__name__}")
    if holds and (idle := watch.called - watch.fed):
        raise ValueError(f"`{min(idle)}` {EMPTY}")
    return bool(holds)


class _Watch(ast.NodeTransformer):
    """Notes which of a claim's tests never get an item. An inner one may get none at times."""

    def __init__(self) -> None:
        self.called: set[str] = set()
        self.fed: set[str] = set()

    def visit_Call(self, node: ast.Call) -> ast.Call:
        written = ast.unparse(node)
        self.generic_visit(node)
        if getattr(node.func, "id", getattr(node.func, "attr", "")) in TESTS:
            arguments = [ast.Constant(written), node.func, *node.args]
            return ast.Call(ast.Name("_watched", ast.Load()), arguments, node.keywords)
        return node

    def watched(
        self, written: str, test: Callable[..., Any], *arguments: Any, **options: Any
    ) -> Any:
        subject = arguments[0] if arguments else getattr(test, "__self__", None)
        size = getattr(subject, "size", None)  # An array's, which has no length if it is a scalar.
        is_empty = size == 0 or (size is None and isinstance(subject, Sized) and not len(subject))
        if isinstance(subject, Iterator) and test in (builtins.all, builtins.any):
            first = list(islice(subject, 1))
            is_empty, arguments = not first, (chain(first, subject),)
        self.called.add(written)
        if not is_empty:
            self.fed.add(written)
        result = test(*arguments, **options)
        return True if isinstance(result, _TrueOfNothing) else result


@contextmanager
def _strict_all() -> Iterator[None]:
    """Reaches the functions that a claim calls, too."""
    real_all = builtins.all

    def traced_all(items: Iterable[object], /) -> object:
        rest = iter(items)
        first = list(islice(rest, 1))
        is_library = "-packages" in sys._getframe(1).f_code.co_filename
        return real_all(chain(first, rest)) if first or is_library else _TrueOfNothing(1)

    def without_generators(test: Callable[..., Any]) -> Callable[..., Any]:
        def strict(a: object, *arguments: Any, **options: Any) -> Any:
            if isinstance(a, Iterator):
                name = test.__name__
                raise TypeError(f"np.{name} of a generator is always true; use Python's {name}()")
            return test(a, *arguments, **options)

        return strict

    changes: list[tuple[object, str, object]] = [(builtins, "all", traced_all)]
    if numpy := sys.modules.get("numpy"):
        changes += [
            (numpy, name, without_generators(getattr(numpy, name))) for name in ("all", "any")
        ]
    originals = [(module, name, getattr(module, name)) for module, name, _ in changes]
    try:
        for change in changes:
            setattr(*change)
        yield
    finally:
        for original in originals:
            setattr(*original)


def _is_tautology(claim: ast.expr) -> bool:
    if isinstance(claim, ast.Compare) and len(claim.ops) == 1:
        return (
            isinstance(claim.ops[0], ast.Eq | ast.LtE | ast.GtE | ast.Is)
            and ast.dump(claim.left) == ast.dump(claim.comparators[0])
            and not any(isinstance(node, ast.Call) for node in ast.walk(claim.left))
        )
    if isinstance(claim, ast.BoolOp) and isinstance(claim.op, ast.Or):
        return any(isinstance(value, ast.Constant) and value.value for value in claim.values)
    return False
