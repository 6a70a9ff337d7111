"""Reads a book as MkDocs would, and builds nothing. For `textbook check`, and for Zensical."""

import os
import sys
from collections.abc import Container, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files, get_files, set_exclusions
from mkdocs.structure.nav import Navigation, get_navigation

from site_build.book import Book, make_book
from site_build.errors import BookError
from site_build.hosts.sources import book_parser, read_sources
from site_build.pages.page import Page

# These supply no text, and some are slow or use the network.
NOT_RUN = ("textbook", "search", "social", "privacy", "optimize", "offline", "projects", "info")


def read_book(path: Path) -> tuple[Book, list[Page]]:
    """`path` is a configuration file, or the folder that holds one."""
    with (
        TemporaryDirectory() as site,
        configured(config_file(path), site_dir=site, strict=False) as (config, book),
    ):
        files, saved = gather_files(config)
        if config.plugins.events["nav"]:
            navigation(config, files)
        # A plugin may hold pages back for a later build, as static-i18n does with translations.
        every = saved | {file.src_uri: file for file in files}
        book.require_pages(every)
        wanted = Files(every.values()).documentation_pages()
        parser = book_parser(config)
        sources = read_sources(book, parser, config, files, wanted)
        return book, [Page(source, book, parser) for source in sources]


def config_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    return next((p for p in [path / "mkdocs.yaml"] if p.exists()), path / "mkdocs.yml")


def gather_files(config: MkDocsConfig) -> tuple[Files, dict[str, File]]:
    """The site's files as the plugins leave them, and by name those of the docs folder."""
    config.update(config.plugins.on_config(config))  # A plugin may give back another.
    config.plugins.on_pre_build(config=config)
    files = get_files(config)
    saved = {file.src_uri: file for file in files}
    files = config.plugins.on_files(files, config=config)
    set_exclusions(files, config)
    return files, saved


def navigation(config: MkDocsConfig, files: Files) -> Navigation:
    return config.plugins.on_nav(get_navigation(files, config), config=config, files=files)


@contextmanager
def configured(
    path: Path, command: Literal["build", "serve"] = "build", **overrides: object
) -> Iterator[tuple[MkDocsConfig, Book]]:
    """`overrides` replace settings of the file, unless they are None."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    config = MkDocsConfig(config_file_path=str(path.absolute()))
    try:
        file = path.absolute().open("rb")
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}") from None
    with file, chdir(path.parent), redirect_stdout(sys.stderr):
        try:
            config.load_file(file)
            options = _take_options(config)
            if not Path(docs := config["docs_dir"] or "docs").is_dir():
                raise BookError(f"the docs folder {docs} does not exist")
            given = {name: value for name, value in overrides.items() if value is not None}
            config.load_dict({"site_name": config.site_name or "Book", **given})
            if errors := config.validate()[0]:
                raise BookError(f"`{errors[0][0]}`: {errors[0][1]}")
        except (MkDocsException, BookError) as error:
            raise BookError(f"{path}: {error}") from None
        book = make_book(Path(config.config_file_path).parent, Path(config.docs_dir), options)
        config.plugins.on_startup(command=command, dirty=False)
        try:
            yield config, book
        except MkDocsException as error:
            raise BookError(str(error)) from None
        finally:
            config.plugins.on_shutdown()


def _named_entries(listed: Any) -> list[dict[str, Any]]:
    """Plugins or Markdown extensions, each as its name and options, however the file lists them."""
    if isinstance(listed, dict):
        return [{name: value} for name, value in listed.items()]
    return [{entry: {}} if isinstance(entry, str) else entry for entry in listed]


def without(listed: Any, names: Container[str]) -> list[dict[str, Any]]:
    entries = _named_entries(listed)
    return [e for e in entries if not any(n.removeprefix("material/") in names for n in e)]


def _take_options(config: MkDocsConfig) -> dict[str, Any]:
    """The plugin's options. The plugins that need not run are taken out."""
    named = _named_entries(config["plugins"] or [])
    options = next((entry["textbook"] or {} for entry in named if "textbook" in entry), None)
    if not isinstance(options, dict):
        raise BookError("`plugins` needs an entry `textbook`, with any options under it")
    options.pop("enabled", None)  # MkDocs' own switch, which every plugin has.
    config["plugins"] = without(named, NOT_RUN)
    return options
