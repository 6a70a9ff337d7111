"""Builds everything that a book adds to its site. Nothing here needs MkDocs."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from site_build.book import Book
from site_build.directives.part import Context, Part
from site_build.directives.render import PageRenderer
from site_build.directives.start import start_parts
from site_build.downloads.other_forms import publish_archive
from site_build.errors import Fault, distinct
from site_build.facts.audit import audit_html, audit_rewrite
from site_build.facts.check import CheckedPage, PendingCheck, count_checks
from site_build.facts.marks import Marks, note_under_title
from site_build.facts.notes import PendingNotes
from site_build.jobs.node import require_node
from site_build.jobs.pool import Pool
from site_build.kit.html import tag
from site_build.my_work.catalogue import MyWork, gather_work
from site_build.pages.assets import ROOT, Assets
from site_build.pages.nodes import Problem
from site_build.pages.page import Page
from site_build.pages.parser import Parser
from site_build.pages.scrolling import with_scrolling_tables
from site_build.pages.source import Source
from site_build.runtime.browser_code import CELL_CODE, BrowserCode
from site_build.runtime.pack import Runtime
from site_build.web.bundle import Bundle, web_bundle
from site_build.web.licences import LICENCES, licences_text
from site_build.widgets.directive import WidgetPart

MarkedPages = dict[str, tuple[CheckedPage, Marks]]  # By page name.


@dataclass
class Edition:
    markdown: dict[str, str]  # By page name.
    assets: Assets
    bundle: Bundle
    widgets: list[WidgetPart]
    settings: str  # The element that tells the page's script where the runtime is.
    faults: list[Fault]
    counts: dict[str, int]
    inputs: list[Path]  # Every file that the book's code read.
    checked: MarkedPages
    my_work: MyWork | None  # A book with no live parts has none.
    audit_faults: list[Fault] = field(default_factory=list)

    def audited(self, name: str, html: str) -> str:
        """A page's HTML with its numbers marked, and the count of its checks under its title."""
        if name not in self.checked:
            return html
        checked, marks = self.checked[name]
        inputs = html, *marks.numerals.values(), repr(marks.claims)
        html, problems = checked.page.cached(
            "audit", lambda: audit_html(checked, marks, html), *inputs
        )
        self._add_audit_faults(checked.page, problems)
        html = with_scrolling_tables(html)
        title = html.find("</h1>")
        end = 0 if title < 0 else title + len("</h1>")
        return f"{html[:end]}{note_under_title(checked) or ''}{html[end:]}"

    def audit_rewrite(self, name: str, before: str, after: str) -> None:
        """For a plugin that rewrites the whole page, theme and all."""
        page = self.checked[name][0].page
        self._add_audit_faults(page, audit_rewrite(page, before, after))

    def _add_audit_faults(self, page: Page, problems: list[Problem]) -> None:
        if not page.faults:  # Otherwise these would only be their echoes.
            page.report(problems)
            self.audit_faults += distinct(page.faults)

    def widget_pages(self, page_url: Callable[[str], str]) -> dict[str, bytes]:
        """Each widget's own page. `page_url` gives the URL of a page from the site's root."""
        foot = self.settings + (self.my_work.link() if self.my_work else "")
        return {
            widget.own_page: widget.own_page_html(
                self.bundle, foot, page_url(widget.page.name)
            ).encode()
            for widget in self.widgets
        }


def make_edition(
    book: Book, name: str, sources: Sequence[Source], parser: Parser, taken: Collection[str] = ()
) -> Edition:
    """The stages of a build: read the pages, run the book's code, pack it, and render.

    `name` tells this book's saved work from that of another book on the same origin.
    `taken` holds the paths of the files that the site has already.
    """
    require_node()
    with Pool(book) as pool, ThreadPoolExecutor(2) as background:
        bundling = background.submit(web_bundle)
        context = Context(book, pool, BrowserCode(pool), BrowserCode(pool, CELL_CODE))
        pages = [Page(source, book, parser) for source in sources]
        checks, parts = _run(context, pages)
        notes = [PendingNotes(check, pool) for check in checks]
        for_widgets, for_cells = _pack(context, background)
        marked = _finish_checks(context, checks)
        bundle = bundling.result()
        with closing(context.maths):
            markdown = _render(context, marked, notes, parts)
            my_work = gather_work(context, pages, parts, taken)

    assets = context.assets
    _publish(assets, bundle, [runtime for runtime in (for_widgets, for_cells) if runtime])
    settings = _settings(name, for_widgets or for_cells, for_cells)
    foot = settings + (my_work.link() if my_work else "")
    for page_name in {part.page.name for part in parts if part.is_live}:
        markdown[page_name] += f"\n\n{assets.block(foot)}\n"
    return Edition(
        markdown,
        assets,
        bundle,
        [part for part in parts if isinstance(part, WidgetPart)],
        settings,
        distinct(fault for page in pages for fault in page.faults),
        count_checks([checked for checked, _ in marked.values()]),
        pool.files_read(),
        marked,
        my_work,
    )


def _run(context: Context, pages: Sequence[Page]) -> tuple[list[PendingCheck], list[Part]]:
    """Sets the book's code going, for each page's checks and for each directive."""
    checks = [PendingCheck(page, context.pool) for page in pages]
    context.checks += [check.source for pending in checks for check in pending.read.checks]
    return checks, start_parts(context, pages)


def _pack(context: Context, background: Executor) -> tuple[Runtime | None, Runtime | None]:
    """Python for the widgets and for the cells, each tried in Pyodide."""
    packing = background.submit(context.cell_code.pack, code_only=context.widget_code.is_needed)
    return context.widget_code.pack(), packing.result()


def _finish_checks(context: Context, checks: Sequence[PendingCheck]) -> MarkedPages:
    checked = [check.finish() for check in checks]
    context.fact_data.update(*(check.data_files for check in checks))
    context.quotes += [quote for one in checked for quote in one.quotes]
    return {one.page.name: (one, Marks(one)) for one in checked}


def _render(
    context: Context, marked: MarkedPages, notes: Sequence[PendingNotes], parts: Sequence[Part]
) -> dict[str, str]:
    by_page = defaultdict(list)
    for part in parts:
        by_page[part.page.name].append(part)
    markdown = {
        name: PageRenderer(checked, marks, by_page[name], context).markdown()
        for name, (checked, marks) in marked.items()
    }
    for pending, (name, (_, marks)) in zip(notes, marked.items(), strict=True):
        markdown[name] += pending.publish(marks.notes, context.assets)
    return markdown


def _publish(assets: Assets, bundle: Bundle, runtimes: Sequence[Runtime]) -> None:
    """Adds the files that belong to no one page."""
    publish_archive(assets)
    assets.files |= bundle.files
    notices = dict(bundle.notices)
    for runtime in runtimes:
        assets.files |= runtime.files
        notices |= runtime.notices
    assets.files[LICENCES] = licences_text(notices).encode()


def _settings(name: str, runtime: Runtime | None, for_cells: Runtime | None) -> str:
    """web/page.js reads this."""
    if runtime is None:
        return ""
    values = {"root": ROOT, "book": name, "runtime": runtime.manifest}
    if for_cells:
        values["cells"] = for_cells.manifest["files"]["book"]
    return tag("div", hidden=True, data_textbook=json.dumps(values, ensure_ascii=False))
