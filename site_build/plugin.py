"""Connects the generator to MkDocs. No other module imports MkDocs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import BaseFileLock, FileLock
from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from site_build.book import Book, make_book
from site_build.cache import cache_root, digest
from site_build.edition import Edition, make_edition
from site_build.errors import BookError
from site_build.facts.verdict import summary
from site_build.log import log
from site_build.theme_cache import ThemeCache

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


class TextbookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    book: Book
    edition: Edition
    serving = False
    _site_lock: BaseFileLock | None = None
    _server: "LiveReloadServer | None" = None
    _watched: frozenset[Path] = frozenset()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        # `make_book` checks the options, so that `textbook check` reads them in the same way.
        self._options = dict(options)
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        folder = Path(config.config_file_path).parent
        drafts = None if self.serving else config.draft_docs
        with _as_plugin_error():
            self.book = make_book(
                folder, Path(config.docs_dir), self._options, config.exclude_docs, drafts
            )
        config.markdown_extensions.append("site_build.extension")

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # This runs before MkDocs empties the site folder, so a fault leaves the last site whole.
        with _as_plugin_error():
            self.edition = edition = make_edition(self.book, config.site_name)
        if self._server:
            self._watch_inputs(self._server)
        for fault in edition.faults:
            log.log(logging.INFO if self.serving else logging.ERROR, "%s", fault)
        outcome = summary(edition.counts, len(edition.faults))
        if edition.faults and not self.serving:
            raise PluginError(outcome)
        log.info(outcome)
        # First, so that the author's own styles win.
        config.extra_css.insert(0, edition.bundle.stylesheet)
        config.extra_javascript.append(edition.bundle.script)
        self._site_lock = FileLock(cache_root() / f"site-{digest(config.site_dir)}.lock")
        self._site_lock.acquire()

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        urls = {file.src_uri: file.url for file in files}
        widget_pages = self.edition.widget_pages(lambda name: urls.get(name, ""))
        for name, content in (self.edition.assets.files | widget_pages).items():
            if name in urls:
                raise PluginError(f"The docs folder holds {name}, a name that the book generates.")
            if isinstance(content, Path):
                files.append(File.generated(config, name, abs_src_path=str(content)))
            else:
                files.append(File.generated(config, name, content=content))
        return files

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        prepared = self.edition.markdown.get(page.file.src_uri)
        return markdown if prepared is None else meta.get_data(prepared)[0]

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        # MkDocs checks links to anchors, but cannot see those inside our HTML.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(self.edition.assets.anchors(html))

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = env.bytecode_cache or ThemeCache()

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self.edition.assets.fill(output, get_relative_url("./", page.url))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._release_site()

    def on_build_error(self, *, error: Exception) -> None:
        self._release_site()

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any
    ) -> None:
        self._server = server
        self._watch_inputs(server)

    def _watch_inputs(self, server: "LiveReloadServer") -> None:
        code = self.book.folder / self.book.code
        declared = [self.book.folder / name for name in self.book.data_files()]
        for path in {code, *declared, *self.edition.inputs}:
            watched = path.is_relative_to(self.book.docs) or code in path.parents
            if path.exists() and not watched and path not in self._watched:
                self._watched |= {path}
                server.watch(str(path))

    def _release_site(self) -> None:
        if self._site_lock:
            self._site_lock.release()


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except BookError as error:
        raise PluginError(str(error)) from None
