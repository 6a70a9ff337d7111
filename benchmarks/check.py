"""`textbook check`, on the chapter and on a book ten times its size."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.books import copy_chapter, seconds, side_by_side, use_own_cache
from benchmarks.report import Row


def check(folder: Path, cold: bool) -> float:
    if cold:
        use_own_cache(folder)
    return seconds(folder, "textbook", "check")


def run() -> list[Row]:
    rows = []
    with TemporaryDirectory() as scratch:
        books = copy_chapter(Path(scratch, "large"), 10), copy_chapter(Path(scratch, "small"))
        for cache, cold in {"empty": True, "warm": False}.items():
            large, small = side_by_side([partial(check, book, cold) for book in books], 3)
            rows.append(Row(f"Check of ten chapters, {cache} cache", large, small, "s", "one"))
    return rows
