"""Makes every small change to some Python source that a careless reader might."""

import ast
from collections import defaultdict
from contextlib import contextmanager
from numbers import Real

# What may stand in place of an expression E, by the kind of its value.
NUMBERS = (
    *("0", "1", "-1", "0.9", "E + 1", "E - 1", "E + 0.001", "-E", "abs(E)", "round(E, 3)"),
    *("gamma * E", "max(E, 0)", "max(E, -1)", "max(E, -1000)", "min(E, 0)", "min(E, 1000)"),
)
FLAGS = ("True", "False", "not E")
ITERABLES = ("list(E)[1:]", "list(E)[:-1]", "list(E)[:2]", "list(E)[::-1]")
CALLS = {"max": ("min", "sum"), "abs": ("float",)}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)
COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
LOOPS = (ast.For, ast.While)
MOST_TURNS = 2000


class Endless(Exception):
    """A `while` loop took too many turns."""


def load(source, name, most_turns=MOST_TURNS, **names):
    """The function `name` of the source. Its `while` loops are bounded, the same on any machine."""

    def turns():
        yield from range(most_turns)
        raise Endless

    class Bound(ast.NodeTransformer):
        def visit_While(self, loop):
            bounded = parsed(f"for _turn in _turns():\n if not ({ast.unparse(loop.test)}): break")
            bounded.body += self.generic_visit(loop).body
            return bounded

    names["_turns"] = turns
    exec(compile(Bound().visit(ast.parse(source)), "mutant", "exec"), names)
    return names[name]


def mutants(source, name, calls):
    """Each mutant's source. Some `calls` of `name`, as argument lists, show what can change."""
    tree = ast.parse(source)
    original, found = ast.unparse(tree), []
    for function in tree.body:
        kinds = _kinds(tree, function, name, calls)
        for node, field, value in _changes(function, kinds):
            with _changed(node, field, value):
                found.append(ast.unparse(tree))
    return [mutant for mutant in dict.fromkeys(found) if mutant != original]


def parsed(text):
    return ast.parse(text).body[0]


@contextmanager
def _changed(node, field, value):
    before = getattr(node, field)
    setattr(node, field, value)
    yield
    setattr(node, field, before)


def _expressions(function):
    """Each expression that is read, with a function that makes the change which replaces it."""
    for parent in (node for statement in function.body for node in ast.walk(statement)):
        for field, held in ast.iter_fields(parent):
            for node in held if isinstance(held, list) else [held]:
                is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
                if isinstance(node, ast.expr) and is_read:

                    def change(text, parent=parent, field=field, held=held, node=node):
                        new = parsed(text.replace("E", f"({ast.unparse(node)})")).value
                        value = new if held is node else [new if n is node else n for n in held]
                        return parent, field, value

                    yield node, field, change


def _kinds(tree, function, name, calls):
    """The type of each expression's value, with all numbers as one."""
    kinds = {}
    for node, _, change in _expressions(function):

        def see(value, node=node):
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            kinds[node] = Real if is_number else type(value)
            return value

        with _changed(*change("see(E)")):
            watched = load(ast.unparse(tree), name, see=see)
        for arguments in calls:
            if node not in kinds:
                watched(*arguments)
    return kinds


def _changes(function, kinds):
    variables = defaultdict(dict)
    for node, kind in kinds.items():
        if isinstance(node, ast.Name) and kind in (Real, dict, str, tuple):
            variables[kind][node.id] = None
    for node, field, change in _expressions(function):
        kind = kinds.get(node)
        yield from map(change, {Real: NUMBERS, bool: FLAGS}.get(kind, ()))
        yield from map(change, variables[kind])
        yield from map(change, ITERABLES if field == "iter" else ())
        yield from map(change, CALLS.get(ast.unparse(node), ()))
        if isinstance(node, ast.BinOp):
            yield from map(change, map(ast.unparse, [node.left, node.right]))
    for node in ast.walk(function):
        if isinstance(node, ast.BinOp | ast.AugAssign):
            yield from ((node, "op", operator()) for operator in ARITHMETIC)
        if isinstance(node, ast.Compare):
            yield from ((node, "ops", [operator()]) for operator in COMPARISONS)
        if isinstance(getattr(node, "body", None), list):
            yield from ((node, "body", body or [ast.Pass()]) for body in _blocks(node))
    yield from ((function, "body", body) for body in _earlier_values(function))
    inputs = [a.arg for a in function.args.args if a.arg in variables[dict]]
    yield from ((function, "body", body) for body in _spoilt_inputs(function, inputs))


def _blocks(parent):
    """The parent's body, with one statement dropped, moved or cut short."""
    body = parent.body
    if isinstance(parent, LOOPS):
        yield [*body, ast.Break()]
    for n, statement in enumerate(body):
        before, after = body[:n], body[n + 1 :]
        yield before + after
        yield [*before, *after[:1], statement, *after[1:]]
        if isinstance(statement, ast.AugAssign):
            plain = f"{ast.unparse(statement.target)} = {ast.unparse(statement.value)}"
            yield [*before, parsed(plain), *after]
        if isinstance(statement, (*LOOPS, ast.If)):
            inner = statement.body
            for moved in inner:
                rest = _with_body(statement, [s for s in inner if s is not moved])
                yield [*before, moved, rest, *after]
                yield [*before, rest, moved, *after]
            yield [*before[:-1], _with_body(statement, before[-1:] + inner), *after]
            yield [*before, _with_body(statement, inner + after[:1]), *after[1:]]


def _with_body(statement, body):
    copy = parsed(ast.unparse(statement))
    copy.body = body or [ast.Pass()]
    return copy


def _earlier_values(function):
    """The body, returning what a variable held before it was last assigned."""
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    for name in [n.id for node in returns for n in ast.walk(node) if isinstance(n, ast.Name)]:
        lines = []
        for line in ast.unparse(function).splitlines():
            indent, code = line[: -len(line.lstrip())], line.lstrip()
            if code.startswith((f"{name} = ", f"{name} += ")):
                lines += [f"{indent}earlier = locals().get({name!r})"]
            lines += [line.replace(name, "earlier") if code.startswith("return ") else line]
        yield parsed("\n".join(lines)).body


def _spoilt_inputs(function, inputs):
    """The body, giving the right result but leaving an argument changed."""
    for name in inputs:
        for spoil in (f"{name}['note'] = 0", f"{name}[next(iter({name}))] = 0"):
            guarded = parsed(f"try: pass\nfinally: {spoil}")
            guarded.body = function.body
            yield [guarded]
