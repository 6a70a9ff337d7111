"""`::: download script.py`: a script and all that it uses, as one file."""

import json
import re

from site_build.assets import ROOT
from site_build.book import Book
from site_build.cache import digest
from site_build.cells.request import Request
from site_build.directives.base import Frame
from site_build.directives.cell import CellPart
from site_build.errors import BookError
from site_build.extension import marker
from site_build.facts.script import start_check_script, with_quotes
from site_build.kit.html import tag
from site_build.kit.numerals import counted
from site_build.scripts.header import with_pins
from site_build.takeaway import other_forms

FACT_CHECK = "check_numbers.py"
BOOKS_FORMS = "The notebook and the zip hold the book’s version, without your edit."


class DownloadPart(CellPart):
    usage = "script.py"

    def start(self) -> None:
        workshop, name = self.workshop, self.directive.argument
        if name == FACT_CHECK:
            self.job = start_check_script(workshop.pool, workshop.checks)
        else:
            target = "site_build.scripts.proof:proven_script"
            self.job = workshop.pool.submit(target, script_module(workshop.book, name))

    def enlist(self) -> None:
        # The trial leaves out the quotes, so that an edit to the prose does not start Pyodide.
        book = self.workshop.book
        self.script = with_pins(self.job.result().value, book.packages)
        request = Request(book.code, self.script, self.directive.argument)
        self.offer(request._asdict(), may_refuse=True)  # It may need arguments.

    def frame(self) -> Frame:
        name, source = self.directive.argument, self._completed(self.script)
        self.request["code"] = source
        if name == FACT_CHECK and (data := self.workshop.fact_data):
            raise BookError(f"one script cannot carry {min(data)}, which the facts read")
        assets = self.workshop.assets
        assets.files[f"downloads/{name}"] = source.encode()
        link = tag("a", name, href=f"{ROOT}downloads/{name}", download=name)
        size = tag("span", counted(source.count("\n"), "line"))
        forms = other_forms(assets, name, self.script, self._completed)
        note = tag("span", BOOKS_FORMS, class_="tb-download-note", hidden=True)
        cell = [self.cell("", None)] if self.is_live else []
        # Even without Run, the link gives an edit that was made in one of the script's outputs.
        self.is_live |= bool(self.workshop.counts["runnable output", name])
        place = json.dumps(self.place()) if self.is_live else None
        title = tag("div", link, size, forms, note, class_="tb-download-title", data_download=place)
        return [marker('<div class="tb-download">'), assets.block(title)], [*cell, marker("</div>")]

    def place(self) -> dict[str, str]:
        return script_place(self.directive.argument, self.request["code"])

    def _completed(self, code: str) -> str:
        is_fact_check = self.directive.argument == FACT_CHECK
        return with_quotes(code, self.workshop.quotes) if is_fact_check else code


def script_place(name: str, code: str) -> dict[str, str]:
    """A script has one edit, which its download and all its outputs share."""
    place = {"name": f"download/{name}", "title": f"Script: {name}", "original": digest(code)}
    return place if name == FACT_CHECK else place | {"former": f"output/{name}"}


def script_module(book: Book, name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]*\.py", name):
        raise BookError(f"name a script that lies in {book.code}/, such as solve.py")
    return f"{book.code}.{name.removesuffix('.py')}"
