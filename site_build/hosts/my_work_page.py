"""Adds the page My work to a MkDocs site, and to its menu."""

from collections.abc import Collection

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from site_build.edition import Edition
from site_build.my_work.catalogue import SOURCE, TITLE


def add_my_work(
    edition: Edition, home: str, nav: Navigation, config: MkDocsConfig, files: Files
) -> None:
    """`home` is the folder of the site that holds this edition."""
    if not (work := edition.my_work):
        return
    urls = {file.src_uri: file.url.removeprefix(home).removeprefix("./") for file in files}
    order = [page.file.src_uri for page in nav.pages]
    text = work.markdown(edition.assets, edition.settings, urls.__getitem__, order)
    file = File.generated(config, SOURCE, content=text, inclusion=InclusionLevel.INCLUDED)
    file.dest_uri = home + work.path
    files.append(file)
    nav.items = _with_page(nav.items, Page(TITLE, file, config), work.entries.keys())


def _with_page(
    items: list[StructureItem], page: Page, live: Collection[str]
) -> list[StructureItem]:
    """The page follows the last live one, within the smallest section that holds them all."""
    holders = [item for item in items if _holds(item, live)]
    if len(holders) == 1 and isinstance(section := holders[0], Section):
        page.parent = section
        section.children = _with_page(section.children, page, live)
        return items
    place = items.index(holders[-1]) + 1 if holders else len(items)
    return [*items[:place], page, *items[place:]]


def _holds(item: StructureItem, names: Collection[str]) -> bool:
    if isinstance(item, Section):
        return any(_holds(child, names) for child in item.children)
    return isinstance(item, Page) and item.file.src_uri in names
