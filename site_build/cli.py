"""The `textbook` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from site_build.errors import BookError
from site_build.facts.check import check_pages
from site_build.facts.report import FORMATS, report
from site_build.facts.update import update_pages
from site_build.hosts.unbuilt import read_book


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits with 0 if all is well, 1 if the book has faults, and 2 if it cannot be read."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        if options.command == "new":
            return _new(options.folder, options.chapter)
        return _check(options.book, options.update, options.format)
    except (BookError, OSError) as error:
        print(f"textbook: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="textbook", description="Start or check a textbook.")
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
    return parser


def _new(folder: Path, chapter: bool) -> int:
    from site_build.templates.scaffold import new_book  # Its imports would slow every check.

    files = new_book(folder, chapter)
    print(f"Wrote {len(files)} files in {folder}. There, run `mkdocs serve` or `mkdocs build`.")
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
