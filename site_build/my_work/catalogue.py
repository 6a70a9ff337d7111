"""The page My work, and the catalogue from which its script names what a reader has saved."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from markdown import markdown
from markupsafe import Markup

from site_build.cells.directive import CellPart
from site_build.cells.exercise_directive import ExercisePart
from site_build.directives.part import Context, Part
from site_build.downloads.other_forms import zipped
from site_build.errors import BookError
from site_build.kit.html import Html, tag
from site_build.maths.formulas import page_title, spoken_text
from site_build.maths.typeset import Typesetter
from site_build.pages.assets import ROOT, Assets
from site_build.pages.page import Page
from site_build.questions.directive import QuestionPart
from site_build.source.edits import Span
from site_build.widgets.directive import WidgetPart

TITLE = "My work"
SOURCE = "assets/textbook/my-work.md"
CODE_ARCHIVE = "assets/textbook/book-code.zip"
OPENING = f"""---
title: {TITLE}
hide: [toc]
---
# {TITLE}

All that this browser has saved of your work in the book. None of it is sent anywhere.
"""

Entry = dict[str, Any]


@dataclass
class MyWork:
    path: str  # From the site's root.
    titles: dict[str, str]  # Of every page, by its name.
    entries: dict[str, list[Entry]]  # By the name of their page, and in its order.
    needs: dict[str, object]  # What the code in a reader's notebook needs in order to run.

    def link(self) -> Html:
        """For the foot of each page that has live parts."""
        link = tag("a", TITLE, href=ROOT + self.path)
        return tag("p", link, " lists what this browser has saved.", class_="tb-work-link")

    def markdown(
        self, assets: Assets, settings: str, page_url: Callable[[str], str], order: Sequence[str]
    ) -> str:
        """`order` names the pages of the menu. Any others follow those."""
        names = [name for name in dict.fromkeys([*order, *self.titles]) if name in self.titles]
        pages = [{"source": n, "url": page_url(n), "title": self.titles[n]} for n in names]
        entries = [entry | {"page": n} for n in names for entry in self.entries.get(n, [])]
        catalogue = {"pages": pages, "entries": entries, "needs": self.needs}
        root = tag(
            "div",
            tag("noscript", tag("p", "Turn on JavaScript to see your work.")),
            class_="tb-work",
            data_my_work=json.dumps(catalogue, ensure_ascii=False),
        )
        return f"{OPENING}\n{assets.block(root + settings)}\n"


def gather_work(
    context: Context, pages: Sequence[Page], parts: Sequence[Part], taken: Collection[str]
) -> MyWork | None:
    """Call this once the parts are rendered. `taken` holds the paths of the site's own files."""
    live = [part for part in parts if part.is_live]
    if not live:
        return None
    book, maths = context.book, context.maths
    entries: dict[str, list[Entry]] = {}
    with maths.page(f"{book.folder}/{SOURCE}"):
        titles = {p.name: p.name if p.faults else page_title(p, maths) for p in pages}
        for part in sorted(live, key=lambda part: part.directive.head.start):
            found = entries.setdefault(part.page.name, [])
            with suppress(BookError):  # A draft's faulty formula, which its page reports.
                found += _entries(part, maths)
    needs: dict[str, object] = {"package": book.code, "packages": ["numpy", *book.packages]}
    if context.cell_code.code:
        context.assets.files[CODE_ARCHIVE] = zipped(context.cell_code.code)
        needs["archive"] = CODE_ARCHIVE
    paths = ("my-work.html" if n == 1 else f"my-work-{n}.html" for n in count(1))
    return MyWork(next(path for path in paths if path not in taken), titles, entries, needs)


def _entries(part: Part, maths: Typesetter) -> Iterator[Entry]:
    """One for each record that the part can save."""
    if isinstance(part, WidgetPart):
        name = f"widget-{part.id}"
        about = {"ownPage": part.own_page, "start": part.prepared["first"]["state"]}
        yield _entry("widget", name, part.prepared["title"], name) | about
    elif isinstance(part, QuestionPart):
        title, anchor = f"Question {part.number}", f"question-{part.number}"
        about = {"task": _task(part, maths), "edition": part.setup.get("edition")}
        yield _entry("answer", str(part.setup["name"]), title, anchor) | about
    elif isinstance(part, ExercisePart):
        title, anchor = f"Exercise {part.number}: {part.function}", f"exercise-{part.number}"
        yield _entry("exercise", part.name, title, anchor) | {"task": _task(part, maths)}
    elif isinstance(part, CellPart):
        request, place = part.request, part.place()
        entry = _entry("code", place["name"], place["title"], f"tb-cell-{part.position}")
        if request["listed"]:
            entry["modules"] = list(dict.fromkeys(path[0] for path in request["listed"]))
        elif request["file"].endswith(".py"):
            entry["command"] = [request["file"], *request["arguments"]]
        yield entry


def _entry(kind: str, name: str, title: str, anchor: str) -> Entry:
    return {"kind": kind, "name": name, "title": title, "anchor": anchor}


def _task(part: QuestionPart | ExercisePart, maths: Typesetter) -> str:
    """What a question or an exercise asks, as plain text, without its hints and answer."""
    directive = part.directive
    end = directive.sections[0].line if directive.sections else directive.foot
    span = Span(directive.head.end, end.start)

    def plain() -> str:
        return Markup(markdown(spoken_text(part.page, span, maths))).striptags()

    return part.page.cached(f"task {directive.kind} {part.number}", plain)
