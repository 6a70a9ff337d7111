"""Puts the `:::` lines of a page together: `::: kind argument`, options, a body, and `:::`."""

import re
from collections.abc import Sequence

from site_build.pages.nodes import Directive, Problem, Section
from site_build.source.edits import Edit, Span

MARK = re.compile(r"([ \t]*):{3,}[ \t]*([A-Za-z][\w.-]*)?[ \t]*(.*)")
OPTION = re.compile(r"\n[ \t]*:([\w-]+):(?=\s)[ \t]*(.*)")
SECTIONS = ("hint", "answer")
NO_ARGUMENT = ("question", "run")


def find_directives(text: str, lines: Sequence[int], problems: list[Problem]) -> list[Directive]:
    """The complete directives, in order. `lines` is where each `:::` line outside code starts."""
    found: list[Directive] = []
    unclosed: list[Directive] = []
    marks = [mark for start in lines if (mark := MARK.match(text, start))]
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        kind, argument = (mark[2] or "").lower(), mark[3].rstrip()
        span, problem = Span(mark.end(1), mark.end()), ""
        # A directive that lacks its argument is closed, and mkdocstrings' `::: name` is not.
        closes_next = not unclosed and following is not None and not following[2]
        if not kind and not unclosed:
            problem = "this `:::` closes nothing"
        elif not kind:
            unclosed[-1].foot = span
            found.append(unclosed.pop())
        elif kind in SECTIONS and not unclosed:
            problem = f"`::: {kind}` belongs inside a question or an exercise"
        elif kind in SECTIONS:
            unclosed[-1].sections.append(Section(span, kind))
            if argument:
                problem = f"start the {kind} on the line after `::: {kind}`"
        elif argument or kind in NO_ARGUMENT or closes_next:
            unclosed.append(Directive(kind, argument, mark[1], span))
            _read_options(unclosed[-1], text, problems)
        if problem:
            problems.append(Problem(span.start, problem))
    problems += [
        Problem(d.head.start, f"`::: {d.kind}` needs a closing `:::` line") for d in unclosed
    ]
    return sorted(found, key=lambda directive: directive.head)


def framing(directive: Directive, lines: Span, blocks: Sequence[str]) -> Edit:
    """Puts blocks of Markdown in place of some lines of a directive."""
    text = "\n\n" + "\n\n".join(blocks)
    return *lines, text.replace("\n", f"\n{directive.indent}") + "\n"


def _read_options(directive: Directive, text: str, problems: list[Problem]) -> None:
    continuation = re.compile(rf"(?:\n{directive.indent}[ \t]+(?!:[\w-]*:|<!--)\S.*)*")
    while option := OPTION.match(text, directive.head.end):
        more = continuation.match(text, option.end())
        span = Span(option.start(2), more.end() if more else option.end())
        name = option[1].lower()
        if name in directive.options:
            problems.append(Problem(span.start, f"the option `:{name}:` is given twice"))
        lines = re.sub(r"<!--.*?-->", "", text[span.start : span.end], flags=re.DOTALL).split("\n")
        directive.options[name] = "\n".join(line.strip() for line in lines).strip()
        directive.option_spans[name] = span
        directive.head = directive.head._replace(end=span.end)
