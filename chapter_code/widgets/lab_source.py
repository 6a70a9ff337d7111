"""The lab's Python tab. The text is read from the very functions that the lab calls."""

import inspect
import keyword
import tokenize
from collections.abc import Callable, Iterator
from functools import cache
from io import StringIO

from chapter_code.dp.algorithms import improve, policy_evaluation, value_iteration
from chapter_code.dp.backup import backup, best_actions, state_value
from chapter_code.dp.explain import backups, explain_backup
from chapter_code.dp.stages import sweep_and_improve, sweep_until
from chapter_code.dp.sweeping import sweep_in_place, sweeps
from site_build.kit.html import Html, join, tag

Function = Callable[..., object]

TOKEN_SERIES = {tokenize.STRING: 3, tokenize.NUMBER: 2, tokenize.COMMENT: 6}
KEYWORD_SERIES = 1


def functions_of(method: str) -> list[Function]:
    """What a method runs, from the single backup outwards."""
    improving: list[Function] = [sweep_and_improve, improve] if method == "policy" else []
    synchronous = value_iteration if method == "value" else policy_evaluation
    core: list[Function] = [backup, state_value, sweep_in_place, synchronous, sweeps, sweep_until]
    return [*core, *improving, best_actions, backups, explain_backup]


@cache
def source_view(method: str) -> Html:
    return join(map(_listing, functions_of(method)))


@cache
def _listing(function: Function) -> Html:
    file = function.__module__.replace(".", "/") + ".py"
    lines = _coloured(inspect.getsource(function).rstrip())
    return join(tag("div", file, class_="tb-aside"), tag("div", lines, class_="tb-lab-source"))


def _coloured(source: str) -> Iterator[str]:
    starts = [0, *(n + 1 for n, character in enumerate(source) if character == "\n")]
    written = 0
    for token in tokenize.generate_tokens(StringIO(source).readline):
        series = KEYWORD_SERIES if keyword.iskeyword(token.string) else TOKEN_SERIES.get(token.type)
        if series:
            start = starts[token.start[0] - 1] + token.start[1]
            yield source[written:start]
            yield tag("span", token.string, class_=f"tb-series-{series}")
            written = start + len(token.string)
    yield source[written:]
