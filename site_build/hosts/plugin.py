"""Connects the generator to MkDocs."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from site_build.book import Book, make_book
from site_build.errors import BookError
from site_build.hosts.book_build import BookBuild
from site_build.hosts.draft_site import DraftSite
from site_build.hosts.sources import OUR_TURN
from site_build.hosts.watching import Watcher
from site_build.jobs.cache import cache_root, digest

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

FIRST, LAST = 1000, -1000
EXTENSION = "site_build.pages.extension"


class TextbookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    book: Book
    build: BookBuild
    serving = False
    _in_place = False
    _builds = 0  # More than one while static-i18n builds a translation inside the first build.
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
            self.book.require_safe(Path(config.site_dir))
            self._draft = None if self._in_place else DraftSite(config)
        config.markdown_extensions.append(EXTENSION)

    @event_priority(LAST)  # By now every plugin has added its pages.
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        with _as_plugin_error():
            self.build = BookBuild(
                self.book, config, files, nav, serving=self.serving, is_translation=self._builds > 1
            )
        if self._watcher:
            self._watcher.watch(self.book, self.build.edition.inputs)

    @event_priority(OUR_TURN)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self.build.edition.markdown.get(page.file.src_uri, markdown)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        # MkDocs checks links to anchors, but cannot see those inside our HTML.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(self.build.edition.assets.anchors(html))

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = env.bytecode_cache or _template_cache(env)
        self.build.search.mark_definitions()

    @event_priority(1)  # Just before the search reads the page.
    def _hide_folds(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self.build.search.hide_folds(page)

    @event_priority(-1)
    def _restore_folds(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self.build.search.restore_folds(page)

    @event_priority(LAST)  # After the search has read the page.
    def _audit_content(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        page.content = self.build.edition.audited(page.file.src_uri, page.content or "")

    on_page_context = CombinedEvent(_hide_folds, _restore_folds, _audit_content)

    @event_priority(100)
    def _fill_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        self._written.add(Path(page.file.abs_dest_path))
        self._filled = self.build.finished(output, page.file)
        return self._filled

    @event_priority(LAST)
    def _audit_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        if page.file.src_uri in self.build.edition.markdown and output != self._filled:
            self.build.edition.audit_rewrite(page.file.src_uri, self._filled, output)

    on_post_page = CombinedEvent(_fill_page, _audit_page)

    @event_priority(FIRST)
    def _report_audit(self, *, config: MkDocsConfig) -> None:
        with _as_plugin_error():
            self.build.report(self.build.edition.audit_faults)

    @event_priority(FIRST)  # Before the search writes its index.
    def _index_definitions(self, *, config: MkDocsConfig) -> None:
        self.build.search.index_definitions(config)

    @event_priority(-99)  # Before static-i18n starts on the next language.
    def _fill_copies(self, *, config: MkDocsConfig) -> None:
        self.build.fill_copies(Path(config.site_dir), self._written)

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
        vars(self).pop("build", None)  # Or Python would search all of it, often, as it exits.

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any
    ) -> None:
        self._watcher = Watcher(server.watch)
        self._watcher.watch(self.book, self.build.edition.inputs)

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
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except (BookError, OSError) as error:
        raise PluginError(str(error)) from None
