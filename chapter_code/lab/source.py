"""The lab's Python tab: the functions that the lab runs, with the latest step's lines lit."""

import inspect
import keyword
import tokenize
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from io import StringIO
from typing import NamedTuple

from chapter_code.common.working import DECIMALS, q_decimals, short
from chapter_code.dp.stages import sweep_and_improve, sweep_until
from chapter_code.lab.run import Moment, Run
from site_build.kit import Html, compact, counted, decimals_apart, join, tag

Function = Callable[..., object]

TOKEN_SERIES = {tokenize.STRING: 3, tokenize.NUMBER: 2, tokenize.COMMENT: 6}
KEYWORD_SERIES = 1


class Place(NamedTuple):
    """Where a step leaves the code: the lines that did its work, by their first words, in order."""

    function: Function
    statements: list[str]
    outcome: str


def place_of(run: Run, steps: int) -> Place:
    moment = run.at(steps)
    if moment.replaced is not None:
        statements = ["q =", "policy ="]
        if switched := len(moment.switched):
            outcome = f"The policy changed in {counted(switched, 'state')}."
            return Place(sweep_and_improve, statements, outcome)
        return Place(sweep_and_improve, [*statements, "return"], "The policy equals the old one.")
    if not moment.executed:
        outermost = sweep_and_improve if run.method == "policy" else sweep_until
        opening = "V, policy =" if outermost is sweep_until else "V ="
        return Place(outermost, [opening], "V is all zeros.")
    return _in_sweep(moment, run.theta)


def source_view(run: Run, steps: int) -> Html:
    """The function that is running comes first, so that its lit line needs no scrolling."""
    function, statements, outcome = place_of(run, steps)
    functions = [sweep_and_improve, sweep_until] if run.method == "policy" else []
    others = (_listing(other, []) for other in functions if other is not function)
    return join(tag("div", outcome, class_="tb-lab-locals"), _listing(function, statements), others)


def _in_sweep(moment: Moment, theta: float) -> Place:
    step = moment.executed[-1]
    is_max = moment.policy is None
    statements = ["q =", "V[s] = q.max" if is_max else "V[s] = state_value"]
    decimals = q_decimals(list(step.q.values())) if is_max else DECIMALS
    written = f"V[{step.state}] = {short(step.new, decimals)}"
    if moment.mid_sweep:
        q = ", ".join(short(value, decimals) for value in step.q.values())
        return Place(sweep_until, statements, f"s = {step.state}, q = [{q}], {written}")
    change = moment.changes[-1]
    apart = decimals_apart(change, [theta], DECIMALS)
    size = compact(change) if apart == DECIMALS else short(change, apart)
    outcome = f"s = {step.state}, {written}, change = {size}"
    if change < theta:
        return Place(sweep_until, [*statements, "change =", "return"], f"{outcome} < theta")
    return Place(sweep_until, [*statements, "change ="], outcome)


def _listing(function: Function, statements: Sequence[str]) -> Html:
    lines = _lines(function)
    kinds = {}
    for statement in statements:
        [line] = (line for line in lines if line.lstrip().startswith(statement))
        kinds[line] = "tb-running" if statement == statements[-1] else "tb-ran"
    return tag("div", (_line(line, kinds.get(line)) for line in lines), class_="tb-lab-source")


@cache
def _lines(function: Function) -> list[str]:
    """A function's source without its annotations and its one-line docstring."""
    _, _, body = inspect.getsource(function).rpartition('"""\n')
    parameters = ", ".join(
        each.name if each.default is each.empty else f"{each.name}={each.default!r}"
        for each in inspect.signature(function).parameters.values()
    )
    return [f"def {function.__name__}({parameters}):", *body.splitlines()]


@cache
def _line(line: str, kind: str | None) -> Html:
    code = line.lstrip()
    is_running = kind == "tb-running"
    return tag(
        "div",
        tag("span", line.removesuffix(code)),
        tag("span", _coloured(code)),
        tag("span", " (running)", class_="tb-spoken") if is_running else None,
        class_=kind,
        aria_current="step" if is_running else None,
    )


def _coloured(code: str) -> Iterator[str]:
    written = 0
    for token in tokenize.generate_tokens(StringIO(code).readline):
        series = KEYWORD_SERIES if keyword.iskeyword(token.string) else TOKEN_SERIES.get(token.type)
        if series:
            yield code[written : token.start[1]]
            yield tag("span", token.string, class_=f"tb-series-{series}")
            written = token.end[1]
    yield code[written:]
