"""Builds everything that a book adds to its site. Nothing here needs MkDocs."""

import json
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from site_build.assets import ROOT, Assets
from site_build.book import Book
from site_build.bundle import Bundle, theme_notices, web_bundle
from site_build.directives.base import Part, Workshop
from site_build.directives.cell import RunPart
from site_build.directives.download import DownloadPart
from site_build.directives.exercise import ExercisePart
from site_build.directives.figure import FigurePart
from site_build.directives.listing import ListingPart
from site_build.directives.output import OutputPart
from site_build.directives.question import QuestionPart
from site_build.directives.table import TablePart
from site_build.directives.widget import WidgetPart
from site_build.errors import BookError, Fault, suggestion
from site_build.facts.check import PendingCheck, count_checks
from site_build.jobs.pool import Pool
from site_build.kit.html import join, tag
from site_build.live import CELL_CODE, Live
from site_build.node import require_node
from site_build.pages.page import Page, read_pages
from site_build.render import PageRenderer
from site_build.takeaway import publish_archive
from site_build.widgets.page import widget_page

# Jobs start in this order. What runs in the browser leads, so it is packed while figures are drawn.
PARTS: dict[str, type[Part]] = {
    "widget": WidgetPart,
    "download": DownloadPart,
    "output": OutputPart,
    "listing": ListingPart,
    "run": RunPart,
    "exercise": ExercisePart,
    "figure": FigurePart,
    "table": TablePart,
    "question": QuestionPart,
}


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

    def widget_pages(self, page_url: Callable[[str], str]) -> dict[str, bytes]:
        """Each widget's own page. `page_url` gives the URL of a page from the site's root."""
        head = join(
            tag("link", rel="stylesheet", href=ROOT + self.bundle.stylesheet),
            tag("script", src=ROOT + self.bundle.script, defer=True),
        )
        return {
            f"widgets/{widget.id}.html": widget_page(
                title=widget.prepared["title"],
                widget=widget.html,
                head=head,
                textbook=self.settings,
                back_url=f"{ROOT}{page_url(widget.page.name)}#widget-{widget.id}",
                back_label=widget.page.title,
            )
            .replace(ROOT, "../")
            .encode()
            for widget in self.widgets
        }


def make_edition(book: Book, name: str) -> Edition:
    """`name` tells this book's saved work from that of another book on the same origin."""
    require_node()
    pages = read_pages(book)
    with Pool(book) as pool, ThreadPoolExecutor(2) as background:
        bundling = background.submit(web_bundle)
        workshop = Workshop(book, pool, Live(pool), Live(pool, CELL_CODE))
        checks = [PendingCheck(page, pool) for page in pages]
        workshop.quotes += [quote for check in checks for quote in check.read.quotes]
        parts = [part for page in pages for part in _parts(workshop, page)]
        parts.sort(key=lambda part: list(PARTS).index(part.directive.kind))
        parts = _surviving(_surviving(parts, "start"), "enlist")
        packing = background.submit(workshop.cells.pack, code_only=workshop.live.is_needed)
        runtime = workshop.live.pack()
        cells = packing.result()
        runtime = runtime or cells
        checked = [check.finish() for check in checks]
        workshop.fact_data.update(*(check.data_files for check in checks))
        by_page: dict[str, list[Part]] = {page.name: [] for page in pages}
        for part in parts:
            by_page[part.page.name].append(part)
        with closing(workshop.maths):
            markdown = {
                one.page.name: PageRenderer(one, by_page[one.page.name], workshop).markdown()
                for one in checked
            }
        bundle = bundling.result()
    assets, settings = workshop.assets, ""
    publish_archive(assets)
    notices = theme_notices() | bundle.notices
    assets.files |= bundle.files
    if runtime:
        assets.files |= runtime.files
        notices |= runtime.notices
        values = {"root": ROOT, "book": name, "runtime": runtime.manifest}
        if cells:
            assets.files |= cells.files
            values["cells"] = cells.manifest["files"]["book"]
        settings = tag("div", hidden=True, data_textbook=json.dumps(values, ensure_ascii=False))
        for page_name in {part.page.name for part in parts if part.is_live}:
            markdown[page_name] += f"\n\n{assets.block(settings)}\n"
    assets.files["assets/textbook/licences.txt"] = _licences(notices).encode()
    return Edition(
        markdown,
        assets,
        bundle,
        [part for part in parts if isinstance(part, WidgetPart)],
        settings,
        sorted({fault for page in pages for fault in page.faults}),
        count_checks(checked),
        sorted(
            {
                book.folder / key.partition(":")[2]
                for key in pool.inputs
                if key.startswith("content:")
            }
        ),
    )


def _parts(workshop: Workshop, page: Page) -> Iterable[Part]:
    for directive in page.directives:
        kind = directive.kind
        try:
            if kind not in PARTS:
                raise BookError(f"there is no such directive{suggestion(kind, PARTS)}")
            yield PARTS[kind](workshop, page, directive)
        except BookError as error:
            page.complain(directive.head.start, f"{kind}: {error}")


def _surviving(parts: Iterable[Part], step: str) -> list[Part]:
    """Takes each part through a step, and drops those that fail it."""
    survivors = []
    for part in parts:
        try:
            getattr(part, step)()
            survivors.append(part)
        except BookError as error:
            part.complain(str(error))
    return survivors


def _licences(notices: dict[str, str]) -> str:
    sections = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in notices.items())
    return "\n\n".join(["This site bundles the software below.\n", *sections])
