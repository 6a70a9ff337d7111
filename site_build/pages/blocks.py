"""Finds the directives of a page: `::: kind argument`, options, a body, and `:::`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from site_build.pages.scan import Span

MARK = re.compile(r"^([ \t]*):{3,}[ \t]*([A-Za-z][\w.-]*)?[ \t]*(.*?)[ \t]*$", re.MULTILINE)
OPTION = re.compile(r"\n[ \t]*:([\w-]+):(?=\s)[ \t]*(.*)")
SECTIONS = ("hint", "answer")
NO_ARGUMENT = ("question", "run")


@dataclass
class Directive:
    kind: str
    argument: str
    indent: str
    head: Span  # The opening line and the options.
    options: dict[str, str] = field(default_factory=dict)
    option_spans: dict[str, Span] = field(default_factory=dict)
    sections: list[Span] = field(default_factory=list)  # The `::: hint` and `::: answer` lines.
    foot: Span = field(init=False)


def find_directives(text: str, prose: str, complain: Callable[[int, str], None]) -> list[Directive]:
    """The complete directives, in order. `prose` is `text` with code and comments hidden."""
    found: list[Directive] = []
    unclosed: list[Directive] = []
    for mark in MARK.finditer(prose):
        kind, argument = (mark[2] or "").lower(), text[mark.start(3) : mark.end(3)]
        span = Span(mark.end(1), mark.end(), kind)
        if not kind and not unclosed:
            complain(span.start, "this `:::` closes nothing")
        elif not kind:
            unclosed[-1].foot = span
            found.append(unclosed.pop())
        elif kind in SECTIONS and not unclosed:
            complain(span.start, f"`::: {kind}` belongs inside a question or an exercise")
        elif kind in SECTIONS:
            unclosed[-1].sections.append(span)
            if argument:
                complain(span.start, f"start the {kind} on the line after `::: {kind}`")
        elif argument or kind in NO_ARGUMENT or _closes_next(prose, mark.end(), bool(unclosed)):
            unclosed.append(Directive(kind, argument, mark[1], span))
            _read_options(unclosed[-1], text, complain)
    for directive in unclosed:
        complain(directive.head.start, f"`::: {directive.kind}` needs a closing `:::` line")
    return sorted(found, key=lambda directive: directive.head)


def _closes_next(prose: str, offset: int, nested: bool) -> bool:
    """Tells a directive that lacks its argument from mkdocstrings' unclosed `::: name`."""
    following = MARK.search(prose, offset)
    return not nested and following is not None and not following[2]


def _read_options(directive: Directive, text: str, complain: Callable[[int, str], None]) -> None:
    continuation = re.compile(rf"(?:\n{directive.indent}[ \t]+(?!:[\w-]*:|<!--)\S.*)*")
    while option := OPTION.match(text, directive.head.end):
        more = continuation.match(text, option.end())
        span = Span(option.start(2), more.end() if more else option.end())
        name = option[1].lower()
        if name in directive.options:
            complain(span.start, f"the option `:{name}:` is given twice")
        lines = re.sub(r"<!--.*?-->", "", text[span.start : span.end], flags=re.DOTALL).split("\n")
        directive.options[name] = "\n".join(line.strip() for line in lines).strip()
        directive.option_spans[name] = span
        directive.head = directive.head._replace(end=span.end)
