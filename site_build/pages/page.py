"""One page of a book, read and taken apart."""

import re
from collections.abc import Callable

import yaml

from site_build.book import Book
from site_build.errors import Fault
from site_build.jobs.cache import Value, digest, latest
from site_build.maths.page import read_maths
from site_build.pages.nodes import Problem
from site_build.pages.parser import Parser
from site_build.pages.reader import read_document
from site_build.pages.source import Source

# Front matter that is still in the text could not be read.
FRONT_MATTER = re.compile(r"\A---[ \t]*\n([\w-]+:.*?\n)(?:\.\.\.|---)[ \t]*\n", re.DOTALL)


class Page:
    def __init__(self, source: Source, book: Book, parser: Parser) -> None:
        self.source, self.book, self.parser = source, book, parser
        self.name, self.text = source.name, source.text
        self.faults: list[Fault] = list(source.faults)
        self.check = self._wanted_check()
        self._version = digest(parser.key, repr(book), self.check, self.text)
        self.document = self.cached("document", lambda: read_document(self.text, parser))
        self.maths = self.cached("tex", lambda: read_maths(self.document.formulas, book.macros))
        self.report([*self.document.problems, *self.maths.problems])

    def cached(self, what: str, make: Callable[[], Value], *inputs: str) -> Value:
        """What `make` gives. It may depend on the text, the book's settings and the inputs."""
        name = f"{self.book.folder}/{self.name} {what}"
        return latest("pages", name, digest(self._version, *inputs), make)

    def line(self, offset: int) -> int:
        return self.source.origin(offset).line

    def complain(self, offset: int, message: str) -> None:
        self.faults.append(Fault(*self.source.origin(offset), message))

    def report(self, problems: list[Problem]) -> None:
        for problem in problems:
            self.complain(*problem)

    def _wanted_check(self) -> str:
        settings, problem = self.source.front_matter, self._unread_front_matter()
        check, wanted = self.book.check_of(self.name), settings.get("check_numbers")
        if isinstance(wanted, bool):
            check = "all" if wanted else "none"
        elif "check_numbers" in settings:
            problem = f"`check_numbers` must be true or false, not {wanted!r}"
        if problem:
            self.faults.append(Fault(self.source.file, 1, problem))
        return check

    def _unread_front_matter(self) -> str:
        if found := FRONT_MATTER.match(self.text):
            try:
                yaml.safe_load(found[1])
            except yaml.YAMLError as error:
                return f"the front matter is not YAML: {' '.join(str(error).split())}"
        return ""
