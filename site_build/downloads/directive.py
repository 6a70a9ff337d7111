"""`::: download script.py`: a script and all that it uses, as one file."""

import json
import re

from site_build.book import Book
from site_build.cells.directive import CellPart
from site_build.cells.request import Request
from site_build.directives.part import Frame
from site_build.downloads.check_script import start_check_script, with_quotes
from site_build.downloads.header import with_pins
from site_build.downloads.other_forms import other_forms
from site_build.errors import BookError
from site_build.jobs.cache import digest
from site_build.kit.html import tag
from site_build.kit.numerals import counted
from site_build.pages.assets import ROOT
from site_build.pages.extension import marker

FACT_CHECK = "check_numbers.py"
BOOKS_FORMS = "The notebook and the zip hold the book’s version, without your edit."


class DownloadPart(CellPart):
    kind, turn = "download", 20
    usage = "script.py"

    def start(self) -> None:
        context, name = self.context, self.directive.argument
        self.file = context.short_name(name, "_", "download", "output")
        if name == FACT_CHECK:
            self.job = start_check_script(context.pool, context.checks)
        else:
            target = "site_build.downloads.verify:verified_script"
            self.job = context.pool.submit(target, script_module(context.book, name))

    def request_browser_code(self) -> None:
        # The trial leaves out the quotes, so that an edit to the prose does not start Pyodide.
        book = self.context.book
        self.script = with_pins(self.job.result().value, book.packages)
        request = Request(book.code, self.script, self.file)
        self.offer(request._asdict(), may_refuse=True)  # It may need arguments.

    def frame(self) -> Frame:
        name, source = self.file, self._completed(self.script)
        self.request["code"] = source
        if name == FACT_CHECK and (data := self.context.fact_data):
            raise BookError(f"one script cannot carry {min(data)}, which the facts read")
        assets = self.context.assets
        assets.files[f"downloads/{name}"] = source.encode()
        link = tag("a", name, href=f"{ROOT}downloads/{name}", download=name)
        size = tag("span", counted(source.count("\n"), "line"))
        forms = other_forms(assets, name, self.script, self._completed)
        note = tag("span", BOOKS_FORMS, class_="tb-download-note", hidden=True)
        cell = [self.cell("", None)] if self.is_live else []
        # Even without Run, the link gives an edit that was made in one of the script's outputs.
        self.is_live |= bool(self.context.counts["runnable output", name])
        place = json.dumps(self.place()) if self.is_live else None
        title = tag("div", link, size, forms, note, class_="tb-download-title", data_download=place)
        return [marker('<div class="tb-download">'), assets.block(title)], [*cell, marker("</div>")]

    def saved_as(self) -> str:
        return f"download/{self.file}"

    def place(self) -> dict[str, str]:
        return script_place(self.file, self.request["code"])

    def _completed(self, code: str) -> str:
        is_fact_check = self.directive.argument == FACT_CHECK
        return with_quotes(code, self.context.quotes) if is_fact_check else code


def script_place(name: str, code: str) -> dict[str, str]:
    """A script has one edit, which its download and all its outputs share."""
    place = {"name": f"download/{name}", "title": f"Script: {name}", "original": digest(code)}
    return place if name == FACT_CHECK else place | {"former": f"output/{name}"}


def script_module(book: Book, name: str) -> str:
    if not re.fullmatch(r"([^\W\d]\w*/)*[^\W_][\w-]*\.py", name):
        raise BookError(
            f"name a script that lies in {book.code}/, such as solve.py or ch2/fit.py. "
            "A folder's name must be one that Python can import"
        )
    return f"{book.code}.{name.removesuffix('.py').replace('/', '.')}"
