"""One page of a book, read and taken apart."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import yaml

from site_build.book import Book
from site_build.errors import Fault
from site_build.pages.blocks import Directive, find_directives
from site_build.pages.scan import Span, hide, scan

LARGEST_PAGE = 2_000_000
FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?\n)(?:\.\.\.|---)[ \t]*\n", re.DOTALL)
UNCLOSED = {
    "open_comment": "this comment needs a closing `-->`",
    "open_display": "this `$$` needs a closing `$$` before the next blank line",
    "open_fence": "this code block is never closed",
}


@dataclass
class Page:
    name: str  # Relative to the docs folder.
    file: str  # Relative to the book's folder.
    text: str
    checked: bool = True
    faults: list[Fault] = field(default_factory=list)

    def __post_init__(self) -> None:
        front = FRONT_MATTER.match(self.text) if self.front_matter else None
        self.spans: list[Span] = scan(self.text, front.end() if front else 0)
        self.prose: str = hide(self.text, self.spans)
        self.directives: list[Directive] = find_directives(self.text, self.prose, self.complain)
        for span in self.spans:
            if span.kind in UNCLOSED:
                self.complain(span.start, UNCLOSED[span.kind])
        wanted = self.front_matter.get("check_numbers", self.checked)
        if not isinstance(wanted, bool):
            self.complain(0, f"`check_numbers` must be true or false, not {wanted!r}")
        self.checked = wanted is not False

    @cached_property
    def front_matter(self) -> dict[str, Any]:
        if not (found := FRONT_MATTER.match(self.text)):
            return {}
        try:
            settings = yaml.safe_load(found[1])
        except yaml.YAMLError as error:
            if re.match(r"[\w-]+:", found[1]):  # Otherwise it is prose between two rules.
                self.complain(0, f"the front matter is not YAML: {' '.join(str(error).split())}")
            return {}
        return settings if isinstance(settings, dict) else {}

    @cached_property
    def title(self) -> str:
        heading = re.search(r"^# +(.+)", self.prose, re.MULTILINE)
        written = self.text[heading.start(1) : heading.end(1)] if heading else self.name
        return str(self.front_matter.get("title") or re.sub(r"<!--.*|\{.*\}$", "", written).strip())

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def column(self, offset: int) -> int:
        return offset - self._line_starts[self.line(offset) - 1]

    def of_kind(self, *kinds: str) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds]

    def complain(self, offset: int, message: str) -> None:
        self.faults.append(Fault(self.file, self.line(offset), message))


def read_pages(book: Book) -> list[Page]:
    return [_read_page(book, name) for name in book.page_names()]


def _read_page(book: Book, name: str) -> Page:
    path = book.docs / name
    file = book.relative(path)
    try:
        if path.stat().st_size <= LARGEST_PAGE:
            return Page(name, file, path.read_text(encoding="utf-8-sig"), book.is_checked(name))
        line, problem = 1, f"a page may hold {LARGEST_PAGE // 10**6} MB at most; split this one"
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = "this is not UTF-8 text; save the file as UTF-8"
    except OSError as error:
        line, problem = 1, f"cannot read this page: {error.strerror}"
    return Page(name, file, "", faults=[Fault(file, line, problem)])
