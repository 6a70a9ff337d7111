"""Connects the generator to MkDocs."""

import gc
import logging
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from site_build.book import Book, make_book
from site_build.edition import Edition, make_edition
from site_build.errors import BookError, Fault, log
from site_build.facts.verdict import summary
from site_build.hosts.draft_site import DraftSite
from site_build.hosts.my_work_page import add_my_work
from site_build.hosts.search import Search
from site_build.hosts.sources import OUR_TURN, book_parser, read_sources
from site_build.hosts.watching import Watcher
from site_build.jobs.cache import cache_root, digest

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

FIRST, LAST = 1000, -1000
EXTENSION = "site_build.pages.extension"


class TextbookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    book: Book
    edition: Edition
    serving = False
    _in_place = False
    _builds = 0  # More than one while static-i18n builds a translation inside the first build.
    _home = ""  # The folder of the site that holds such a translation, and its downloads.
    _draft: DraftSite | None = None
    _watcher: Watcher | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        # `make_book` checks the options, so that `textbook check` reads them in the same way.
        self._options = dict(options)
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        self._in_place = self.serving or dirty

    @event_priority(FIRST)  # Other plugins note the site's folder here.
    def on_config(self, config: MkDocsConfig) -> None:
        self._builds += 1
        if self._builds > 1:
            return
        self._written: set[Path] = set()
        with _as_plugin_error():
            folder = Path(config.config_file_path).parent
            self.book = make_book(folder, Path(config.docs_dir), self._options)
            self._draft = None if self._in_place else DraftSite(config)
        config.markdown_extensions.append(EXTENSION)

    @event_priority(LAST)  # By now every plugin has added its pages.
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        wanted = InclusionLevel.is_in_serve if self.serving else InclusionLevel.is_included
        pages, parser = files.documentation_pages(inclusion=wanted), book_parser(config)
        home = posixpath.commonpath([posixpath.dirname(p.dest_uri) for p in pages] or [""])
        self._home = f"{home}/" if home and self._builds > 1 else ""
        with _as_plugin_error(), _without_collector():
            self.book.require_pages(files.src_uris)
            sources = read_sources(self.book, parser, config, files, pages)
            taken = {file.dest_uri.removeprefix(self._home) for file in files}
            edition = make_edition(self.book, config.site_name, sources, parser, taken)
        self.edition = edition
        if self._watcher:
            self._watcher.watch(self.book, edition.inputs)
        self._report(edition.faults)
        log.info(summary(edition.counts, len(edition.faults)))
        self._add_files(config, files)
        add_my_work(edition, self._home, nav, config, files)
        self._search = Search([*nav.pages, *(f.page for f in pages if f.page)], edition.markdown)

    @event_priority(OUR_TURN)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self.edition.markdown.get(page.file.src_uri, markdown)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        # MkDocs checks links to anchors, but cannot see those inside our HTML.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(self.edition.assets.anchors(html))

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = env.bytecode_cache or _template_cache(env)
        self._search.mark_definitions()

    @event_priority(1)  # Just before the search reads the page.
    def _hide_folds(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._search.hide_folds(page)

    @event_priority(-1)
    def _restore_folds(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._search.restore_folds(page)

    @event_priority(LAST)  # After the search has read the page.
    def _audit_content(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        page.content = self.edition.audited(page.file.src_uri, page.content or "")

    on_page_context = CombinedEvent(_hide_folds, _restore_folds, _audit_content)

    @event_priority(100)
    def _fill_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        self._written.add(Path(page.file.abs_dest_path))
        filled = self.edition.assets.fill(output, self._root_from(page.url))
        if filled == output and page.file.src_uri not in self.edition.markdown:
            stylesheet = re.escape(self.edition.bundle.stylesheet)
            return re.sub(rf'<link [^<>]*href="[^"]*{stylesheet}"[^<>]*>', "", output, count=1)
        self._filled = filled
        return filled

    @event_priority(LAST)
    def _audit_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        if page.file.src_uri in self.edition.markdown and output != self._filled:
            self.edition.audit_rewrite(page.file.src_uri, self._filled, output)

    on_post_page = CombinedEvent(_fill_page, _audit_page)

    @event_priority(FIRST)
    def _report_audit(self, *, config: MkDocsConfig) -> None:
        self._report(self.edition.audit_faults)

    @event_priority(FIRST)  # Before the search writes its index.
    def _index_definitions(self, *, config: MkDocsConfig) -> None:
        self._search.index_definitions(config)

    @event_priority(-99)  # Before static-i18n starts on the next language.
    def _fill_copies(self, *, config: MkDocsConfig) -> None:
        """A plugin such as print-site copies pages into a file that it writes by itself."""
        site = Path(config.site_dir)
        for path in set(site.rglob("*.html")) - self._written:
            page = path.read_bytes().decode("utf-8", "surrogateescape")
            filled = self.edition.assets.fill(
                page, self._root_from(path.relative_to(site).as_posix())
            )
            if filled != page:
                path.write_bytes(filled.encode("utf-8", "surrogateescape"))

    @event_priority(LAST)
    def _publish(self, *, config: MkDocsConfig) -> None:
        self._builds -= 1
        if not self._builds:
            if self._draft:
                with _as_plugin_error():
                    self._draft.publish()
            self._end_build()

    on_post_build = CombinedEvent(_report_audit, _index_definitions, _fill_copies, _publish)

    def on_build_error(self, *, error: Exception) -> None:
        self._end_build()

    def on_shutdown(self) -> None:
        self._end_build()
        vars(self).pop("edition", None)  # Or Python would search all of it, often, as it exits.
        vars(self).pop("_search", None)

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any
    ) -> None:
        self._watcher = Watcher(server.watch)
        self._watcher.watch(self.book, self.edition.inputs)

    def _report(self, faults: Sequence[Fault]) -> None:
        for fault in faults:
            log.log(logging.INFO if self.serving else logging.ERROR, "%s", fault)
        if faults and not self.serving:
            raise PluginError(summary(self.edition.counts, len(faults)))

    def _add_files(self, config: MkDocsConfig, files: Files) -> None:
        edition, home = self.edition, self._home
        urls = {file.src_uri: file.url.removeprefix(home) for file in files}
        generated = edition.assets.files | edition.widget_pages(urls.__getitem__)
        for name, content in generated.items():
            if name in urls:
                raise PluginError(f"The docs folder holds {name}, a name that the book generates.")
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

    def _root_from(self, url: str) -> str:
        return get_relative_url(self._home or "./", url)

    def _end_build(self) -> None:
        self._builds = 0
        gc.unfreeze()
        if self._draft:
            self._draft.close()
            self._draft = None


def _template_cache(env: jinja2.Environment) -> jinja2.BytecodeCache | None:
    """Compiling the theme's templates would be a sixth of a warm build."""
    key = digest(jinja2.__version__, str(env.autoescape), *sorted(env.extensions))
    folder = cache_root() / "theme" / key
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()  # So that pruning sees it in use.
    return jinja2.FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None


@contextmanager
def _without_collector() -> Iterator[None]:
    """Reading makes many small objects that all stay in use. Searching them would be slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Until the build ends.
        gc.enable()


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except (BookError, OSError) as error:
        raise PluginError(str(error)) from None
