"""The parts of a page. Every `start` and `end` is an offset into its Markdown."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from site_build.source.edits import Span

# In a passage, this stands for what is not prose: a formula, code, an image or generated text.
OBJECT = "\ufffc"
LINE_BREAK = "\u2028"


class Problem(NamedTuple):
    offset: int
    message: str


@dataclass
class Node:
    start: int
    end: int


@dataclass
class Fence(Node):
    language: str
    body: Span


@dataclass
class Comment(Node):
    is_check: bool


@dataclass
class Reference(Node):
    name: str


@dataclass
class Formula(Node):
    tex: str  # As long as its source, with blanks for comments and the marks of a block quote.
    tex_start: int
    display: bool
    in_attribute: bool = False


class Section(NamedTuple):
    """The line `::: hint` or `::: answer`."""

    line: Span
    kind: str


@dataclass
class Directive:
    kind: str
    argument: str
    indent: str
    head: Span  # The opening line and the options.
    options: dict[str, str] = field(default_factory=dict)
    option_spans: dict[str, Span] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    foot: Span = field(init=False)


@dataclass
class Passage:
    """The text that a reader sees in one paragraph, heading, cell or attribute."""

    element: str
    text: str = ""
    is_attribute: bool = False  # Or the text of a drawing: neither can hold markup.
    anchors: list[tuple[int, int]] = field(default_factory=list)  # Index in `text`, and offset.
    links: list[int] = field(default_factory=list)  # Where the text of each link starts.
    objects: dict[int, int] = field(default_factory=dict)  # The start of each node, by its index.

    def offset(self, index: int) -> int:
        """Where a character stands. This is exact up to the first markup after an anchor."""
        nearest = max(bisect_right(self.anchors, index, key=lambda anchor: anchor[0]) - 1, 0)
        known, offset = self.anchors[nearest]
        return max(offset + index - known, 0)


@dataclass
class Document:
    fences: list[Fence] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    formulas: list[Formula] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    escaped_dollars: list[Span] = field(default_factory=list)
    list_numbers: list[Span] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)  # In the order that they are shown.
    problems: list[Problem] = field(default_factory=list)
