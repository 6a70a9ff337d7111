"""The `textbook` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from site_build.errors import BookError
from site_build.facts.check import check_pages
from site_build.facts.report import FORMATS, report
from site_build.facts.update import update_pages
from site_build.hosts.unbuilt import read_book

HOSTS = ("mkdocs", "zensical")


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits with 0 if all is well, 1 if the book has faults, and 2 if it cannot be read."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        if options.command == "new":
            return _new(options.folder, options.chapter)
        if options.command != "check":
            return _run_host(options)
        return _check(options.book, options.update, options.format)
    except (BookError, OSError) as error:
        print(f"textbook: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="textbook", description="Start, check or build a book.")
    commands = parser.add_subparsers(dest="command", required=True)
    about = "Write a small working book. No file is ever overwritten."
    new = commands.add_parser("new", help=about, description=about)
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument(
        "--chapter", action="store_true", help="write the full dynamic-programming chapter instead"
    )
    about = "Check every number and claim of a book, without building it."
    check = commands.add_parser("check", help=about, description=about)
    check.add_argument(
        "book",
        nargs="?",
        type=Path,
        default=Path(),
        help="mkdocs.yml or its folder (default: here)",
    )
    check.add_argument("--update", action="store_true", help="rewrite stale numbers in place")
    check.add_argument("--format", choices=FORMATS, default="text", help="how to report faults")
    build = _host_command(commands.add_parser, "build", "Build the site.")
    build.add_argument("-d", "--site-dir", metavar="DIR", help="where to write the site")
    serve = _host_command(commands.add_parser, "serve", "Preview the site, and follow each edit.")
    serve.add_argument("-a", "--dev-addr", metavar="IP:PORT", help="default: 127.0.0.1:8000")
    return parser


def _host_command(
    add: Callable[..., argparse.ArgumentParser], name: str, about: str
) -> argparse.ArgumentParser:
    command = add(name, help=about, description=about)
    command.add_argument(
        "--host", choices=HOSTS, default="mkdocs", help="what draws the pages (default: mkdocs)"
    )
    command.add_argument("-f", "--config-file", metavar="FILE", help="default: mkdocs.yml")
    command.add_argument(
        "-s", "--strict", action="store_true", default=None, help="fail on a warning"
    )
    return command


def _run_host(options: argparse.Namespace) -> int:
    from site_build.hosts.commands import run  # Its imports would slow every check.

    return run(**vars(options))


def _new(folder: Path, chapter: bool) -> int:
    from site_build.templates.scaffold import new_book  # Its imports would slow every check.

    files = new_book(folder, chapter)
    print(f"Wrote {len(files)} files in {folder}. There, run `textbook serve` or `textbook build`.")
    return 0


def _check(path: Path, update: bool, form: str) -> int:
    book, pages = read_book(path)
    checked = check_pages(book, pages)
    diffs, left = update_pages(checked, book.folder) if update else ([], {})
    if diffs:
        print(*diffs, sep="\n", file=sys.stderr if form == "json" else sys.stdout)
        checked = check_pages(*read_book(path))
    print(report(checked, form, book.folder, left))
    return 1 if any(one.page.faults for one in checked) else 0
