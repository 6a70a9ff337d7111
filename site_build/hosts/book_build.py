"""A book's part in one build of a site, whichever generator draws the pages."""

import gc
import logging
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.utils import get_relative_url

from site_build.book import Book
from site_build.edition import make_edition
from site_build.errors import BookError, Fault, log
from site_build.facts.verdict import summary
from site_build.hosts.my_work_page import add_my_work
from site_build.hosts.search import Search
from site_build.hosts.sources import book_parser, read_sources


class BookBuild:
    def __init__(
        self,
        book: Book,
        config: MkDocsConfig,
        files: Files,
        nav: Navigation,
        *,
        serving: bool,
        is_translation: bool = False,
    ) -> None:
        """Makes the edition, and adds its files and the page My work to the site."""
        self._serving = serving
        wanted = InclusionLevel.is_in_serve if serving else InclusionLevel.is_included
        pages, parser = files.documentation_pages(inclusion=wanted), book_parser(config)
        home = posixpath.commonpath([posixpath.dirname(p.dest_uri) for p in pages] or [""])
        # The folder of the site that holds a translation, and its downloads.
        self._home = f"{home}/" if home and is_translation else ""
        with _without_collector():
            book.require_pages(files.src_uris)
            sources = read_sources(book, parser, config, files, pages)
            taken = {file.dest_uri.removeprefix(self._home) for file in files}
            self.edition = edition = make_edition(book, config.site_name, sources, parser, taken)
        self.report(edition.faults)
        log.info(summary(edition.counts, len(edition.faults)))
        self._add_files(config, files)
        add_my_work(edition, self._home, nav, config, files)
        self.search = Search([*nav.pages, *(f.page for f in pages if f.page)], edition.markdown)

    def report(self, faults: Sequence[Fault]) -> None:
        """A fault stops a build. A preview shows it on its page."""
        for fault in faults:
            log.log(logging.INFO if self._serving else logging.ERROR, "%s", fault)
        if faults and not self._serving:
            raise BookError(summary(self.edition.counts, len(faults)))

    def filled(self, html: str, url: str) -> str:
        return self.edition.assets.fill(html, get_relative_url(self._home or "./", url))

    def finished(self, html: str, file: File) -> str:
        """A whole page, with its slots filled. One that has nothing of ours loses our styles."""
        filled = self.filled(html, file.url)
        if filled != html or file.src_uri in self.edition.markdown:
            return filled
        stylesheet = re.escape(self.edition.bundle.stylesheet)
        return re.sub(rf'<link [^<>]*href="[^"]*{stylesheet}"[^<>]*>', "", html, count=1)

    def fill_copies(self, site: Path, finished: set[Path]) -> None:
        """A plugin such as print-site copies pages into a file that it writes by itself."""
        for path in set(site.rglob("*.html")) - finished:
            page = path.read_bytes().decode("utf-8", "surrogateescape")
            filled = self.filled(page, path.relative_to(site).as_posix())
            if filled != page:
                path.write_bytes(filled.encode("utf-8", "surrogateescape"))

    def _add_files(self, config: MkDocsConfig, files: Files) -> None:
        edition, home = self.edition, self._home
        urls = {file.src_uri: file.url.removeprefix(home) for file in files}
        generated = edition.assets.files | edition.widget_pages(urls.__getitem__)
        for name, content in generated.items():
            if name in urls:
                raise BookError(f"The docs folder holds {name}, a name that the book generates.")
            if isinstance(content, Path):
                file = File.generated(config, name, abs_src_path=str(content))
            else:
                file = File.generated(config, name, content=content)
            file.dest_uri = home + name
            files.append(file)
        if edition.bundle.stylesheet not in config.extra_css:
            # First, so that the author's own styles win.
            config.extra_css.insert(0, edition.bundle.stylesheet)
            config.extra_javascript.append(edition.bundle.script)


@contextmanager
def _without_collector() -> Iterator[None]:
    """Reading makes many small objects that all stay in use. Searching them would be slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Until the build ends.
        gc.enable()
