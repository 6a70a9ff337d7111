"""Reads a book as a build would, for `textbook check`, and builds nothing."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import Files, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation

from site_build.book import Book, make_book
from site_build.errors import BookError
from site_build.hosts.sources import book_parser, read_sources
from site_build.pages.page import Page

# These supply no text, and some are slow or use the network.
NOT_RUN = ("textbook", "search", "social", "privacy", "optimize", "offline", "projects", "info")


def read_book(path: Path) -> tuple[Book, list[Page]]:
    """`path` is a configuration file, or the folder that holds one."""
    if path.is_dir():
        path = next((p for p in [path / "mkdocs.yaml"] if p.exists()), path / "mkdocs.yml")
    with _configured(path) as (config, options):
        book = make_book(Path(config.config_file_path).parent, Path(config.docs_dir), options)
        config = config.plugins.on_config(config)
        config.plugins.on_pre_build(config=config)
        files = get_files(config)
        saved = {file.src_uri: file for file in files}
        files = config.plugins.on_files(files, config=config)
        set_exclusions(files, config)
        if config.plugins.events["nav"]:
            config.plugins.on_nav(get_navigation(files, config), config=config, files=files)
        # A plugin may hold pages back for a later build, as static-i18n does with translations.
        every = saved | {file.src_uri: file for file in files}
        book.require_pages(every)
        wanted = Files(every.values()).documentation_pages()
        parser = book_parser(config)
        sources = read_sources(book, parser, config, files, wanted)
        return book, [Page(source, book, parser) for source in sources]


@contextmanager
def _configured(path: Path) -> Iterator[tuple[MkDocsConfig, dict[str, Any]]]:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    config = MkDocsConfig(config_file_path=str(path.absolute()))
    try:
        file = path.absolute().open("rb")
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}") from None
    with file, chdir(path.parent), TemporaryDirectory() as site, redirect_stdout(sys.stderr):
        try:
            config.load_file(file)
            options = _take_options(config)
            if not Path(docs := config["docs_dir"] or "docs").is_dir():
                raise BookError(f"the docs folder {docs} does not exist")
            config.load_dict(
                {"site_dir": site, "site_name": config.site_name or "Book", "strict": False}
            )
            if errors := config.validate()[0]:
                raise BookError(f"`{errors[0][0]}`: {errors[0][1]}")
        except (MkDocsException, BookError) as error:
            raise BookError(f"{path}: {error}") from None
        config.plugins.on_startup(command="build", dirty=False)
        try:
            yield config, options
        except MkDocsException as error:
            raise BookError(str(error)) from None
        finally:
            config.plugins.on_shutdown()


def _take_options(config: MkDocsConfig) -> dict[str, Any]:
    """The plugin's options. The plugins that need not run are taken out."""
    listed: Any = config["plugins"] or []
    entries = (
        [{name: value} for name, value in listed.items()] if isinstance(listed, dict) else listed
    )
    named: list[Any] = [{entry: {}} if isinstance(entry, str) else entry for entry in entries]
    options = next((entry["textbook"] or {} for entry in named if "textbook" in entry), None)
    if not isinstance(options, dict):
        raise BookError("`plugins` needs an entry `textbook`, with any options under it")
    options.pop("enabled", None)  # MkDocs' own switch, which every plugin has.
    config["plugins"] = [
        e for e in named if not any(n.removeprefix("material/") in NOT_RUN for n in e)
    ]
    return options
