"""Makes the preview reload when the book's code, or anything that it read, changes."""

from collections.abc import Callable, Iterable
from pathlib import Path

from site_build.book import Book

NO_FILES = (("/", "proc"), ("/", "sys"))


class Watcher:
    def __init__(self, watch: Callable[[str], None]) -> None:
        self._watch = watch
        self._watched: set[Path] = set()

    def watch(self, book: Book, inputs: Iterable[Path]) -> None:
        code = book.folder / book.code
        declared = [book.folder / name for name in (*book.data_files(), *book.published_files())]
        for path in {code, *declared, *inputs} - self._watched:
            is_covered = path.is_relative_to(book.docs) or code in path.parents
            if path.exists() and not is_covered and path.resolve().parts[:2] not in NO_FILES:
                self._watched.add(path)
                self._watch(str(path))
