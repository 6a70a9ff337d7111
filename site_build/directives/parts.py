"""Turns the directives of a book's pages into parts, and sets their jobs going."""

from collections.abc import Callable, Iterable, Iterator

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
from site_build.errors import BookError, suggestion
from site_build.pages.page import Page

# Jobs start in this order. What runs in the browser leads, so it is packed while figures are drawn.
PARTS: dict[str, type[Part]] = {
    "widget": WidgetPart,
    "download": DownloadPart,
    "output": OutputPart,
    "listing": ListingPart,
    "run": RunPart,
    "exercise": ExercisePart,
    "question": QuestionPart,
    "figure": FigurePart,
    "table": TablePart,
}


def start_parts(workshop: Workshop, pages: Iterable[Page]) -> list[Part]:
    """The parts that started and enlisted. Each other one leaves a fault on its page."""
    parts = [part for page in pages for part in _parts(workshop, page)]
    parts.sort(key=lambda part: list(PARTS).index(part.directive.kind))
    started = [part for part in parts if _survives(part, part.start)]
    return [part for part in started if _survives(part, part.enlist)]


def _parts(workshop: Workshop, page: Page) -> Iterator[Part]:
    for directive in page.document.directives:
        kind = directive.kind
        try:
            if kind not in PARTS:
                raise BookError(f"there is no such directive{suggestion(kind, PARTS)}")
            yield PARTS[kind](workshop, page, directive)
        except BookError as error:
            page.complain(directive.head.start, f"{kind}: {error}")


def _survives(part: Part, step: Callable[[], None]) -> bool:
    try:
        step()
    except BookError as error:
        part.complain(str(error))
        return False
    return True
