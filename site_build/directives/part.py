"""What every directive is given, and what it gives back."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import ClassVar

from site_build.book import Book
from site_build.errors import BookError, suggestion
from site_build.facts.verdict import Quote
from site_build.jobs.pool import Pool
from site_build.maths.typeset import Typesetter
from site_build.pages.assets import Assets
from site_build.pages.extension import marker
from site_build.pages.nodes import Directive, Fence
from site_build.pages.page import Page
from site_build.runtime.browser_code import BrowserCode

# The Markdown before a directive's body, and after it. Each string becomes a block.
Frame = tuple[list[str], list[str]]


@dataclass
class Context:
    """What the directives of one build share."""

    book: Book
    pool: Pool
    widget_code: BrowserCode
    cell_code: BrowserCode  # For the code that readers edit, which has a Python of its own.
    assets: Assets = field(default_factory=Assets)
    maths: Typesetter = field(default_factory=Typesetter)
    checks: list[str] = field(default_factory=list)  # The Python of every check comment.
    quotes: list[Quote] = field(default_factory=list)
    fact_data: set[str] = field(default_factory=set)  # The data files that the facts read.
    figures: dict[str, dict[str, tuple[Page, int]]] = field(default_factory=dict)
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The first word of each directive's argument, by kind.
    named: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def short_name(self, name: str, joiner: str, *kinds: str) -> str:
        """A name without its subject, so that moving a part keeps its address and saved work.

        Parts that would share one all keep their subjects, so none can inherit another's work.
        """
        separator = "/" if name.endswith(".py") else "."
        short = name.rpartition(separator)[2]
        names = {other.replace("-", "_") for kind in kinds for other in self.named[kind]}
        sharing = [n for n in names if n.rpartition(separator)[2] == short.replace("-", "_")]
        return name.replace(separator, joiner) if len(sharing) > 1 else short

    def count(self, kind: str, within: str) -> int:
        """1 for the first of a kind within some scope, then 2, and so on."""
        self.counts[kind, within] += 1
        return self.counts[kind, within]


class Part:
    """A directive being built. Each step may raise BookError, which is reported at its line."""

    kind: ClassVar[str] = ""  # The word after `:::`.
    # Jobs start in this order. What runs in the browser leads, to be packed as figures are drawn.
    turn: ClassVar[int] = 100
    usage: ClassVar[str] = ""  # An example of the argument, if it takes one.
    options: ClassVar[tuple[str, ...] | None] = ()  # None lets the book's code judge them.
    sections: ClassVar[tuple[str, ...]] = ()
    is_live = False  # Whether its page needs Python in the browser.
    example_fence: Fence | None = None  # A block of code that it takes out of its body.

    def __init__(self, context: Context, page: Page, directive: Directive) -> None:
        self.context, self.page, self.directive = context, page, directive
        kind = directive.kind
        context.named[kind].update(word.strip("'\"") for word in directive.argument.split()[:1])
        if self.usage and not directive.argument:
            raise BookError(f"say which, as in `::: {kind} {self.usage}`")
        if directive.argument and not self.usage:
            raise BookError(f"start the text on the line after `::: {kind}`")
        for name in directive.options:
            if self.options is not None and name not in self.options:
                raise BookError(f"there is no option `:{name}:`{suggestion(name, self.options)}")
        for section in directive.sections:
            if section.kind not in self.sections:
                raise BookError(f"a {kind} has no `::: {section.kind}`")

    def start(self) -> None:
        """Submit jobs, without waiting for them."""

    def request_browser_code(self) -> None:
        """Say what is needed in the browser."""

    def frame(self) -> Frame:
        raise NotImplementedError

    def divider(self, position: int) -> list[str]:
        """The Markdown that replaces the line of a `::: hint` or an `::: answer`."""
        title = self.directive.sections[position].kind.capitalize()
        closing = [marker("</details>")] if position else []
        return [*closing, marker(f'<details class="tb-fold"><summary>{title}</summary>')]

    def complain(self, message: str) -> None:
        directive = self.directive
        name = f"{directive.kind} {directive.argument}".strip()
        self.page.complain(directive.head.start, f"{name}: {message}")

    @property
    def has_body(self) -> bool:
        text, start, end = self.page.text, self.directive.head.end, self.directive.foot.start
        if fence := self.example_fence:
            return bool(text[start : fence.start].strip() or text[fence.end : end].strip())
        return bool(text[start:end].strip())

    def captioned(self, opening: str, content: list[str], label: str = "") -> Frame:
        """A figure element whose caption is the body."""
        if not (self.has_body or label):
            return [marker(opening), *content], [marker("</figure>")]
        heading = f'<span class="tb-label">{label}.</span> ' if label else ""
        before = [marker(opening), *content, marker(f"<figcaption>{heading}")]
        return before, [marker("</figcaption></figure>")]
