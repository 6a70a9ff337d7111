"""Asks MkDocs and the other plugins for the Markdown of each page, before any is converted."""

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from site_build.book import Book
from site_build.errors import Fault
from site_build.jobs.libraries import add_book, is_library
from site_build.pages.parser import Parser
from site_build.pages.source import Source

LARGEST_PAGE = 2_000_000
TOO_LARGE = f"a page may hold {LARGEST_PAGE // 10**6} MB at most; split this one"
# Plugins that supply text come before this. Those that only read it, such as the blog, follow.
OUR_TURN = -25
_opened: list[list[str]] = []


def book_parser(config: MkDocsConfig) -> Parser:
    return Parser(config.markdown_extensions, config.mdx_configs)


def read_sources(
    book: Book, parser: Parser, config: MkDocsConfig, files: Files, pages: Iterable[File]
) -> list[Source]:
    add_book(book.folder)
    by_name = {file.src_uri: file for file in pages}
    logging.disable(logging.WARNING)  # Plugins say it all again when MkDocs asks them.
    try:
        return [
            _source(book, parser, config, files, by_name[n]) for n in book.page_names([*by_name])
        ]
    finally:
        logging.disable(logging.NOTSET)
        config._current_page = None


def _source(book: Book, parser: Parser, config: MkDocsConfig, files: Files, file: File) -> Source:
    name, label = file.src_uri, book.relative(book.docs / file.src_uri)
    is_saved = bool(file.abs_src_path and Path(file.abs_src_path).is_relative_to(config.docs_dir))
    line = 1
    try:
        if is_saved and (book.docs / name).stat().st_size > LARGEST_PAGE:
            return Source(name, label, "", faults=[Fault(label, 1, TOO_LARGE)])
        saved = {label: file.content_string} if is_saved else {}
        with _noting_files() as opened:
            text = parser.with_includes(supplied_markdown(file, config, files))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not saved.get(label, "").endswith(text):
            saved = {**_texts(book, opened), **saved}
        if len(text) <= LARGEST_PAGE:
            return Source(name, label, text, saved, file.page.meta if file.page else {})
        problem = TOO_LARGE
    except UnicodeDecodeError as error:
        is_own = error.object[-200:] in file.content_bytes
        line = error.object.count(b"\n", 0, error.start) + 1 if is_own else 1
        which = "this" if is_own else "a file that this includes"
        problem = f"{which} is not UTF-8 text; save the file as UTF-8"
    except OSError as error:
        problem = f"cannot read this page: {error.strerror}"
    except Exception as error:  # Another plugin's, such as a missing snippet.
        problem = str(error)
    return Source(name, label, "", faults=[Fault(label, line, problem)])


def supplied_markdown(file: File, config: MkDocsConfig, files: Files) -> str:
    """A page's text once the plugins that supply text have had it."""
    page = config._current_page = file.page or Page(None, file, config)
    page = config.plugins.on_pre_page(page, config=config, files=files)
    page.read_source(config)
    for handler in config.plugins.events["page_markdown"]:
        if getattr(handler, "mkdocs_priority", 0) > OUR_TURN:
            result = handler(page.markdown, page=page, config=config, files=files)
            page.markdown = page.markdown if result is None else result
    return page.markdown or ""


@contextmanager
def _noting_files() -> Iterator[list[str]]:
    """No plugin says where its text came from, but it has to open the file."""
    _listen()
    paths: list[str] = []
    _opened.append(paths)
    try:
        yield paths
    finally:
        _opened.pop()


@cache
def _listen() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if _opened and event == "open" and isinstance(arguments[0], str | os.PathLike):
            _opened[-1].append(os.fspath(arguments[0]))

    sys.addaudithook(note)


def _texts(book: Book, paths: Iterable[str]) -> dict[str, str]:
    texts = {}
    for path in {Path(path).resolve() for path in paths if not is_library(path)}:
        with suppress(OSError, ValueError):
            if path.stat().st_size <= LARGEST_PAGE:
                texts[book.relative(path)] = path.read_text(encoding="utf-8-sig")
    return texts
