"""Wraps the words of claims in the finished HTML, without crossing a tag."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from site_build.facts.marks import Mark, attributes_of
from site_build.pages.extension import GENERATED, GENERATED_END
from site_build.pages.nodes import OBJECT, Passage
from site_build.source.edits import Edit, Span

ENTITY = re.compile(r"&#?\w+;?")
# What stands in a passage as one object, and is marked whole.
WHOLE = {
    '<span data-tb-slot="': "</span>",
    "<code": "</code>",
    "<kbd": "</kbd>",
    GENERATED: GENERATED_END,
}


def claim_edits(claims: Sequence[tuple[Span, Mark]]) -> Iterator[Edit]:
    """Each claim comes in runs of HTML. Where claims overlap, one element holds both marks."""
    for start, end in pairwise(sorted({edge for run, _ in claims for edge in run})):
        if marks := [mark for run, mark in claims if run.start <= start < run.end]:
            yield start, start, f'<span class="tb-claim" {attributes_of(*marks)}>'
            yield end, end, "</span>"


def runs_of(html: str, published: Passage, shown: Span) -> list[Span]:
    """The stretches of HTML that show part of a passage. Each is text and whole objects."""
    runs: list[Span] = []
    for (first, at), (after, _) in pairwise([*published.anchors, (len(published.text), 0)]):
        start, end = max(first, shown.start), min(after, shown.end)
        if start >= end:
            continue
        if html[at] == "<" and published.text[first] != "<":
            closer = next((c for opener, c in WHOLE.items() if html.startswith(opener, at)), "")
            if published.text[first] != OBJECT or (close := html.find(closer, at)) <= at:
                continue
            run = Span(at, close + len(closer))
        elif entity := ENTITY.match(html, at):
            run = Span(at, entity.end())
        else:
            run = Span(at + start - first, at + end - first)
        if runs and runs[-1].end == run.start:
            run = Span(runs.pop().start, run.end)
        runs.append(run)
    return runs
