"""Evaluates the Python in a check comment."""

import ast
import builtins
import decimal
import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, SupportsFloat, SupportsIndex

from site_build.facts.claims import claim_holds

MOST_VALUES = 10_000
TOO_MANY = f"a comment may give {MOST_VALUES:,} values at most"


class Expected(NamedTuple):
    """What one numeral must be. `rule` is equal, about, at most, at least, exempt or claim."""

    value: float
    rule: str = "equal"
    within: float = 0.0
    source: str = ""
    signed: bool = False  # Whether a minus that subtracts the numeral must be the value's sign.


def exempt(reason: str, count: int = 1) -> list[Expected]:
    """Numerals that are not results, such as a year."""
    if not isinstance(reason, str) or not reason.strip():
        raise ValueError('exempt needs a reason, as in exempt("a year")')
    return [Expected(0, "exempt")] * min(count, MOST_VALUES + 1)


def about(value: object, within: float) -> list[Expected]:
    """The numeral is no further than `within` from the value."""
    if not 0 <= within < math.inf:
        raise ValueError(f"`within` must be a finite distance, not {within}")
    return [item._replace(rule="about", within=float(within)) for item in flattened(value)]


def at_most(value: object) -> list[Expected]:
    """The value does not exceed the numeral."""
    return [item._replace(rule="at most") for item in flattened(value)]


def at_least(value: object) -> list[Expected]:
    """The value is not below the numeral."""
    return [item._replace(rule="at least") for item in flattened(value)]


def signed(value: object) -> list[Expected]:
    """In `a - 5`, the numeral is -5 and not 5."""
    return [item._replace(signed=True) for item in flattened(value)]


COMPARISONS = {"exempt": exempt, "about": about, "at_most": at_most, "at_least": at_least}


def expectations(kind: str, source: str, names: Mapping[str, object]) -> list[Expected]:
    """What a comment expects, in order. `kind` is numbers, words or claim."""
    # What one comment does to the precision of `decimal` ends with it.
    with decimal.localcontext():
        return _expectations(kind, source, {"signed": signed, **names, **COMPARISONS})


def _expectations(kind: str, source: str, scope: dict[str, Any]) -> list[Expected]:
    if kind == "claim":
        claim = ast.parse(f"({source}\n)", mode="eval").body
        _refuse_constant(claim, scope)
        return [Expected(int(claim_holds(claim, scope)), "claim", source=" ".join(source.split()))]
    listed = ast.parse(f"[{source}\n]", mode="eval").body
    expected: list[Expected] = []
    for element in listed.elts if isinstance(listed, ast.List) else [listed]:
        node = element.value if isinstance(element, ast.Starred) else element
        written = ast.unparse(node)
        if written == "...":
            expected.append(Expected(0, "passed over"))
            continue
        _refuse_constant(node, scope)
        value = eval(compile(ast.Expression(node), "<check>", "eval"), scope)
        expected += [item._replace(source=written) for item in flattened(value)]
        if len(expected) > MOST_VALUES:
            raise ValueError(TOO_MANY)
    return expected


def flattened(value: object) -> list[Expected]:
    items = list(islice(_items(value), MOST_VALUES + 1))
    if len(items) > MOST_VALUES:
        raise ValueError(TOO_MANY)
    return items


def _refuse_constant(node: ast.expr, scope: dict[str, Any]) -> None:
    used = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    wrappers = (about, at_most, at_least, signed)
    if all(
        any(scope.get(name) is w for w in wrappers) or _is_builtin(name, scope) for name in used
    ):
        raise ValueError(
            f"`{ast.unparse(node)}` is a constant, so it checks nothing: "
            'compute it, or write exempt("the reason")'
        )


def _is_builtin(name: str, scope: dict[str, Any]) -> bool:
    return name not in scope and hasattr(builtins, name)


def _items(value: Any) -> Iterator[Expected]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Expected):
        yield value
    elif isinstance(value, bool | str | bytes | Mapping | complex):
        raise TypeError(f"expected numbers, but got {value!r:.60}")
    elif isinstance(value, SupportsIndex):
        yield Expected(int(value))
    elif isinstance(value, SupportsFloat):
        if not math.isfinite(value):
            raise ValueError(f"expected a finite number, but got {value}")
        yield Expected(float(value))
    elif isinstance(value, Iterable):
        for item in sorted(value) if isinstance(value, set | frozenset) else value:
            yield from _items(item)
    else:
        raise TypeError(f"expected numbers, but got {type(value).__name__}")
