"""`::: download script.py`: a script and all that it uses, as one file."""

import re

from site_build.assets import ROOT
from site_build.book import Book
from site_build.directives.base import Frame, Part
from site_build.errors import BookError
from site_build.extension import marker
from site_build.facts.script import start_check_script, with_quotes
from site_build.kit.html import tag
from site_build.kit.numerals import counted
from site_build.takeaway import other_forms

FACT_CHECK = "check_numbers.py"


class DownloadPart(Part):
    usage = "script.py"

    def start(self) -> None:
        workshop, name = self.workshop, self.directive.argument
        if name == FACT_CHECK:
            self.job = start_check_script(workshop.pool, workshop.quotes)
        else:
            target = "site_build.scripts.proof:proven_script"
            self.job = workshop.pool.submit(target, script_module(workshop.book, name))

    def enlist(self) -> None:
        self.source: str = self.job.result().value
        if self.directive.argument == FACT_CHECK:
            self.source = with_quotes(self.source, self.workshop.quotes)

    def frame(self) -> Frame:
        name, source = self.directive.argument, self.source
        if name == FACT_CHECK and (data := self.workshop.fact_data):
            raise BookError(f"one script cannot carry {min(data)}, which the facts read")
        assets = self.workshop.assets
        assets.files[f"downloads/{name}"] = source.encode()
        link = tag("a", name, href=f"{ROOT}downloads/{name}", download=name)
        size = tag("span", counted(source.count("\n"), "line"))
        forms = other_forms(assets, name, source)
        title = assets.block(tag("div", link, size, forms, class_="tb-download-title"))
        return [marker('<div class="tb-download">'), title], [marker("</div>")]


def script_module(book: Book, name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]*\.py", name):
        raise BookError(f"name a script that lies in {book.code}/, such as solve.py")
    return f"{book.code}.{name.removesuffix('.py')}"
