"""Turns the directives of a book's pages into parts, and sets their jobs going."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module

from site_build.directives.part import Context, Part
from site_build.errors import BookError, suggestion
from site_build.jobs.inputs import GENERATOR
from site_build.pages.page import Page


@cache
def part_classes() -> dict[str, type[Part]]:
    """Each directive's class, from the files called `*directive.py` in the features' folders."""
    paths = sorted(GENERATOR.glob("*/*directive.py"))
    modules = [import_module(f"{GENERATOR.name}.{path.parent.name}.{path.stem}") for path in paths]
    found = (item for module in modules for item in vars(module).values() if isinstance(item, type))
    return {item.kind: item for item in found if issubclass(item, Part) and item.kind}


def start_parts(context: Context, pages: Iterable[Page]) -> list[Part]:
    """The parts that started well. Each other one leaves a fault on its page."""
    parts = [part for page in pages for part in _parts(context, page)]
    parts.sort(key=lambda part: part.turn)
    started = [part for part in parts if _survives(part, part.start)]
    return [part for part in started if _survives(part, part.request_browser_code)]


def _parts(context: Context, page: Page) -> Iterator[Part]:
    for directive in page.document.directives:
        kind, classes = directive.kind, part_classes()
        try:
            if kind not in classes:
                raise BookError(f"there is no such directive{suggestion(kind, classes)}")
            yield classes[kind](context, page, directive)
        except BookError as error:
            page.complain(directive.head.start, f"{kind}: {error}")


def _survives(part: Part, step: Callable[[], None]) -> bool:
    try:
        step()
    except BookError as error:
        part.complain(str(error))
        return False
    return True
